"""Who is being looked after, as sentences."""

from collections.abc import Collection, Iterator

from engine.game import Game
from grammar.commands import Preferences
from grammar.replies.terms import amount
from grammar.words import listed


def care_in_force(game: Game, preferences: Preferences) -> Iterator[str]:
    if dry := game.on_water:
        yield f"{listed(dry)} {'is' if len(dry) == 1 else 'are'} on water."
    yield from limits(game, preferences).values()


def care_gained(was: Game, now: Game, preferences: Preferences, told: Collection[str]) -> list[str]:
    """The care that is new, and that nothing has told yet."""
    known = {*care_in_force(was, preferences), *told}
    return [line for line in care_in_force(now, preferences) if line not in known]


def limits(game: Game, preferences: Preferences) -> dict[str, str]:
    """Each limit's name, and the sentence that states it."""
    amounts = {f"{seat.player}'s limit": seat.limit for seat in game.seats if not seat.gone}
    amounts |= {"The table's limit": game.care.limit, "The cap": game.care.cap}
    return {name: f"{name} is {amount(count, preferences)}." for name, count in amounts.items() if count}
