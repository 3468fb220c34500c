"""The closing words, and the awards. None is for drinking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.game import Game
from engine.standings import winners
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.answers import score
from grammar.words import listed

MOST_SHARING = 3  # an award that more would share is not given, except the win


class Award(NamedTuple):
    title: str
    players: tuple[Player, ...]
    deed: str  # follows the names


def recap(night: Sequence[Game], preferences: Preferences) -> list[str]:
    """The closing words, from every state that the game went through."""
    game = night[-1]
    return [
        f"That's the game, after {game.rolls} roll{'' if game.rolls == 1 else 's'}.",
        score(game, preferences),
        *(f"{listed(award.players)} {award.deed}." for award in awards(night)),
    ]


def awards(night: Sequence[Game]) -> list[Award]:
    rolls = [(before, after) for before, after in pairwise(night) if after.rolls > before.rolls]
    doubles = Counter(after.last.by for _, after in rolls if after.last and after.memory.doubles)
    worn = Counter(before.three_man for before, _ in rolls if before.three_man)
    given = (
        Award("Winner", winners(night), "won, with the fewest per roll"),
        Award("Most doubles", _best(doubles), "rolled the most doubles"),
        Award("Longest in the hat", _best(worn), "wore the hat longest"),
    )
    return [award for award in given if award.players]


def _best(scores: Mapping[Player, float]) -> tuple[Player, ...]:
    best = tuple(player for player in scores if scores[player] == max(scores.values()))
    return best if len(best) <= MOST_SHARING else ()
