"""The flags of `threeman play`, as the set-up of a game."""

from argparse import Namespace
from collections.abc import Iterator

from msgspec.structs import replace

from engine import actions as do
from engine.game import MAX_LIMIT, FinishLine
from grammar.commands import SetPreference
from grammar.names import find_player, read_seats
from threeman.commands.flags import rules, with_flags
from threeman.errors import UserError
from threeman.setup.new_game import Adjustment, GameSetup
from threeman.setup.rules import load


def game_setup(args: Namespace, usual: GameSetup | None) -> GameSetup:
    """It has no seats if neither the flags nor the usual table name the players."""
    usual = usual or GameSetup(load())
    seats = usual.seats if args.players is None else tuple(read_seats(args.players))
    groups = [{find_player(name, seats) for name in _names(names)} for names in args.group]
    if len(groups) > 2:
        raise UserError("There can be two groups at most.")
    if len(groups) == 2 and (both := groups[0] & groups[1]):
        raise UserError(f"{both.pop()} is in both groups.")
    return replace(
        usual,
        rules=rules(args, usual.rules),
        seats=seats,
        three_man=args.three_man or usual.three_man,
        six_man=args.six_man or usual.six_man,
        preferences=with_flags(args, replace(usual.preferences, muted=False)),
        sound=with_flags(args, usual.sound),
        finish_line=_finish_line(args, usual.finish_line),
        lesson=args.lesson or usual.lesson,
        gentle=args.gentle,
        adjustments=tuple(_adjustments(args)),
    )


def _finish_line(args: Namespace, usual: FinishLine | None) -> FinishLine | None:
    if isinstance(args.until, FinishLine):
        return args.until
    for line in (
        FinishLine("score", args.to),
        FinishLine("rounds", args.rounds),
        FinishLine("minutes", args.minutes),
    ):
        if line.amount is not None:
            return line if line.amount else None
    return usual


def _adjustments(args: Namespace) -> Iterator[Adjustment]:
    yield from (do.SetGroup(_names(names), 2 if later else 1) for later, names in enumerate(args.group))
    yield from (do.SetWater(name, True) for names in args.water for name in _names(names))
    if args.sips is False:
        yield SetPreference("sips", False)
    if args.cap:
        yield do.SetCap(args.cap)
    for limit in args.limit:
        name, _, count = (part.strip() for part in limit.rpartition("="))
        if not (count.isdecimal() and 1 <= float(count) <= MAX_LIMIT):
            raise UserError(
                f"--limit takes a number from 1 to {MAX_LIMIT}, as in 10 or Sam=10, not {limit!r}."
            )
        yield do.SetLimit(round(float(count)), name or None)


def _names(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in names.split(",") if name.strip())
