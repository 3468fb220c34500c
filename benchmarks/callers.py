"""Synthetic calls of rolls, made with the Piper voices, which are downloaded once."""

import random
from itertools import cycle, islice, permutations
from typing import NamedTuple

from simulation.voices import say
from voice.audio import Samples

FACES = ("one", "two", "three", "four", "five", "six")
WORDINGS = ("Rolled {} and {}.", "I got a {} and a {}.", "{} and {}.", "I rolled a {} and a {}.")
VOICES = ("john", "ljspeech", "john high", "ljspeech low", "john low")
DIFFERENT = 40  # after which they repeat, since each takes a second to make


class Call(NamedTuple):
    dice: tuple[str, str]
    samples: Samples  # ending with its last word

    def answered_by(self, said: str) -> bool:
        """The referee says the dice first, and does not ask about them."""
        dice_first = tuple("{} {}.".format(*dice) for dice in permutations(self.dice))
        return said.lower().replace(" and ", " ").startswith(dice_first)


def rolls() -> list[tuple[str, str]]:
    """Every roll but the doubles, which would open a question, in a fixed shuffled order."""
    return random.Random(0).sample(list(permutations(FACES, 2)), k=30)


def calls(count: int) -> list[Call]:
    scripts = islice(zip(cycle(rolls()), cycle(WORDINGS), cycle(VOICES)), min(count, DIFFERENT))
    made = [Call(dice, say(text.format(*dice), voice)) for dice, text, voice in scripts]
    return list(islice(cycle(made), count))
