"""The grammar as a listener needs it: what to listen for, and what some heard words amount to."""

from collections.abc import Callable, Iterator
from random import Random

from grammar.parser import Match, Moment, Parser
from grammar.phrases import CLOSER, OPENER, PHRASES
from grammar.slots import FREE, SLOTS
from grammar.template import literals, sample, template
from grammar.words import number, spelling

UNKNOWN = "[unk]"
DRAWS = 12

_OTHER_NUMBERS = ["oh", "or", *(number(n) for n in (0, *range(7, 20), *range(20, 100, 10))), "hundred"]


def phrases(parser: Parser, knows: Callable[[str], bool]) -> Iterator[str]:
    """Phrases of every topic, each kind about as often as it is said."""
    chance = Random(0)
    names = [" ".join(spelling(seat.spoken or seat.player)) for seat in parser.seats]
    forms = {slot: list(forms) for slot, forms in SLOTS.items()} | {"player": names or [UNKNOWN]}
    forms |= {slot: [UNKNOWN] for slot in FREE}

    def fill(slot: str) -> str:
        return chance.choice(forms[slot])

    for place, phrase in enumerate(PHRASES):
        parts = template(phrase.template)
        yield from set(literals(parts))
        for _ in range(DRAWS * (25 if place < 3 else 1)):
            yield " ".join(sample(parts, fill, chance))
    for _ in range(DRAWS * 4):
        yield " ".join(sample(template(f"{OPENER} [<correction>] rolled <face> {CLOSER}"), fill, chance))
    for other in _OTHER_NUMBERS:
        for face in SLOTS["face"]:
            yield f"{face} {other} {fill('face')}"


class Vocabulary:
    def __init__(self, parser: Parser, moment: Moment) -> None:
        self.parser, self.moment = parser, moment

    def meaning(self, words: list[str]) -> Match | None:
        return self.parser.match(words, self.moment)

    def unfinished(self, words: list[str]) -> bool:
        return bool(self.parser.continuations(words))
