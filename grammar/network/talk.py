"""All that a recogniser may hear at a table, as one weighted network: calls, asides and chatter, in a loop.

    chatter ─▶ (asides) ─▶ a call ─▶ (asides) ─▶ chatter, or another call

The chances decide only what the search keeps. What is believed is fitted afterwards.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from math import inf
from typing import NamedTuple

from grammar.network.nodes import Fork, Node, before, forks, one_of
from grammar.phrases.asides import ASIDES, Role
from grammar.phrases.catalogue import PHRASES, SLOTS
from grammar.phrases.slots import FREE
from grammar.phrases.template import Either, Slot, Template, template
from grammar.words import HOMOPHONES, keys, number

# From a place, to a place or to the end, the word said (or none), the word reported, and its chance.
Arc = tuple[int, int | None, str, str, float]

OTHER, NUMBER = "[unk]", "[number]"  # reported for the words of chatter
NEUTRAL = "[um]"
# An aside is reported by one word of its kind, so that a few transcripts cover all that might be meant.
LABELS = {
    Role.FILLER: NEUTRAL,
    Role.HARMLESS: NEUTRAL,
    Role.WISH: "[need]",
    Role.UNREAL: "[if]",
    Role.NEGATION: "[not]",
    Role.COUNTING: "[minutes]",
}
ADDRESSES = ("ref", "referee")

# The odds, beside those of a call that comes alone, of each kind of aside before one and after one.
BEFORE = {
    Role.FILLER: 0.15,
    Role.HARMLESS: 0.3,
    Role.REPAIR: 0.03,
    Role.SECOND_THOUGHT: 0.15,
    Role.WISH: 0.3,
    Role.UNREAL: 0.2,
    Role.NEGATION: 0.1,
}
AFTER = {Role.FILLER: 0.05, Role.HARMLESS: 0.6, Role.UNREAL: 0.01, Role.COUNTING: 0.05}
ADDRESSED, SLIPPED, NARRATED = 0.05, 0.06, 0.06  # "ref", "oops", "I wanted"
FLATNESS = 0.5  # the power by which an aside's odds fall with its place in its list
# The odds of...
CHATTER, SOUNDS_ALIKE = 0.25, 0.05  # ...no call at all,
RESUMED = 0.3  # a call after chatter,
TALKED_OVER, SECOND_CALL = 0.1, 0.04  # chatter or another call after a call,
NEWCOMER = 0.001  # and a word of chatter being the name that starts a phrase.
# The chance that, at each word of a phrase, the speaker...
BREAKS_OFF, HESITATES, STRAYS, COUNTS_ON = 0.03, 0.001, 0.01, 0.03
SWEARS, MISHEARD = 0.003, 0.1  # ...swears before a die, or says the word as below.
ENDS = 0.3  # the least chance of stopping where a phrase may end
FAVOURED = 1.5  # a word of a phrase or an aside is at least so many times as likely as it is in chatter
STAND_INS = 500  # of the commonest words, for a name that the network lacks
RAREST_PHRASE = 0.005  # by its weight

# What noise, an accent or a headset leaves of the commonest words.
_MISHEARD = {
    "one": ("ones",),
    "two": ("twos",),
    "three": ("threes", "tree", "free"),
    "four": ("fours", "faux"),
    "five": ("fives", "i've"),
    "six": ("sick", "ick", "ex", "hick"),
    "rolled": ("road", "old"),
    "boxcars": ("boxcar",),
    "cars": ("car", "cause"),
}
_SHORT_OOPS = "obs|ups|ops"  # the model knows "oops" only with the vowel of "soup"
_SWEARING = ("fucking", "bloody", "freaking", "damn", "goddamn", "flipping", "frigging", "stupid")
# Everyday words that would lose to a roll on their odds alone.
_SOUND_ALIKES = (
    "<face> or <face>|one (sec|second)|two (secs|seconds)|high five|<face> (more|of)|(nice|which|this|no) one"
    "|<face> oh <face>|(me|you) too|start the game"
)
# The parser ignores a call after any unknown word. These are the likeliest, which need a way to win.
_NARRATION = (
    "(i|you|he|she|we|they) (wanted|needed|had|(can|could|might|will|would|should) (get|roll|use|have))"
    "|you (get|roll)|i (hate|love|like)"
)
_ANY = "<any>"
_FACES = tuple(SLOTS["face"])
_DIGITS = (*_FACES, "oh", "seven", "eight", "nine")
_NUMBERS = (*_DIGITS, *map(number, (0, *range(10, 20), *range(20, 100, 10))), "hundred")
# Talk at a dice table has these far more often than other talk does.
_TABLE_WORDS = "bathroom dice double drinks hat pass roll rolled rule score table turn whose"
_TABLE_WORD = 0.005

# Places. A call is due once _OPENED, and a word of chatter once _CHATTER_DUE.
_START, _OPENED, _CALLED, _CHATTER_DUE, _TALKING, _COUNTING, _DIGIT, _FIRST_FREE = range(8)


class _Detour(NamedTuple):
    start: int
    end: int
    odds: float
    templates: list[str]
    label: str | None  # to report in place of each word


def network(names: Sequence[str]) -> Iterator[Arc]:
    """Every phrase of every topic, from place 0."""

    @cache
    def fillings(slot: str) -> list[Template]:
        forms = [_ANY] if slot in FREE else names if slot in ("player", "author") else SLOTS[slot]
        forms = ["the three man"] if slot == "role" else forms
        ranked = slot == "rest"  # "all" is far commoner than "the remainder"
        return [template("|".join(forms))] if ranked else [[*form.split()] for form in forms]

    end, words = Node(end=1), _word_chances(names)
    heard = [phrase for phrase in PHRASES if phrase.weight >= RAREST_PHRASE]
    starts = (
        before(template(p.template), end, fillings, inf if p.heard_in_full else p.weight) for p in heard
    )
    calls = [*forks(one_of(zip((phrase.weight for phrase in heard), starts, strict=True)))]
    yield from _calls(calls, _FIRST_FREE, words)
    yield from _chatter(words, calls)
    first = _FIRST_FREE + len(calls)
    for detour in _detours():
        forms = [form for text in detour.templates for form in enumerate(_alternatives(text), 1)]
        places = [*forks(one_of((rank**-FLATNESS, before(form, end, fillings, 10)) for rank, form in forms))]
        yield from _detour(detour, places, first, words, names)
        first += len(places)
    yield _START, None, "", "", 1
    yield _START, _OPENED, "", "", 1
    yield _START, _CHATTER_DUE, "", "", CHATTER
    yield _OPENED, _FIRST_FREE, "", "", 1
    yield _CALLED, None, "", "", 1
    yield _CALLED, _CHATTER_DUE, "", "", TALKED_OVER
    yield _CALLED, _OPENED, "", "", SECOND_CALL
    yield _TALKING, None, "", "", 0.5
    yield _TALKING, _CHATTER_DUE, "", "", 1
    yield _TALKING, _OPENED, "", "", RESUMED


def _detours() -> Iterator[_Detour]:
    for place, roles in ((_OPENED, BEFORE), (_CALLED, AFTER)):
        for role, odds in roles.items():
            templates = [aside.template for aside in ASIDES if aside.role is role]
            yield _Detour(place, place, odds, templates, LABELS.get(role))
    yield _Detour(_OPENED, _OPENED, ADDRESSED, [f"[okay|hey] ({'|'.join(ADDRESSES)})"], None)
    yield _Detour(_OPENED, _OPENED, SLIPPED, ["oops|no no [no]|my bad|sorry|no wait"], None)
    yield _Detour(_OPENED, _OPENED, SLIPPED / 3, [_SHORT_OOPS], "oops")
    yield _Detour(_OPENED, _OPENED, NARRATED, [_NARRATION], LABELS[Role.UNREAL])
    yield _Detour(_OPENED, _TALKING, SOUNDS_ALIKE, [_SOUND_ALIKES], OTHER)


def _detour(
    detour: _Detour, places: list[Fork], first: int, words: dict[str, float], names: Sequence[str]
) -> Iterator[Arc]:
    named = " ".join(names).split() if detour.start == _OPENED else ()  # and may be who rolled

    def arc(here: int, word: str, chance: float, there: int) -> Arc:
        return here, first + there, word, word if word in named else detour.label or word, chance

    for word, chance, there in places[0].ways:
        # A word that is an aside by itself is reported as one, and not as chatter, unless it may be more of
        # the call: a number, an "eight" that sounds like "a", or the "and" before a second name.
        if not places[there].end:
            yield arc(detour.start, word, detour.odds * chance, there)
        elif word not in HOMOPHONES and (word not in (*_DIGITS, "a", "and") or detour.start == _OPENED):
            yield arc(detour.start, word, max(detour.odds * chance, FAVOURED * words.get(word, 0)), there)
    for here, place in enumerate(places[1:], first + 1):
        yield from (arc(here, *way) for way in place.ways)
        if place.end:
            yield here, detour.end, "", "", place.end


def _calls(places: list[Fork], first: int, words: dict[str, float]) -> Iterator[Arc]:
    """At each word there is a way out into chatter."""
    for here, place in enumerate(places, first):
        expected = {word if word == _ANY else _sound(word) for word, _, _ in place.ways}
        for word, chance, there in place.ways:
            if word == _ANY:
                yield from _any_words(here, first + there, chance, here == first, bool(places[there].end))
                continue
            # Or a rare wording would always lose to chatter in the very same words.
            chance = max(chance, FAVOURED * words.get(word, 0) * (here > first or not places[there].end))
            for said in (
                word,
                *(misheard for misheard in _MISHEARD.get(word, ()) if misheard not in expected),
            ):
                yield here, first + there, said, word, chance if said == word else chance * MISHEARD
        if here == first:
            continue
        if place.end:
            yield here, _CALLED, "", "", max(place.end, ENDS)
        else:
            yield here, _CHATTER_DUE, "", "", STRAYS
            yield here, None, "", "", BREAKS_OFF
            yield from ((here, here, filler, "uh", HESITATES) for filler in ("uh", "um"))
            if "six" in expected or "sixes" in expected:
                yield from ((here, here, word, word, SWEARS) for word in _SWEARING)
        if expected.isdisjoint(_DIGITS):
            yield here, _DIGIT, "", "", COUNTS_ON
        else:
            yield from (
                (here, _COUNTING, digit, _label(digit), COUNTS_ON)
                for digit in _DIGITS
                if digit not in expected
            )


def _any_words(here: int, there: int, chance: float, opens: bool, closes: bool) -> Iterator[Arc]:
    """At either end of a phrase they are chatter. Within one, a few words stand in for a name."""
    if opens:
        yield _TALKING, there, "", "", NEWCOMER
    elif closes:
        yield here, _TALKING, "", "", chance
    else:
        for word in common_words()[:STAND_INS]:
            yield from ((place, there, word, OTHER, chance / STAND_INS) for place in (here, there))


def _word_chances(names: Sequence[str]) -> dict[str, float]:
    # Flatter than Zipf's law, because rare words also stand in for all those that are not listed.
    chances = {word: 0.077 / (rank + 3) ** 0.75 for rank, word in enumerate(common_words())}
    for word in " ".join([*names, _TABLE_WORDS, OTHER]).split():
        chances[word] = max(chances.get(word, 0), _TABLE_WORD)
    return chances


def _chatter(chances: dict[str, float], calls: list[Fork]) -> Iterator[Arc]:
    # Chatter that starts with one of these would be a rival to the very same words: "two for", "yes".
    taken = {*_FACES, *(word for word, _, there in calls[0].ways if calls[there].end)}
    for word, chance in chances.items():
        if word not in _NUMBERS:
            yield _TALKING if _sound(word) in taken else _CHATTER_DUE, _TALKING, word, _label(word), chance
    for word in _NUMBERS:  # few faces, or every bare roll would have a rival in the very same words
        chance = 0.08 if word in _DIGITS and word not in _FACES else 0.03
        yield _COUNTING, _COUNTING, word, _label(word), chance
        yield _TALKING if word in _FACES else _CHATTER_DUE, _COUNTING, word, _label(word), chance / 3
    yield from ((_DIGIT, _COUNTING, digit, _label(digit), 1) for digit in _DIGITS)
    yield _COUNTING, _TALKING, "", "", 0.5


def _label(word: str) -> str:
    """Of a word of chatter. One that sounds like a face keeps its name, or "to six" would rival "two six"."""
    return word if _sound(word) in _FACES else NUMBER if word in _NUMBERS else OTHER


def _alternatives(text: str) -> list[Template]:
    (whole,) = template(text)
    assert isinstance(whole, Either)
    # "Two to Tom" counts something else only when nothing is to be given, which the parser knows.
    return [form for form in whole.options if not (Slot("face") in form and Slot("player") in form)]


@cache
def _sound(word: str) -> str:
    key = keys(word)[0]
    return HOMOPHONES.get(key, (key,))[0]


@cache
def common_words() -> list[str]:
    """The words of ordinary talk, commonest first."""
    return files(__package__).joinpath("common_words.txt").read_text().split()
