"""Finding the roll at either end of a rule's sentence, among numbers that count other things."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from engine.rules.schema import When
from engine.values import FACES, TOTALS
from grammar.phrases.rules.terms import DRINKING, ENDINGS, OPENINGS, WHO
from grammar.phrases.rules.words import COMMA, Match, Words, one_row, trimmed
from grammar.words import ARTICLES, keys, number, plural


def _keys(words: str) -> frozenset[str]:
    return frozenset(keys(words))


_NUMBERS = {number(n) for n in range(1, 13)}
_MANY_ROLLS = {"doubles", *map(plural, TOTALS)}
_HIGH = {number(n) for n in range(7, 13)}
_COUNTED = _keys("drinks sips fingers people players seconds minutes times rolls turns dice die man")
# After a number, these show that it is a roll.
_AFTER_A_ROLL = {COMMA} | _keys(
    "you we everyone it the left right goes makes sends let costs gives gets does reverses skips ends"
)
# After a roll, these narrow it in a way that the engine cannot follow: "a seven twice in a row".
_NARROWING = _keys(
    "in on at of off to for from by with without over under after before during than as and or but then "
    "except unless if when while that which twice times back straight running again first more plus higher "
    "lower rolled thrown followed"
)
_COMING_BEFORE = _keys("except unless not only but or and than even like as is are")
_PROVISOS = _keys("except unless but until instead too as also")
# Beside a number that a die can show, these make it one die's, and these leave it open which is meant.
_OF_A_DIE = one_row("(shows|show|turns|turn|pops|pop) up|appears")
_OF_A_DIE_OR_BOTH = one_row("(comes|come) up|lands|there is|dice show a!")
# The roll is their subject, and without it they would be an order to the roller: "tens don't count".
_OF_THE_ROLL = one_row("(do|does|should|will|can) not|no longer|go")
_A = _keys("a an")
_TEACHER = _keys("i me my")


class Split(NamedTuple):
    """A sentence as its roll, and all its other words."""

    whens: list[When]
    rest: Words
    of_the_thrower: bool  # the rest has no subject of its own: "whoever rolls a nine | sings"
    clear: bool  # it is the roll even if the rest is not understood


def splits(words: Words) -> Iterator[Split]:
    """Each way to take a roll off the start or the end, likeliest first."""
    mentions = sum(word in _TEACHER for word in words)
    for split in chain(_roll_first(words), _roll_last(words)):
        # "If I roll a six, I drink" is about anyone, but "on a six I drink" is about the teacher.
        if not mentions or 0 < sum(word in _TEACHER for word in split.rest) < mentions:
            yield split


def _roll_last(words: Words) -> Iterator[Split]:
    for start in range(1, len(words)):
        for match in ENDINGS.starting(words[start:]) if words[start] not in (*ARTICLES, COMMA) else ():
            before, after = trimmed(words[:start]), words[start + match.length :]
            ends = not (tail := trimmed(after)) or tail[0] in _PROVISOS
            if ends and before and before[-1] not in _COMING_BEFORE:
                said = words[start : start + match.length]
                clear = said[-1] not in _NUMBERS - _HIGH or not ARTICLES.isdisjoint(said)  # "stand on two"
                yield Split(_whens(match, said), before + after, False, clear)


def _roll_first(words: Words) -> Iterator[Split]:
    def has_a_pause(match: Match) -> bool:
        """As "a four, one to the left" would, if it were a four and a one."""
        return any(words[at] == COMMA and words[at + 1] in _NUMBERS for at in range(match.length - 1))

    for match in sorted(OPENINGS.starting(words), key=has_a_pause):
        said, rest = words[: match.length], words[match.length :]
        if not trimmed(rest) or not rest[0].written or _counts(said, rest):
            continue
        clear = _is_clear(said, rest, match.value == "name")
        of_the_thrower = match.value in ("thrower", "newcomer", "dropper")
        yield Split(_whens(match, said), trimmed(rest), of_the_thrower, clear)


def _is_clear(said: Words, rest: Words, by_name: bool) -> bool:
    """Whether an opening is the whole of the roll. `by_name`: no "on" or "if you roll" shows it to be one."""
    if by_name and said[0] in ("one", "two", "three") and said[1:] == ("is",):  # "three is the limit"
        return False
    if said[-1] in ("is", "are", "means"):
        return True
    another_roll = said[-1] == "then" and OPENINGS.starting(rest) and rest[0] in ARTICLES
    another_roll = another_roll or (said[-1] == "and" and rest[0] in _NUMBERS)  # "six and | four together"
    if another_roll or said[-1] == "to" or rest[0] in _NARROWING or "times" in rest[:3]:
        return False
    runs_on = rest[0] != COMMA and said[-1] not in ("and", "then")
    if runs_on and ((by_name and _OF_THE_ROLL.starting(rest)) or _has_words_before_its_subject(rest)):
        return False
    bare = by_name and said[-1] in _NUMBERS and "double" not in said and "and" not in said
    return not bare or rest[0] in _AFTER_A_ROLL


def _has_words_before_its_subject(rest: Words) -> bool:
    """They may say more of the roll, as "deuces" does in "double deuces, you drink"."""

    def starts_a_clause(at: int) -> bool:
        clause = WHO.starting(rest[at:]) and DRINKING.whole(rest[at:])
        drinks = clause and clause.value != "side" and rest[at - 1] not in _COMING_BEFORE
        return bool(drinks) or (rest[at] == COMMA and rest[at + 1] not in _COMING_BEFORE)

    return not WHO.starting(rest) and any(map(starts_a_clause, range(1, len(trimmed(rest)))))


def _counts(said: Words, rest: Words) -> bool:
    """Whether the last number belongs to what follows, as in "on a four two drinks" and "two people"."""
    led = len(said) > 1 and said[-2] in (*ARTICLES, "double")
    return said[-1] in _NUMBERS and rest[0] in _COUNTED and (not led or rest[0] in ("man", "times"))


def begins_a_rule(words: Words, at: int) -> bool:
    """Whether a second rule could begin here, and not just a number of drinks."""
    return words[at - 1] in ("and", COMMA) or words[at] in {"on", *_MANY_ROLLS, *_HIGH}


def mention_a_roll(words: Words) -> bool:
    starts = (words[at:] for at in range(1, len(words)) if words[at - 1] in ("and", COMMA))
    ends = (split for split in splits(words) if split.rest[0] is words[0])
    has_a_number = any(first in _A and second in _NUMBERS for first, second in pairwise(words))
    found = (*ends, *(split for start in starts for split in _roll_first(start)))
    return has_a_number or not _MANY_ROLLS.isdisjoint(words) or any(split.clear for split in found)


def _whens(opening: Match, said: Words) -> list[When]:
    """Empty if the words could mean either of two rolls."""
    if not opening.slots:
        return [When("join" if opening.value == "newcomer" else "off-table")]
    whens = _rolls(roll := opening.slots[-1][1])
    if roll.value == "number" and all((when.total or when.number) in FACES for when in whens):
        if len(whens) > 1 and "or" not in said:  # "sixes and fives" may be one roll
            return []
        ends = [said[at:] for at in range(len(said))]
        if any(map(_OF_A_DIE.starting, ends)):
            whens = [When(face=when.totals[0]) if when.total else when for when in whens]
        elif any(map(_OF_A_DIE_OR_BOTH.starting, ends)) and any(when.total for when in whens):
            return []
    if opening.value == "player":
        return [replace(when, by=opening.all("player")[0]) for when in whens]
    return [replace(when, hat="roller") for when in whens] if opening.value == "hat" else whens


def _rolls(roll: Match) -> list[When]:
    numbers = [match.value for _, match in roll.slots] or [1]  # "ones" has no slot
    first = numbers[0]
    match roll.value:
        case "pair":
            return [When(dice=(first, numbers[1]))]
        case "double":
            return [When(dice=(first, first))]
        case "hard":
            return [When(dice=(first // 2, first // 2))]
        case "easy":
            return [When(total=first, doubles=False)]
        case "doubles":
            return [When(doubles=True)]
        case "total":
            return [When(total=first)]
        case "face":
            return [When(face=first)]
        case "any":
            return [When(number=first)]
        case "number":  # "a three" is any three, as the game's name has it, and no total is one
            return [When(number=n) if n in (1, 3) else When(total=n) for n in numbers]
        case "off-table" | "join" as occasion:
            return [When(occasion)]
    totals = {
        "from": range(first, 13),
        "over": range(first + 1, 13),
        "up to": range(2, first + 1),
        "under": range(2, first),
        "odd": range(3, 13, 2),
        "even": range(2, 13, 2),
    }
    return [When(total=tuple(totals[roll.value]))] if totals[roll.value] else []
