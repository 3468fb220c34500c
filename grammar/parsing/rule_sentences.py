"""From a sentence such as "sevens go left" to the rule that it means.

The roll is found first, wherever it stands. What is left is read as clauses, each of who does what.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple, cast

from msgspec.structs import replace

from engine.rules import effects as do
from engine.rules.schema import Lesson, Rule, When
from engine.values import FACES, TOTALS
from grammar.parsing.rule_terms import (
    AMOUNTS,
    DEEDS,
    OTHERS,
    ROLLS,
    THINGS,
    THROWN,
    THROWN_BY_THE_HAT,
    VERBS,
    WHO,
    Term,
    Word,
)
from grammar.parsing.template import Either, Slot, Template, template
from grammar.words import ARTICLES, keys, number, plural, spelling

Words = tuple[str, ...]

LONGEST = 40  # words in a sentence
LONGEST_TERM = 10
STRAYS = 4  # unknown words that may be passed over, where the rule will be read back for a yes

SLOTS = {
    "face": {number(n): n for n in FACES},
    "faces": {plural(n): n for n in FACES},
    "total": {number(n): n for n in TOTALS},
    "totals": {plural(n): n for n in TOTALS},
    "nickname": {"snake eyes": 1, "snake eye": 1, "boxcars": 6, "box cars": 6},
}
_NUMBERS = {form.split()[0]: n for forms in SLOTS.values() for form, n in forms.items()}
_COUNTS = {number(n): n for n in range(1, 13)}
_MEANS: dict[Term, list[do.Who]] = {Word.SOCIAL: ["everyone"], Word.NEIGHBOURS: ["left", "right"]}
_TERMS = DEEDS | OTHERS | WHO | VERBS | THINGS | AMOUNTS
_BEFORE_A_ROLL = {"a", "an", "on", "for", "is", "every", "roll", "rolls", "rolling", "throw", "throws"}
_AFTER_A_COUNT = {"drinks", "sips", "drink", "times", "each"}
_NEVER_STRAY = {
    "not",
    "no",
    "never",
    "unless",
    "except",
    "say",
    "says",
    "skip",
    "skips",
    "swap",
    "swaps",
    "man",
    "or",
}
_COMMA = "="  # `spelling` keeps this sign, and no rule has a use for it
_LINKS = {"is", "means", "goes", _COMMA}
_TELLING = VERBS.keys() | {Word.TAKE}


class Stray(NamedTuple):
    """A word that is in no term."""

    word: str


def lessons(sentence: str, exactly: bool = False) -> tuple[Lesson, ...]:
    """The rules in a sentence, if it has a roll and what happens. `exactly` leaves no word unexplained."""
    if len(words := _words(sentence)) > LONGEST:
        return ()
    if (found := _several(words)) or exactly:
        return found
    return _in_free_words(words) or _one(words, STRAYS)


def _words(sentence: str) -> Words:
    text = re.sub(r"\b(1[3-6]|[2-6][1-6])\b", lambda dice: " ".join(dice[0]), sentence.replace("=", " is "))
    text = re.sub(r"(?i)\b(?:instead of|rather than|(?<=, )not)\b[^,;]*", " instead ", text)
    text = re.sub(r"(?i)\buntil\b.*", "", text)  # a role or a free hat lasts that long anyway
    text = re.sub(
        r"(?i)^\W*(?:okay\W+)?right(?:,| (?=if |when |so ))|, (?:all )?right\?", "", text
    )  # no side
    words: list[str] = []
    for word in spelling(re.sub(r"[,;:.!]| - ", f" {_COMMA} ", text)):
        if digits := re.fullmatch(r"(\d\d?)('?s)?", word):
            word = (plural if digits[2] else number)(int(digits[1]))
        words += keys(word) if "'" in word else [word]
    return tuple(words)


@lru_cache(maxsize=64)
def _several(words: Words, follows: bool = False) -> tuple[Lesson, ...]:
    """One rule or, as in "seven is left and eleven is right", one after another."""
    for cut in (place for place, word in enumerate(words) if word in ("and", _COMMA)):
        if (rest := _several(words[cut + 1 :], follows=True)) and (first := _one(words[:cut], 0, follows)):
            return first + rest
    return _one(words, 0, follows)


def _one(words: Words, strays: int, roll_first: bool = False) -> tuple[Lesson, ...]:
    for whens, before, after in _around_a_roll(words):
        lead = _terms(before)
        if roll_first and (set(lead) - {Word.GLUE} or _AFTER_A_COUNT.intersection(after[:1])):
            continue
        terms = [*lead, *_terms(after)]
        unknown = [term for term in terms if isinstance(term, Stray)]
        race = next((term for term in terms if isinstance(term, do.Race)), None)
        if any(stray.word in _NEVER_STRAY for stray in unknown) or (len(unknown) > strays and not race):
            continue
        known: list[Term] = [term for term in terms if not isinstance(term, Stray) and term is not Word.GLUE]
        if set(known) <= {"roller", Word.AND, Word.TAKE} and (unknown or "roller" in lead):
            continue  # the roller does something, but who knows what
        if (then := [race] if race else _effects(known, whens[0])) is not None:
            called = "Social" if Word.SOCIAL in known and then else None
            rules = (Rule(when, tuple(dict.fromkeys(then)), called=called) for when in whens)
            return tuple(Lesson(rule, Word.INSTEAD in known) for rule in rules)
    return ()


def _around_a_roll(words: Words) -> Iterator[tuple[list[When], Words, Words]]:
    """Each stretch of words that could be the roll, likeliest first, with the words on either side."""
    edges = [place for place, word in enumerate(words) if word not in ARTICLES]
    spans = [(first, last + 1) for first in edges for last in edges if 0 <= last - first < LONGEST_TERM]

    def doubt(span: tuple[int, int]) -> tuple[bool, int, bool]:
        start, stop = span
        led = not _BEFORE_A_ROLL.isdisjoint([*words[start - 1 : start], *words[start : stop - 1]])
        return not led and not _AFTER_A_COUNT.isdisjoint(words[stop : stop + 1]), start - stop, not led

    for start, stop in sorted(spans, key=doubt):
        if (whens := _thrown(words[start:stop])) and not _counts_something(words, start, stop - 1):
            yield whens, words[:start], words[stop:]


def _counts_something(words: Words, first: int, last: int) -> bool:
    """As the number does in "everyone drinks two", "one drink at a time" and "roll one die"."""
    before, word, after = words[:last], words[last], words[last + 1 : last + 2]
    if word not in (*_COUNTS, "double"):
        return False
    if after in (("die",), ("dice",)):
        return True
    if first < last or not _BEFORE_A_ROLL.isdisjoint(before[-1:]) or not _LINKS.isdisjoint(after):
        return False
    return word in ("one", "two", "double") or any(term in _TELLING for term in _terms(before))


def _thrown(words: Words) -> list[When]:
    """The rolls that these words name, with or without who throws them."""
    for cut in range(len(words)):
        if not cut or _says(words[:cut], THROWN):
            if whens := _rolls(words[cut:]):
                return whens
        elif _says(words[:cut], THROWN_BY_THE_HAT) and (whens := _rolls(words[cut:])):
            return [replace(when, hat="roller") for when in whens]
    return []


def _rolls(words: Words) -> list[When]:
    numbers = [_NUMBERS[word] for word in words if word in _NUMBERS]
    match next((kind for kind, text in ROLLS.items() if _says(words, text)), None):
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


def _terms(words: Words) -> list[Term | Stray]:
    """From left to right, each as long as it can be."""
    words, found = tuple(word for word in words if word not in ARTICLES), list[Term | Stray]()
    while words:
        lengths = range(min(len(words), LONGEST_TERM), 0, -1)
        length = next((length for length in lengths if _term(words[:length])), 1)
        found.append(_term(words[:length]) or Stray(words[0]))
        words = words[length:]
    return found


@lru_cache(maxsize=4096)
def _term(words: Words) -> Term | None:
    if words == (_COMMA,):
        return Word.AND
    return next((term for term, text in _TERMS.items() if _says(words, text)), _COUNTS.get(" ".join(words)))


def _says(words: Words, text: str) -> bool:
    return bool(_pattern(text).fullmatch(_spaced(" ".join(words))))


def _spaced(text: str) -> str:
    return "".join(f"{key} " for key in keys(text) if key not in ARTICLES)


@cache
def _pattern(text: str) -> re.Pattern[str]:
    def source(parts: Template) -> str:
        return "".join(map(piece, parts))

    def piece(part: str | Slot | Either) -> str:
        if isinstance(part, Slot):
            return f"(?:{'|'.join(SLOTS[part.name])}) "
        if isinstance(part, Either):
            return f"(?:{'|'.join(map(source, part.options))})"
        return _spaced(part)

    return re.compile(source(template(text)))


def _effects(terms: list[Term], when: When) -> list[do.Effect] | None:
    """None if the terms make no sense, or say nothing at all."""
    clauses: list[list[Term]] = []
    for _, group in groupby(terms, lambda term: term is Word.AND):
        part: list[Term] = [term for term in group if term not in (Word.AND, Word.INSTEAD)]
        if clauses and _one_clause(clauses[-1], part):
            clauses[-1] += part
        elif part:
            clauses.append(part)
    effects: list[do.Effect] = []
    for clause in clauses:
        if (more := _clause(clause, when)) is None:
            return None
        effects += more
    if Word.BOUNCES in terms:
        effects = [do.Pass("split-bounce"), *(effect for effect in effects if effect != do.Pass())]
    return effects if clauses or Word.INSTEAD in terms else None


def _one_clause(first: list[Term], second: list[Term]) -> bool:
    """As are "left and right drink" and "pick someone, they drink", but not "drink and take the hat"."""
    acts = VERBS.keys() | THINGS.keys()
    return DEEDS.keys().isdisjoint(first + second) and (
        (acts - {Word.PICK}).isdisjoint(first) or acts.isdisjoint(second)
    )


def _clause(terms: list[Term], when: When) -> list[do.Effect] | None:
    if Word.NOTHING in terms:
        return []
    if Word.COUNTS_TWICE in terms:  # one more than the three already costs
        return [do.Drink("three-man")] if when.rolls == {(3, 3)} else None
    if handed := _handed_over(terms, when):
        return [handed]
    counts = [cast(do.Amount, term) for term in terms if isinstance(term, int) or term in AMOUNTS]
    whos = [who for term in terms for who in _MEANS.get(term, [cast(do.Who, term)] if term in WHO else [])]
    deeds = [term for term in terms if isinstance(term, do.Effect)]
    gives, drinks = Word.GIVE in terms or Word.PICK in terms, Word.DRINK in terms
    if Word.HAT in terms and (drinks or counts):
        whos = ["three-man"]
    elif Word.HAT in terms:
        deeds.append(do.MoveHat())
    if gives or not drinks or "roller" in whos[1:]:
        whos = [who for who in whos if who != "roller"]  # as in "you give" and "the player before you"
    whos = [who for who in whos if who != "everyone" or "others" not in whos]  # "all drink, except you"
    count = counts[0] if counts else 1
    if Word.FINISH in terms:
        return [*(do.Finish(who) for who in whos or ["roller"]), *deeds]
    if deeds and not drinks:  # only the roller does these, though "we" may change direction
        return None if counts or set(whos) - {"everyone"} else deeds
    if len(counts) > 1:
        return None
    if gives and not whos:
        return [do.Give(count), *deeds]
    if drinks or whos or (counts and Word.TAKE in terms) or "roller" in terms:
        return [*(do.Drink(who, count) for who in whos or ["roller"]), *deeds]
    return [] if Word.BOUNCES in terms else None


def _handed_over(terms: list[Term], when: When) -> do.Effect | None:
    """The dice or the hat, if that is what the roller gives or picks someone for."""
    said = set(terms)
    if said.isdisjoint({Word.GIVE, Word.PICK}) or Word.DRINK in said:
        return None
    alone = said <= {Word.GIVE, Word.PICK, "roller"}
    if said & {Word.HAT, do.MoveHat()} or {Word.PICK, "three-man"} <= said or (alone and when.hat):
        return do.MoveHat("chosen")
    return do.Pass() if Word.DICE in said or (alone and when.doubles and Word.GIVE in said) else None


def _in_free_words(words: Words) -> tuple[Lesson, ...]:
    """A roll, then a name for it, a role, a race or a forfeit of the table's own."""
    for whens, before, after in _around_a_roll(words):
        if set(_terms(before)) <= {Word.GLUE} and (
            made := _made_up(" ".join(after).replace(f" {_COMMA}", ",").strip(f"{_COMMA}, "))
        ):
            return tuple(Lesson(replace(made, when=when)) for when in whens)
    return ()


def _made_up(text: str) -> Rule | None:
    if name := re.fullmatch(r"(?:is|are) (?:now )?(?:called|named|known as) (?:an? )?(.+)", text):
        return Rule(When(), (), called=name[1].capitalize())
    if role := re.search(r"\b(\w+ (?:master|queen|king))$", text):
        return Rule(When(), (do.TakeRole(role[1].title()),))
    if race := re.search(r"\blast (?:one |person |player )?to (.+?) (?:has to )?drinks?$", text):
        return Rule(When(), (do.Race(race[1]),))
    words = tuple(text.split())
    terms = _terms(words)
    stray = next((term for term in terms if isinstance(term, Stray)), None)
    if stray is None or any(term in VERBS or term in DEEDS for term in terms):
        return None
    unknown = words.index(stray.word)
    whos = [cast(do.Who, term) for term in _terms(words[:unknown]) if term in WHO and term not in _MEANS]
    if not whos or words[unknown] in _NEVER_STRAY:
        return None
    deed = " ".join(words[unknown:])
    return Rule(When(), (do.Forfeit(whos[0], deed if words[unknown].endswith("s") else f"has to {deed}"),))
