"""A line as the care model reads it: once for each person whom it may be about."""

import re

from engine.values import Player
from grammar.parsing.parser import Parser, words_of
from grammar.phrases.phrase import SPEAKER
from grammar.words import keys

SUBJECT, OTHER = "Sam", "Lee"  # the model knows players by these names alone


def readings(line: str, parser: Parser) -> dict[Player, str]:
    """For each player who is named, and for the speaker if they speak of themselves."""
    words = words_of(line)
    mentions = parser.mentions(words)

    def about(subject: Player) -> str:
        told = list(words)
        for player, places in reversed(mentions):
            last = words[places[-1]]
            ending = "'s" * (keys(last)[-1] == "is" or keys(last)[-1] == f"{keys(player)[-1]}s")
            told[places.start : places.stop] = [
                (SUBJECT if player == subject else OTHER) + ending + re.sub(r".*\w", "", last)
            ]
        return " ".join(told)

    subjects = [*(player for player, _ in mentions), *[SPEAKER] * is_first_person(line)]
    return {subject: about(subject) for subject in subjects}


def is_first_person(text: str) -> bool:
    return not {"i", "me", "my"}.isdisjoint(keys(text))
