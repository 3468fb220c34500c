"""Who is being looked after, as sentences."""

from collections.abc import Iterator

from engine.game import Game
from grammar.commands import Preferences
from grammar.replies.terms import amount
from grammar.words import listed


def care_in_force(game: Game, preferences: Preferences) -> Iterator[str]:
    if dry := game.on_water:
        yield f"{listed(dry)} {'is' if len(dry) == 1 else 'are'} on water."
    yield from limits(game, preferences).values()


def limits(game: Game, preferences: Preferences) -> dict[str, str]:
    """Each limit's name, and the sentence that states it."""
    amounts = {f"{seat.player}'s limit": seat.limit for seat in game.seats if not seat.gone}
    amounts |= {"The table's limit": game.care.limit, "The cap": game.care.cap}
    return {name: f"{name} is {amount(count, preferences)}." for name, count in amounts.items() if count}
