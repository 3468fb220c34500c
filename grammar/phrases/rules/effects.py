"""What a rule's terms say happens, a clause at a time."""

from itertools import groupby
from typing import cast

from engine.rules import effects as do
from engine.rules.schema import When
from grammar.phrases.rules.terms import AMOUNTS, DEEDS, THINGS, VERBS, WHO, Term, Word

_SEVERAL: dict[Term, list[do.Who]] = {Word.SOCIAL: ["everyone"], Word.NEIGHBOURS: ["left", "right"]}


def named(terms: list[Term]) -> list[do.Who]:
    return [who for term in terms if term in WHO for who in _SEVERAL.get(term, [cast(do.Who, term)])]


def effects_of(terms: list[Term], when: When) -> list[do.Effect] | None:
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
    whos = named(terms)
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
