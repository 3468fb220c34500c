"""Random wordings of the phrases: Vosk's phrase list, and what synthetic voices say in training."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from random import Random

from grammar.phrases.catalogue import PHRASES, SLOTS
from grammar.phrases.phrase import Phrase
from grammar.phrases.slots import NAMED
from grammar.phrases.template import Either, Slot, Template, template

PLAIN_DECAY = 0.3  # each alternative is so many times as likely as the one before
_SOME_AMOUNTS = {
    "quantity": [*SLOTS["share"]],
    "length": ["twenty minutes", "half an hour", "an hour", "two hours"],
    "time": ["ten", "eleven thirty", "half past nine", "midnight"],
}


def forms(slot: str) -> list[str]:
    """Some of what a slot can hold. There are none for names or free words."""
    return [*SLOTS[slot]] if slot in SLOTS else _SOME_AMOUNTS.get(slot, [])


def wording(parts: Template, fill: Callable[[str], str], chance: Random, decay: float) -> Iterator[str]:
    """A template lists the commoner alternatives first, and leaving a part out is commoner than any."""
    for part in parts:
        match part:
            case Either(options):
                weights = [decay**place if option else 1.5 for place, option in enumerate(options)]
                yield from wording(chance.choices(options, weights)[0], fill, chance, decay)
            case Slot(name):
                yield from fill(name).split()
            case word:
                yield word.removesuffix("!")


@cache
def plain_rolls() -> tuple[str, ...]:
    return _phrase_list((phrase for phrase in PHRASES if phrase.kind == "Roll" and not phrase.topics), ())


@lru_cache(1)
def plain_calls(names: tuple[str, ...]) -> tuple[str, ...]:
    return _phrase_list(PHRASES, names)


def _phrase_list(phrases: Iterable[Phrase], names: Sequence[str]) -> tuple[str, ...]:
    """Vosk takes a wording that is listed more often for a likelier one. Free words cannot be listed."""
    chance = Random(0)

    def fill(slot: str) -> str:
        return chance.choice((names if slot in NAMED else forms(slot)) or "?")

    wordings = (
        " ".join(wording(template(phrase.template), fill, chance, PLAIN_DECAY)).replace(" '", "'")
        for phrase in phrases
        for _ in range(phrase.listed)
    )
    return tuple(text for text in wordings if "?" not in text)
