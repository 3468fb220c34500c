"""Finding the roll in a rule's sentence, among numbers that count drinks."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.rules.schema import When
from grammar.phrases.rules.terms import ROLLS, SLOTS, THROWN, THROWN_BY_THE_HAT, VERBS, Word
from grammar.phrases.rules.words import COMMA, COUNTS, LONGEST_TERM, Words, says, terms_of
from grammar.words import ARTICLES

AFTER_A_COUNT = {"drinks", "sips", "drink", "times", "each"}
_BEFORE_A_ROLL = {"a", "an", "on", "every", "roll", "rolls", "rolling", "throw", "throws"}
_LINKS = {"is", "means", "goes", COMMA}
_TELLING = VERBS.keys() | {Word.TAKE}
_NUMBERS = {form.split()[0]: n for forms in SLOTS.values() for form, n in forms.items()}


def around_a_roll(words: Words) -> Iterator[tuple[list[When], Words, Words]]:
    """Each stretch of words that could be the roll, likeliest first, with the words on either side."""
    edges = [place for place, word in enumerate(words) if word not in ARTICLES]
    spans = [(first, last + 1) for first in edges for last in edges if 0 <= last - first < LONGEST_TERM]

    def doubt(span: tuple[int, int]) -> tuple[bool, int, bool]:
        start, stop = span
        led = not _BEFORE_A_ROLL.isdisjoint([*words[start - 1 : start], *words[start : stop - 1]])
        return not led and not AFTER_A_COUNT.isdisjoint(words[stop : stop + 1]), start - stop, not led

    for start, stop in sorted(spans, key=doubt):
        if (whens := _thrown(words[start:stop])) and not _counts_something(words, start, stop - 1):
            yield whens, words[:start], words[stop:]


def _counts_something(words: Words, first: int, last: int) -> bool:
    """As the number does in "everyone drinks two", "one drink at a time" and "roll one die"."""
    before, word, after = words[:last], words[last], words[last + 1 : last + 2]
    if word not in (*COUNTS, "double"):
        return False
    if after in (("die",), ("dice",)):
        return True
    if first < last or not _BEFORE_A_ROLL.isdisjoint(before[-1:]) or not _LINKS.isdisjoint(after):
        return False
    return word in ("one", "two", "double") or any(term in _TELLING for term in terms_of(before))


def _thrown(words: Words) -> list[When]:
    """The rolls that these words name, with or without who throws them."""
    for cut in range(len(words)):
        if not cut or says(words[:cut], THROWN):
            if whens := _rolls(words[cut:]):
                return whens
        elif says(words[:cut], THROWN_BY_THE_HAT) and (whens := _rolls(words[cut:])):
            return [replace(when, hat="roller") for when in whens]
    return []


def _rolls(words: Words) -> list[When]:
    numbers = [_NUMBERS[word] for word in words if word in _NUMBERS]
    match next((kind for kind, text in ROLLS.items() if says(words, text)), None):
        case "pair":
            return [When(dice=(numbers[0], numbers[1]))]
        case "double":
            return [When(dice=(numbers[-1], numbers[-1]))]
        case "doubles":
            return [When(doubles=True)]
        case "total":
            return [When(total=numbers[0])]
        case "face":
            return [When(face=max(numbers))]  # the other may be the one of "one die"
        case "any":
            return [When(number=numbers[0])]
        case "number":  # "a three" is any three, as the game's name has it, and no total is one
            return [When(number=n) if n in (1, 3) else When(total=n) for n in numbers]
        case "off-table" | "join" as occasion:
            return [When("join" if occasion == "join" else "off-table")]
    return []
