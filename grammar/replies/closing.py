"""The closing words, and the awards. None is for drinking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.game import Game
from engine.results import Result
from engine.standings import around_rolls, winners
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.answers import score
from grammar.replies.finishing import who_won
from grammar.replies.history import most_wins
from grammar.words import listed

MOST_SHARING = 2  # an award that more would share is not given, except the win


class Award(NamedTuple):
    title: str
    players: tuple[Player, ...]
    deed: str = ""  # follows the names, if it is said as well as shown


def recap(states: Sequence[Game], preferences: Preferences, tonight: Sequence[Result] = ()) -> list[str]:
    """A game's ending, winner first, from all its states and the evening's other games."""
    game, won = states[-1], winners(states)
    if not game.rolls:
        return ["That's the game, with no rolls."]
    tallies = {seat.player: game.tally(seat) for seat in game.seats}
    # Water or a late arrival can give a lower score than the winner's.
    looks_wrong = any(tallies[player] > min(tallies.values()) for player in won)
    return [
        who_won(won),
        *["The fewest handed out per roll wins."] * looks_wrong,
        f"That's the game, after {game.rolls} roll{'' if game.rolls == 1 else 's'}.",
        *score(game, preferences),
        *(f"{listed(award.players)} {award.deed}." for award in awards(states) if award.deed),
        *[most_wins([*(each.winners for each in tonight), won])] * bool(tonight),
    ]


def awards(states: Sequence[Game]) -> list[Award]:
    rolls = around_rolls(states)
    throws = (after.last for _, after in rolls if after.last)
    doubles = Counter(throw.by for throw in throws if throw.dice and throw.dice[0] == throw.dice[1])
    worn = Counter(before.three_man for before, _ in rolls if before.three_man)
    given = (
        Award("Winner", winners(states)),
        Award("Most doubles", _best(doubles), "rolled the most doubles"),
        Award("Longest in the hat", _best(worn)),
    )
    return [award for award in given if award.players]


def _best(scores: Mapping[Player, int]) -> tuple[Player, ...]:
    """Once is no feat."""
    best = tuple(player for player in scores if scores[player] == max(2, *scores.values()))
    return best if len(best) <= MOST_SHARING else ()
