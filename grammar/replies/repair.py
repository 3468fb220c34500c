"""What a correction, an undo or a redo changes, in the game's terms."""

from collections import defaultdict
from collections.abc import Iterator

from engine.game import Game
from grammar.replies.events import direction, wearer
from grammar.words import listed


def take_back(before: Game, wrong: Game, right: Game) -> Iterator[str]:
    """What a wrong call did that the right one does not."""
    tallies = [{seat.player: seat.drinks for seat in game.seats} for game in (before, wrong, right)]
    was, given, now = (defaultdict(int, tally) for tally in tallies)
    if spared := [player for player in right.players if given[player] > was[player] == now[player]]:
        yield f"{listed(spared)} {'is' if len(spared) == 1 else 'are'} let off."
    if wrong.three_man != before.three_man == right.three_man:
        yield wearer(right.three_man)
    if wrong.clockwise != before.clockwise == right.clockwise:
        yield f"Play goes {direction(right.clockwise)}."
