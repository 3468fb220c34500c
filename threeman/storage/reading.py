"""Reading a saved game, as much of it as is whole."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.actions import Roll
from engine.game import Game
from engine.moves.setup import compatible
from engine.values import FACES
from grammar.words import printable
from threeman.errors import UserError
from threeman.loading import uncollected
from threeman.storage.format import VERSION, Codec, Damaged, Header, decoded, is_signed
from threeman.storage.history import Entry, History, Played, Undone, WithGame

_HEARD = re.compile(rb'"heard":"([^"\\]{1,200})","')
MOST_NAMED = 3  # damaged steps


_compatible = lru_cache(compatible)


class Saved(NamedTuple):
    header: Header
    history: History
    codec: Codec  # as the last line left it
    size: int  # in bytes, to the end of the last whole entry
    lost: list[str]  # in words for the table


class _Versioned(msgspec.Struct):
    version: int


def read(path: Path) -> Saved:
    with path.open("rb") as file, uncollected():
        return from_lines(file, str(path))


def from_lines(lines: Iterator[bytes], source: str) -> Saved:
    """`source` is what an error calls it."""
    header = _header(first := next(lines, b""), source)
    history, codec = History(), Codec(header)
    damaged, overtaken = list[str](), 0  # what each such line held, and how many a whole step follows
    size = end = len(first)
    for line in lines:
        end += len(line)
        try:
            entry = codec.decode(line)
            entry = entry if is_signed(line) else _from_format_1(entry, header, history)
        except Damaged:
            damaged.append(_named(line, history))
            continue
        if damaged:
            entry = _playable(entry)
            overtaken = len(damaged) if isinstance(entry, Played | Undone) else overtaken
        history.add(entry)
        size = end
    if not history.steps:
        raise UserError(f"{source} is damaged: none of its steps can be read.")
    lost = []
    if earlier := ", ".join(damaged[:overtaken][-MOST_NAMED:]):
        lost.append(
            f"An earlier step in the save is damaged, and lost with any rule that it made: {earlier}."
        )
    if last := ", ".join(damaged[overtaken:][:MOST_NAMED]):
        lost.append(f"The last step in the save is damaged, and lost: {last}. Please call it again.")
    return Saved(header, history, codec, size, lost)


def _named(line: bytes, history: History) -> str:
    """A damaged line's call, if that part can be read, and otherwise the call before it."""
    if heard := _HEARD.search(line):
        return f'"{printable(heard[1].decode(errors="replace"))}"'
    before = next((step.heard for step in reversed(history.steps) if step.heard), "")
    return f'the one after "{printable(before)}"' if before else "the first"


def _playable(entry: Entry) -> Entry:
    """A lost line may have switched the rules, so later ones may have options that these rules refuse."""
    if not (isinstance(entry, WithGame) and (game := entry.game) and game.options):
        return entry
    return replace(entry, game=replace(game, options=_compatible(game.rulebook, game.options)))


def _header(line: bytes, source: str) -> Header:
    try:
        if (version := msgspec.json.decode(line, type=_Versioned).version) > VERSION:
            raise UserError(f"{source} has format version {version}, which needs a newer threeman.")
        return decoded(line, msgspec.json.Decoder(Header))
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"{source} is damaged at line 1, which holds its rules: {error}") from None


def _from_format_1(entry: Entry, header: Header, history: History) -> Entry:
    """Its lines have no checksum, and its steps no actions. A roll's can be told from the dice."""
    if header.version != 1 or (isinstance(entry, Played) and not _holds_together(entry.game)):
        raise Damaged
    if not (isinstance(entry, Played) and history.steps):
        return entry
    history.undone.clear()  # there, even a step of the clock ended the chance to redo
    place = len(history.steps)
    if entry.corrects and (wrong := history.last_calls(1)):
        place = wrong - history.steps[wrong].replaces
    throw, before = entry.game.last, history.steps[place - 1].game
    rolled = (
        (Roll(throw.dice),)
        if throw and throw.dice and (throw, entry.game.rolls) != (before.last, before.rolls)
        else ()
    )
    return replace(entry, actions=rolled, replaces=len(history.steps) - place, corrects=False)


def _holds_together(game: Game) -> bool:
    seated = {None, *(seat.player for seat in game.seats)}
    return (
        seated.issuperset((game.roller, game.three_man, game.six_man, *game.holders))
        and all(option in game.rulebook.options for option in game.options)
        and all(face in FACES for face in (game.last and game.last.dice) or ())
    )
