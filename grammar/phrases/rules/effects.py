"""What the engine can make of the words beside a roll: all of them, a clause at a time, or nothing."""

from typing import NamedTuple

from engine.rules import effects as do
from engine.rules.schema import When
from grammar.phrases.rules.terms import AMOUNTS, DEEDS, DRINKING, THAT_MANY, UPSHOTS, WHO
from grammar.phrases.rules.words import COMMA, Match, Words, trimmed

_JOINS = ("and", "then", "plus", COMMA)


class Outcome(NamedTuple):
    effects: tuple[do.Effect, ...]
    called: str | None = None
    instead: bool = False


def outcome(words: Words, when: When, after_another: bool = False) -> Outcome | None:
    """`after_another`: the clause before was about another player, whom this one may mean too."""
    if whole := _clause(words, when, after_another):
        return whole
    for cut in (place for place, word in enumerate(words) if word in _JOINS):
        if first := _clause(words[:cut], when, after_another):
            rest = trimmed(words[cut + 1 :])
            rest = rest[1:] if rest and rest[0] in _JOINS else rest
            if WHO.whole(words[:cut]) and DRINKING.whole(rest):  # one list of players, refused above
                continue
            others = any(getattr(effect, "who", "roller") != "roller" for effect in first.effects)
            if second := outcome(rest, when, after_another or (others and not first.called)):
                return _both(first, second)
    return None


def _both(first: Outcome, second: Outcome) -> Outcome | None:
    """Nothing and something cannot both happen, and the same thing twice would be taken for once."""
    effects = first.effects + second.effects
    if Outcome(()) in (first, second) or len(set(effects)) < len(effects):
        return None
    if do.Pass("split-bounce") in effects:
        effects = tuple(effect for effect in effects if effect != do.Pass())
    return Outcome(effects, first.called or second.called, first.instead or second.instead)


def _clause(words: Words, when: When, after_another: bool) -> Outcome | None:
    if upshot := UPSHOTS.whole(words):
        return Outcome((upshot.value,))
    if words[:1] == ("only",) and WHO.starting(words[1:]):
        found = (drinking := DRINKING.whole(words[1:])) and _drinking(drinking, when)
        return found._replace(instead=True) if found else None
    if any(AMOUNTS.starting(words[at:]) for at in range(1, len(words)) if words[at - 1] == COMMA):
        return None  # in "left drinks, ten, right drinks" the ten is the next roll
    drinking = DRINKING.whole(words)
    names_another = drinking and any(who != ("roller",) for who in drinking.all("who"))
    if after_another and not names_another and {"you", "roller"}.isdisjoint(words[:2]):
        return None
    if deed := DEEDS.whole(words):
        return Outcome((deed.value,))
    return drinking and _drinking(drinking, when)


def _drinking(clause: Match, when: When) -> Outcome | None:
    whos: list[do.Who] = [who for group in clause.all("who") for who in group]
    count = next(iter(clause.all("amount")), 1)
    if (count := _that_many(when) if count == THAT_MANY else count) is None:
        return None
    if len(whos) > 1 and {"everyone", "others"}.intersection(whos):  # "everyone but you and the left"
        return None
    match clause.value:
        case "side" if "three-man" in whos:  # "snake eyes is Three Man" may give the hat or a drink
            return None
        case "drink" | "side":
            return Outcome(tuple(do.Drink(who, count) for who in whos or ["roller"]))
        case "finish":
            return Outcome(tuple(do.Finish(who) for who in whos or ["roller"]))
        case "give":
            return Outcome((do.Give(count),))
        case "pick" if when.hat:
            return Outcome((do.MoveHat("chosen"),))
        case "social":
            return Outcome((do.Drink("everyone"),), called="Social")
        case "nothing":
            return Outcome(())
        case "count twice" if when.rolls == {(3, 3)}:  # one more than the three already costs
            return Outcome((do.Drink("three-man"),))
        case "spared" if when.hat and (when.number or when.total) == 3:  # from the Three Man's own drink
            return Outcome((), instead=True)
    return None


def _that_many(when: When) -> do.Amount | None:
    if when.rolls and all(first == second for first, second in when.rolls) and not when.total:
        return "face"
    return "total" if when.total else when.face or when.number
