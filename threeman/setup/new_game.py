"""Laying the table for a new game, from the flags and from the last table."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from secrets import randbits
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from engine import actions as do
from engine.game import Care, Game, Seat
from engine.moves.setup import start
from engine.play import apply
from engine.rules.file import SETS
from grammar.commands import Preferences
from grammar.names import find_player, read_seats
from threeman.errors import UserError, notify
from threeman.referee.moves import fresh_seats
from threeman.setup import rules
from threeman.storage import journal
from threeman.storage.journal import Header, Sound

S = TypeVar("S", Sound, Preferences)

GENTLE = Care(limit=20, cap=2)


class Table(NamedTuple):
    header: Header
    game: Game
    preferences: Preferences


def last_table() -> Table | None:
    """The latest saved game is the only memory that is needed."""
    for path in journal.saved():
        try:
            header, history, _ = journal.read(path)
        except UserError as error:
            notify(str(error))
        else:
            return Table(header, history.game, history.preferences)
    return None


def flagged(args: Namespace, usual: S) -> S:
    """The usual settings, but for those that a flag of the same name changes."""
    return replace(
        usual, **{key: value for key in asdict(usual) if (value := getattr(args, key, None)) is not None}
    )


def sound(args: Namespace, last: Table | None) -> Sound:
    return flagged(args, last.header.sound if last else Sound())


def seats(args: Namespace, last: Table | None) -> list[Seat] | None:
    if args.players is not None:
        return read_seats(args.players)
    return fresh_seats(last.game) if last else None


def lay(args: Namespace, seats: list[Seat], last: Table | None) -> Table:
    chosen = rules.choose(args, _last_rules(last) if last and not args.rules else None)
    three_man, six_man = (name and find_player(name, seats) for name in (args.three_man, args.six_man))
    care = GENTLE if args.gentle else last and last.game.care
    game = start(chosen.rulebook, seats, randbits(32), chosen.options, three_man, six_man, care)
    for action in _adjustments(args, seats):
        game, _ = apply(game, action)
    header = Header.of(chosen.rulebook, chosen.source, sound(args, last))
    usual = last.preferences if last else Preferences()
    return Table(header, game, flagged(args, replace(usual, sips=usual.sips or args.gentle)))


def _last_rules(last: Table) -> rules.Chosen:
    """A rules file is read afresh if it is still there. Otherwise the last game's own copy serves."""
    source, options = last.header.source, last.game.options
    rulebook = (
        rules.load(source).rulebook if source not in SETS and Path(source).is_file() else last.game.rulebook
    )
    return rules.Chosen(source, rulebook, options)


def _adjustments(args: Namespace, seats: list[Seat]) -> Iterator[do.Action]:
    def named(names: str) -> tuple[str, ...]:
        return tuple(find_player(name.strip(), seats) for name in names.split(",") if name.strip())

    if len(args.group) > 2:
        raise UserError("There can be two groups at most.")
    if len(args.group) == 2 and (both := set(named(args.group[0])) & set(named(args.group[1]))):
        raise UserError(f"{both.pop()} is in both groups.")
    yield from (do.SetGroup(named(names), group) for names, group in zip(args.group, (1, 2), strict=False))  # type: ignore[arg-type]
    yield from (do.SetWater(player, True) for player in named(args.water))
    if args.cap:
        yield do.SetCap(args.cap)
    for limit in args.limit:
        name, _, count = limit.rpartition("=")
        if not (count.strip().isdecimal() and 0 < int(count) < 1000):
            raise UserError(f"--limit takes a number from 1 to 999, as in 10 or Sam=10, not {limit!r}.")
        yield do.SetLimit(int(count), find_player(name, seats) if name else None)
