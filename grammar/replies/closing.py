"""The closing words."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.game import Game
from grammar.commands import Preferences
from grammar.replies.answers import score
from grammar.words import listed


def recap(night: Sequence[Game], preferences: Preferences) -> list[str]:
    """The closing words, from every state that the game went through."""
    game = night[-1]
    worn = Counter(a.three_man for a, b in pairwise(night) if b.rolls > a.rolls and a.three_man)
    told = [
        f"That's the game, after {game.rolls} roll{'' if game.rolls == 1 else 's'}.",
        score(game, preferences),
    ]
    if worn:
        longest = [player for player, rolls in worn.items() if rolls == max(worn.values())]
        told.append(f"{listed(longest)} wore the hat longest.")
    return told
