"""Folders of recordings, each with a `manifest.toml` of what should be heard."""

from pathlib import Path
from typing import Any, Literal

import msgspec

from engine.moves.setup import start
from engine.values import Value
from grammar.commands import Preferences
from grammar.names import read_seats
from grammar.parsing.parser import Moment
from grammar.parsing.phrases import Topic
from threeman.errors import UserError
from threeman.evening.listening import attend, play_recording
from threeman.evening.loop import Evening
from threeman.referee.moves import Moves, open_game
from threeman.referee.referee import Referee
from threeman.setup import rules
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import calls_in
from threeman.storage.journal import Header, Journal
from threeman.views import lines
from threeman.views.intents import Intent, intent
from voice import files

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


def seat_table(players: str, played: Played) -> tuple[Evening, list[str]]:
    """An evening that is not saved, and its opening words."""
    seats, rulebook = read_seats(players), rules.load(played.rules).rulebook
    game = start(rulebook, seats, 0, played.options, three_man=seats[0].player)
    journal = Journal(None, Header.of(rulebook, played.rules))
    opening = open_game(journal, game, Preferences())
    return Evening(Referee(Moves(journal))), opening


def fault(folder: Path, manifest: Manifest, each: Recording, finder: CallFinder) -> str | None:
    """How the recording was misheard, if it was."""
    players, blocks = each.players or manifest.players, files.blocks(folder / each.file)
    if each.game:
        evening, _ = seat_table(players, each.game)
        attend(evening, finder)
        play_recording(evening, finder, blocks)
        expected, found = [each.game.state], [lines.state(evening.referee)]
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
