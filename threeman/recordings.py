"""Folders of recordings, each with a `manifest.toml` of what should be heard."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from engine.values import Value
from grammar.names import read_seats
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import Topic
from threeman.errors import UserError
from threeman.evening.listening import Playback
from threeman.evening.loop import Evening, OnReply
from threeman.evening.phases import Over, Starting
from threeman.referee.call import Call
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import calls_in
from threeman.storage.home import Home
from threeman.views import lines
from threeman.views.intents import Intent, intent
from voice import files
from voice.audio import Samples

MANIFEST = "manifest.toml"


class Played(Value):
    """A recording that is played as a game, from these rules to this state."""

    state: dict[str, Any]
    rules: str = "classic"
    options: tuple[str, ...] = ()


class Recording(Value):
    file: str
    says: tuple[str, ...]
    expect: tuple[Intent, ...] = ()  # nothing, for chatter
    topics: tuple[str, ...] = ()  # questions that are open
    game: Played | None = None
    players: str = ""  # if not the manifest's
    voice: str = ""


class Manifest(Value):
    version: Literal[1]
    about: str
    players: str  # the first has the hat
    recording: tuple[Recording, ...] = ()


def read(folder: Path) -> Manifest:
    if not (path := folder / MANIFEST).is_file():
        raise UserError(f"{folder} has no {MANIFEST}. `threeman record` makes one.")
    try:
        manifest = msgspec.toml.decode(path.read_text("utf-8-sig"), type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path}: {error}") from None
    for topic in {topic for each in manifest.recording for topic in each.topics} - Topic.__members__.keys():
        raise UserError(f"{path}: there is no topic {topic!r}. Choose from {', '.join(Topic.__members__)}.")
    return manifest


def write(folder: Path, manifest: Manifest) -> None:
    (folder / MANIFEST).write_bytes(msgspec.toml.encode(manifest))


def table_for(players: str, played: Played) -> GameSetup:
    seats = tuple(read_seats(players))
    return GameSetup(load(played.rules).changed(played.options), seats, seats[0].player, seed=0)


def play(
    setup: GameSetup,
    blocks: Iterable[Samples],
    finder: CallFinder,
    on_reply: Sequence[OnReply] = (),
    through: Callable[[Iterator[Call]], Iterator[Call]] = iter,
) -> Over:
    """A recording as a game that is not saved. Its calls go `through` on their way to the referee."""
    playback = Playback()
    finder.follow(Parser(setup.seats), Moment())
    playback.play(through(playback.calls(blocks, finder)))
    on_reply = [lambda _, referee: finder.follow(referee.parser, referee.moment), *on_reply]
    over = Evening(playback.inbox, Home(), on_reply).run(Starting(setup))
    assert over  # only a lobby can end with no game
    return over


def fault(folder: Path, manifest: Manifest, each: Recording, finder: CallFinder) -> str | None:
    """How the recording was misheard, if it was."""
    players, blocks = each.players or manifest.players, files.blocks(folder / each.file)
    if each.game:
        over = play(table_for(players, each.game), blocks, finder)
        expected, found = [each.game.state], [lines.state(over.referee)]
    else:
        moment = Moment(frozenset(Topic[topic] for topic in each.topics))
        calls = calls_in(blocks, finder, read_seats(players), moment)
        expected, found = (
            list(each.expect),
            [intent(c.command) if c.sure else {"intent": "unsure"} for c in calls],
        )
    if len(found) == len(expected) and all(
        e.items() <= f.items() for e, f in zip(expected, found, strict=True)
    ):
        return None
    return f"expected {expected or 'nothing'}, got {found or 'nothing'}"
