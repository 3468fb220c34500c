"""What happened, as scripts read it. The manual's table of events is made from these types."""

from typing import Any, get_args

from msgspec import to_builtins
from msgspec.structs import fields

from engine import events as happened
from engine.values import Dice, Player, Value
from grammar.replies.terms import direction
from threeman.referee import moves
from threeman.views.pad import Shown


class Reported(Shown, tag_field="type"):
    pass


class Roll(Reported, tag="roll"):
    """Two dice landed, passed dice included."""

    dice: Dice


class Number(Reported, tag="number"):
    """One die landed, or only a total was called."""

    number: int


class Drinks(Reported, tag="drinks"):
    """The rules handed out `count`. The player is asked for `taken`, which is 0 on water or for points."""

    player: Player
    count: int
    taken: int


class Owes(Reported, tag="owes"):
    """The rules handed drinks to a player who is away."""

    player: Player
    count: int


class Hat(Reported, tag="hat"):
    """The `three-man` or `six-man` hat went to a player, or to nobody."""

    player: Player | None
    hat: str


class Reversed(Reported, tag="reversed"):
    """Play now goes `clockwise` or `counterclockwise`."""

    direction: str


class Role(Reported, tag="role"):
    """A player became Thumb Master, or the like."""

    player: Player
    role: str


class MissesTurn(Reported, tag="misses_turn"):
    """A player missed their turn."""

    player: Player


class Forfeit(Reported, tag="forfeit"):
    """A rule's own words asked something of these players."""

    players: tuple[Player, ...]


class Miscount(Reported, tag="miscount"):
    """A player called the wrong total."""

    player: Player


class OffTable(Reported, tag="off_table"):
    """Dice fell. If `void`, they are rolled again."""

    void: bool


class RuleMade(Reported, tag="rule_made"):
    """A rule was made or taught."""


class RuleDropped(Reported, tag="rule_dropped"):
    """A made-up or taught rule was dropped."""


class Correction(Reported, tag="correction"):
    """The events that follow stand in for those of an earlier call."""


class Undo(Reported, tag="undo"):
    """Calls were taken back. The numbers are the changes, such as -1, to the rolls and to each tally."""

    rolls: int
    drinks: dict[Player, int]


class Redo(Undo, tag="redo"):
    """Calls that had been undone were played again."""


class GameOver(Reported, tag="game_over"):
    """A game ended, by "new game" too. It comes again if a repair changes the winners. A draw has none."""

    winners: tuple[Player, ...]


def kinds() -> dict[str, tuple[str, dict[str, object]]]:
    """For each `type`, what it means and the types of its fields."""
    found = {}
    every: list[type[Value]] = [*Reported.__subclasses__(), Redo, *get_args(happened.Acknowledged)]
    for kind in every:
        types = {field.name: field.type for field in fields(kind)}
        if "player" in types and not issubclass(kind, Reported):
            del types["player"]
            types = {"players": list[Player], **types}
        found[str(kind.__struct_config__.tag)] = kind.__doc__ or "", types
    return found


def described(event: happened.Event) -> dict[str, Any] | None:
    """None for what only shapes an announcement. A call that was simply taken is named by its intent."""
    if not isinstance(event, happened.Done):
        return dict(to_builtins(reported)) if (reported := _reported(event)) else None
    details = {field.name: to_builtins(getattr(event.action, field.name)) for field in fields(event.action)}
    if "player" in details:
        details["players"] = [*filter(None, [details.pop("player")])]
    return {"type": event.action.__struct_config__.tag, **details}


def _reported(event: happened.Event) -> Reported | None:
    match event:
        case happened.Rolled(dice) | happened.Matched(dice):
            return Roll(dice)
        case happened.RolledNumber(number):
            return Number(number)
        case happened.Drinks(player, count, taken):
            return Drinks(player, count, taken)
        case happened.Owes(player, count):
            return Owes(player, count)
        case happened.HatMoves(wearer, hat):
            return Hat(wearer, hat)
        case happened.Reversed(clockwise):
            return Reversed(direction(clockwise))
        case happened.RoleTaken(player, role):
            return Role(player, role)
        case happened.MissesTurn(player):
            return MissesTurn(player)
        case happened.Forfeits(players):
            return Forfeit(players)
        case happened.Miscounted(player):
            return Miscount(player)
        case happened.Fell(void):
            return OffTable(void)
        case happened.RuleMade() | happened.Learnt():
            return RuleMade()
        case happened.RuleDropped() | happened.Unlearnt():
            return RuleDropped()
        case moves.Corrected():
            return Correction()
        case moves.Restored(forwards, was, now):
            before = {seat.player: seat.drinks for seat in was.seats}
            changes = {s.player: n for s in now.seats if (n := s.drinks - before.get(s.player, 0))}
            return (Redo if forwards else Undo)(now.rolls - was.rolls, changes)
        case moves.GameOver(winners):
            return GameOver(winners)
    return None
