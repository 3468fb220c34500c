"""Every word of a rule is used or kept, so no sentence ever becomes some other rule."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.actions import SetTurnLength, Teach
from engine.game import Seat
from engine.rules import effects as do
from engine.rules.file import faults
from engine.rules.schema import Lesson, Rule, When
from grammar.phrases.rules.effects import Outcome, outcome
from grammar.phrases.rules.kept import in_own_words
from grammar.phrases.rules.rolls import begins_a_rule, mention_a_roll, splits
from grammar.phrases.rules.terms import AS_WELL, INSTEAD, LEAD_IN, NOT_THE_OLD, ONLY_BY_THE_HAT, TAIL, TURNS
from grammar.phrases.rules.words import COMMA, Table, Word, Words, as_written, trimmed, words_of
from grammar.words import ARTICLES, keys

Lessons = tuple[Lesson, ...]

# Words with one of these make an exception to the old rule, which therefore has to stay.
_EXCEPTIONS = set(keys("not never unless except if only when"))
_THIRD_PERSONS = set(keys("someone somebody anyone anybody whoever player person roller man dice doubles"))
_YOU = (Word("you", ""),)


def teaching(
    sentence: str, seats: Sequence[Seat] = (), exactly: bool = False
) -> Teach | SetTurnLength | None:
    """With no clear roll it is a standing rule. `exactly` allows only what the engine can enforce."""
    if turn := TURNS.whole(_bare(words_of(sentence))):
        return SetTurnLength(turn.value)
    if found := lessons(sentence, seats, exactly):
        return Teach(found[0], found[1:])
    text = as_written(words_of(sentence))
    return Teach(Lesson(Rule(When("always"), (do.Say(text),)))) if text and not exactly else None


def lessons(sentence: str, seats: Sequence[Seat] = (), exactly: bool = False) -> Lessons:
    """The rules in a sentence, if it has a clear roll."""
    if len(sentence) > do.MAX_TEXT:
        return ()
    words = _bare(words_of(sentence, seats))
    found = _several(words, _enforced) or _several(_bare(words_of(sentence)), _enforced)  # Will may be a verb
    return found if found or exactly else _several(words, lambda part: _enforced(part) or _kept(part))


def _bare(words: Words) -> Words:
    """Without the "okay, so" before a rule and the "from now on" after it."""
    words = trimmed(words)
    if words[:1] == ("right",) and words[1:2] in ((COMMA,), ("if",), ("when",), ("so",)):  # not the side
        return _bare(words[1:])
    if lead_in := LEAD_IN.starting(words):
        return _bare(words[lead_in[0].length :])
    tail = next((at for at in range(2, len(words)) if TAIL.whole(words[at:])), None)
    return _bare(words[:tail]) if tail else words


def _several(words: Words, one: Callable[[Words], Lessons]) -> Lessons:
    """One rule or, as in "seven is left and eleven is right", one after another."""
    if whole := one(words):
        return whole
    for cut in (at for at in range(2, len(words) - 1) if begins_a_rule(words, at)):
        first = trimmed(words[: cut - 1] if words[cut - 1] == "and" else words[:cut])
        if (found := one(first)) and (rest := _several(trimmed(words[cut:]), one)):
            return found + rest
    return ()


def _enforced(words: Words) -> Lessons:
    if words.count("they") == 1 and _THIRD_PERSONS.isdisjoint(words):  # who may be anyone
        return ()
    words, instead = _without(words, INSTEAD)
    words, adds = _without(words, AS_WELL)
    words, by_the_hat = _without(words, ONLY_BY_THE_HAT, at_the_end=True)
    for split in splits(words) if not (instead and adds) else ():
        whens = [replace(when, hat="roller") if by_the_hat else when for when in split.whens]
        rest, not_the_old = _without(split.rest, NOT_THE_OLD, at_the_end=True)
        found = tuple(
            Lesson(_understood(when, each), instead or each.instead, adds=adds)
            for when in whens
            if (each := outcome(_YOU * split.of_the_thrower + rest, when))
        )
        if not_the_old and any(do.Drink("everyone") in lesson.rule.then for lesson in found):
            continue  # "everyone drinks, not the roller" is an exception, and no word on the old rule
        if len(found) == len(whens) > 0 and _are_playable(found):
            return found
    return ()


def _understood(when: When, found: Outcome) -> Rule:
    """Any words that it has are the referee's own, and known to be no drink."""
    rule = Rule(when, found.effects, called=found.called)
    return replace(rule, drink=False) if rule.words else rule


def _kept(words: Words) -> Lessons:
    split = next((split for split in splits(words) if split.clear), None)
    if not split or split.rest[-1] in ARTICLES or mention_a_roll(split.rest):
        return ()
    rule = in_own_words(split.rest, split.of_the_thrower)
    instead = "instead" in split.rest
    provisos = split.rest[1:] if split.rest[0] == "only" else split.rest  # "only the girls drink" is none
    adds = not instead and (_without(split.rest, AS_WELL)[1] or not _EXCEPTIONS.isdisjoint(provisos))
    found = tuple(Lesson(replace(rule, when=when), instead, adds=adds) for when in split.whens)
    return found if _are_playable(found) else ()


def _are_playable(found: Lessons) -> bool:
    return not any(fault for lesson in found for fault in faults(lesson.rule))


def _without(words: Words, table: Table, at_the_end: bool = False) -> tuple[Words, bool]:
    """The words without the table's phrase, and whether they had it."""
    for at in range(len(words)):
        for match in table.starting(words[at:]):
            if not (at_the_end and trimmed(words[at + match.length :])):
                return trimmed(words[:at] + words[at + match.length :]), True
    return words, False
