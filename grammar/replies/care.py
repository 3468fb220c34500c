"""Who is being looked after, as sentences."""

from collections.abc import Collection, Iterable, Iterator

from engine.actions import SetCap, SetLimit, SetWater
from engine.care import Change
from engine.game import Game
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.terms import amount, doing
from grammar.words import listed, sentence

A_SIP = "A drink is just a sip."
WHO_NEEDS_WATER = "Who needs water?"


def on_water(game: Game) -> list[str]:
    if (dry := game.on_water) and dry == game.players:
        return ["Everyone is on water."]
    return [f"{doing(dry)} on water."] * bool(dry)


def care_in_force(game: Game, preferences: Preferences) -> list[str]:
    return [*on_water(game), *limits(game, preferences).values()]


def care_gained(was: Game, now: Game, preferences: Preferences, told: Collection[str]) -> list[str]:
    """The care that is new, and that nothing has told yet."""
    known = {*care_in_force(was, preferences), *told}
    return [line for line in care_in_force(now, preferences) if line not in known]


def limits(game: Game, preferences: Preferences) -> dict[str, str]:
    """Each limit's name, and the sentence that states it."""
    if preferences.points:
        return {}
    amounts = {f"{seat.player}'s limit": seat.limit for seat in game.seats if not seat.gone}
    amounts |= {"The table's limit": game.care.limit, "The cap": game.care.cap}
    return {name: f"{name} is {amount(count, preferences)}." for name, count in amounts.items() if count}


def care_and_its_end(game: Game, preferences: Preferences) -> tuple[list[str], list[str]]:
    """For an opening: who has care and how to lift it; and, apart, those last sentences."""
    in_force = [*_in_force(game)]
    off_water = _how_to_lift(change for change in in_force if isinstance(change, SetWater))
    no_limit = _how_to_lift(change for change in in_force if not isinstance(change, SetWater))
    return [*on_water(game), *off_water, *limits(game, preferences).values(), *no_limit], off_water + no_limit


def care_stays(changes: Collection[Change], game: Game, preferences: Preferences) -> list[str]:
    """For an undo that has passed over these changes."""
    standing = [change for change in _in_force(game) if change in changes]
    return [*(_stays(change, preferences) for change in standing), *_how_to_lift(standing)]


def is_on_water(players: tuple[Player, ...]) -> str:
    return f"{'Is' if len(players) == 1 else 'Are'} {listed(players)} on water?"


def water_offer(player: Player) -> str:
    return f"{player}, have water if you like. To stay on it, say: {player} is on water."


def lift_question(lifts: Iterable[Change], preferences: Preferences) -> str:
    if preferences.points:
        return "Lift that for other games?"
    lifts = list(lifts)
    dry = [lift.player for lift in lifts if isinstance(lift, SetWater)]
    asked = [f"take {listed(dry)} off water"] * bool(dry)
    for lift in lifts:
        if not isinstance(lift, SetWater):
            name, count = _amount_set(lift)
            asked.append(f"raise {name} to {amount(count, preferences)}" if count else f"lift {name}")
    return sentence(f"{listed(asked)}?")


def _in_force(game: Game) -> Iterator[Change]:
    if game.care.points:
        return
    seats = [seat for seat in game.seats if not seat.gone]
    yield from (SetWater(seat.player, True) for seat in seats if seat.water)
    yield from (SetLimit(seat.limit, seat.player) for seat in seats if seat.limit)
    yield from [SetLimit(game.care.limit)] * bool(game.care.limit)
    yield from [SetCap(game.care.cap)] * bool(game.care.cap)


def _amount_set(change: SetLimit | SetCap) -> tuple[str, int | None]:
    if isinstance(change, SetCap):
        return "the cap", change.cap
    return f"{change.player or 'the table'}'s limit", change.limit


def _stays(change: Change, preferences: Preferences) -> str:
    if isinstance(change, SetWater):
        return f"{change.player} stays on water."
    name, count = _amount_set(change)
    return sentence(f"{name} stays at {amount(count or 0, preferences)}")


def _how_to_lift(changes: Iterable[Change]) -> list[str]:
    """One example of each kind."""
    examples: dict[type, str] = {}
    for change in changes:
        match change:
            case SetWater(player):
                examples.setdefault(SetWater, f"{player} is off water")
            case SetLimit(_, player):
                examples.setdefault(SetLimit, f"no limit for {player or 'the table'}")
            case SetCap():
                examples.setdefault(SetCap, "lift the cap")
    return [f"To lift that, say: {', or '.join(examples.values())}."] if examples else []
