"""The grammar as a listener needs it: what to listen for, and what some heard words amount to."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from engine.actions import RollNumber
from grammar.commands import Command
from grammar.parsing.network import Fork, Node, before, forks, one_of
from grammar.parsing.parser import Moment, Parser
from grammar.parsing.phrase import Phrase
from grammar.parsing.phrases import PHRASES, SLOTS, Topic
from grammar.parsing.slots import FREE
from grammar.parsing.template import Template, template
from grammar.words import HOMOPHONES, keys, number

# From a place, to a place or to the end, the word said (or none), the word reported, and its chance.
Arc = tuple[int, int | None, str, str, float]

OTHER, NUMBER = "[unk]", "[number]"  # reported for the words of chatter

OPENER = "okay|alright|all right|so|right|yeah|well|please|referee|hey referee|okay so|okay then|let's"
CORRECTION = (
    "[no|sorry] (correction|no i said|no i meant|i meant|no it was|make that|change that to|actually it was)"
)
CLOSER = "please|thanks|thank you"

CHATTER = 0.25  # the odds against a phrase, before anything is heard
# The chance that a phrase...
OPENED, CORRECTED, CLOSED = 0.06, 0.005, 0.01
# ...and, at each of its words, that the speaker...
BREAKS_OFF, HESITATES, STRAYS, COUNTS_ON = 0.03, 0.001, 0.01, 0.01
WORN = 0.1  # ...or says the word as below.

# What noise, an accent or a headset leaves of the commonest words.
_WORN = {
    "one": ("ones",),
    "two": ("twos",),
    "three": ("threes", "tree", "free"),
    "four": ("fours", "faux"),
    "five": ("fives", "fie", "i've"),
    "six": ("sick", "ick", "ex", "hick"),
    "rolled": ("road", "old"),
    "boxcars": ("boxcar",),
    "cars": ("car", "cause"),
}
_UNASKED = {Topic.RESULT, Topic.AFTERTHOUGHT}
_ANY = "<any>"
_FACES = tuple(SLOTS["face"])
_DIGITS = (*_FACES, "oh", "seven", "eight", "nine")
_NUMBERS = (*_DIGITS, *map(number, (0, *range(10, 20), *range(20, 100, 10))), "hundred")
# Talk at a dice table has these far more often than other talk does.
_TABLE_WORDS = "bathroom dice double drinks hat pass roll rolled rule score table turn whose"
_TABLE_WORD = 0.005
SHORT = 3  # a phrase of fewer words is often how a longer sentence starts


class Match(NamedTuple):
    phrase: Phrase
    free: range  # which of the words fill a slot that takes any words
    with_text: Callable[[str], Command]

    def command(self, text: str = "") -> Command:
        """What the words mean, with this text in the free slot."""
        return self.with_text(text)


class Reading(NamedTuple):
    """What some words amount to. With no meaning, and not unfinished, they are foreign."""

    meaning: Command | None = None
    unfinished: bool = False  # more words are due
    open_ended: bool = False  # more words would be no surprise
    bare: bool = False  # numbers with no lead word, which other talk is full of
    awaited: bool = False  # it answers the open question
    match: Match | None = None
    dismissed: bool = False  # a call, but the words around it cancel it


def read(words: Sequence[str], parser: Parser, moment: Moment) -> Reading:
    command, parts, calls, following = parser.read(words, moment)
    last = calls[-1] if calls else None
    free = last.free if last else range(0)
    chatter = any(word in (OTHER, NUMBER) for place, word in enumerate(words) if place not in free)
    oh = len(words) == 3 and words[1] == "uh"  # "four oh five"
    if not (command and last and (phrase := last.phrase)) or chatter or (oh and phrase.bare):
        return Reading(
            unfinished=bool(following) and not chatter and set(words) != {"uh"},
            bare=not {NUMBER, *_FACES}.isdisjoint(words[-1:]),
            dismissed=not command and any(part.command for part in parts),
        )

    def with_text(text: str) -> Command:
        return (
            free and parser.read([*words[: free.start], *text.split(), *words[free.stop :]], moment).command
        ) or command

    # "Rolled a four" is a whole call only if no second die follows, or if none is expected.
    half = isinstance(command, RollNumber) and "<face>" in following and not phrase.topics
    misheard_and = words[-1] == "one" and "and" not in words  # "rolled three and..." sounds like "three one"
    open_ended = phrase.bare or len(words) < SHORT or "and" in following or misheard_and
    awaited = not _UNASKED.issuperset(phrase.topics)
    return Reading(
        command, half or bool(free), open_ended, phrase.bare, awaited, Match(phrase, free, with_text)
    )


def network(names: Sequence[str]) -> Iterator[Arc]:
    """Every phrase of every topic, from place 0. At each word there is a way out into chatter."""
    places = list(forks(_phrases(names)))
    astray, talking, counting = range(len(places), len(places) + 3)
    for here, place in enumerate(places):
        yield from _arcs(here, place, astray, counting)
        if any(word == _ANY and places[there].end for word, _, there in place.ways):  # a rule, in any words
            yield here, talking, "", "", 1
    for there in {there for place in places for word, _, there in place.ways if word == _ANY}:
        if not places[there].end:  # the rest of a phrase that has a newcomer's name in it
            yield talking, there, "", "", STRAYS**2
    # Chatter that starts with one of these would be a rival to the very same words: "two for", "yes".
    taken = {*_FACES, *(word for word, _, there in places[0].ways if places[there].end)}
    for word, chance in _chatter(names).items():
        yield talking, talking, word, OTHER, chance
        if _sound(word) not in taken:
            yield astray, talking, word, OTHER, chance
    for word in _NUMBERS:
        chance = 0.08 if word in _DIGITS else 0.02
        yield counting, counting, word, NUMBER, chance
        yield talking, counting, word, NUMBER, chance / 5
        if word not in _DIGITS:
            yield astray, counting, word, NUMBER, chance
    yield counting, talking, "", "", 0.5
    yield talking, None, "", "", 0.5


def _arcs(here: int, place: Fork, astray: int, counting: int) -> Iterator[Arc]:
    expected = {word if word == _ANY else _sound(word) for word, _, _ in place.ways}
    yield here, None, "", "", max(place.end, BREAKS_OFF) if here else 1
    yield here, astray, "", "", CHATTER if _ANY in expected else STRAYS
    for filler in ("uh", "um"):
        yield here, here, filler, "uh", HESITATES
    for digit in _DIGITS:
        if digit not in expected:
            yield here, counting, digit, NUMBER, COUNTS_ON
    for word, chance, there in place.ways:
        yield here, there, word, word, chance
        for worn in _WORN.get(word, ()):
            if worn not in expected:
                yield here, there, worn, word, chance * WORN


def _sound(word: str) -> str:
    key = keys(word)[0]
    return HOMOPHONES.get(key, (key,))[0]


def common_words() -> list[str]:
    """The words of ordinary talk, commonest first."""
    return files(__package__).joinpath("common_words.txt").read_text().split()


def _chatter(names: Sequence[str]) -> dict[str, float]:
    ranked = enumerate(common_words())
    # Flatter than Zipf's law, because rare words also stand in for all those that are not listed.
    chances = {word: 0.077 / (rank + 3) ** 0.75 for rank, word in ranked if word not in _NUMBERS}
    for word in " ".join([*names, _TABLE_WORDS, OTHER]).split():
        chances[word] = max(chances.get(word, 0), _TABLE_WORD)
    return chances


def _phrases(names: Sequence[str]) -> Node:
    @cache
    def fillings(slot: str) -> list[Template]:
        forms = [_ANY] if slot in FREE else names if slot in ("player", "author") else SLOTS[slot]
        forms = ["the three man"] if slot == "role" else forms
        return [[*form.split()] for form in forms]

    def perhaps(chance: float, text: str, following: Node) -> Node:
        return one_of([(chance, before(template(text), following, fillings, 10)), (1 - chance, following)])

    end = perhaps(CLOSED, CLOSER, Node(end=1))
    phrase = one_of((p.weight, before(template(p.template), end, fillings, p.weight)) for p in PHRASES)
    return perhaps(OPENED, OPENER, perhaps(CORRECTED, CORRECTION, phrase))
