"""The roll is found first, wherever it stands. What is left has to say who does what."""

import re
from functools import lru_cache

from msgspec.structs import replace

from engine.actions import SetTurnLength, Teach
from engine.rules import effects as do
from engine.rules.schema import Lesson, Rule, When
from grammar.phrases.rules.effects import effects_of, named
from grammar.phrases.rules.rolls import AFTER_A_COUNT, around_a_roll
from grammar.phrases.rules.terms import DEEDS, TURNS, VERBS, Term, Word
from grammar.phrases.rules.words import COMMA, Stray, Words, says, terms_of, words_of

LONGEST = 40  # words in a sentence
STRAYS = 4  # unknown words that may be passed over, where the rule will be read back for a yes
# Passing over one of these would change the sense.
_NEVER_STRAY = {"not", "no", "never", "unless", "except", "say", "says", "skip", "skips", "swap", "man", "or"}


def teaching(sentence: str, exactly: bool = False) -> Teach | SetTurnLength | None:
    for turn, text in TURNS.items():
        if says((sentence,), text):
            return SetTurnLength(turn)
    found = lessons(sentence, exactly)
    return Teach(found[0], found[1:]) if found else None


def lessons(sentence: str, exactly: bool = False) -> tuple[Lesson, ...]:
    """The rules in a sentence, if it has a roll and what happens. `exactly` leaves no word unexplained."""
    if len(words := words_of(sentence)) > LONGEST:
        return ()
    if (found := _several(words)) or exactly:
        return found
    return _in_free_words(words) or _one(words, STRAYS)


@lru_cache(maxsize=64)
def _several(words: Words, follows: bool = False) -> tuple[Lesson, ...]:
    """One rule or, as in "seven is left and eleven is right", one after another."""
    for cut in (place for place, word in enumerate(words) if word in ("and", COMMA)):
        if (rest := _several(words[cut + 1 :], follows=True)) and (first := _one(words[:cut], 0, follows)):
            return first + rest
    return _one(words, 0, follows)


def _one(words: Words, strays: int, roll_first: bool = False) -> tuple[Lesson, ...]:
    for whens, before, after in around_a_roll(words):
        lead = terms_of(before)
        if roll_first and (set(lead) - {Word.GLUE} or AFTER_A_COUNT.intersection(after[:1])):
            continue
        terms = [*lead, *terms_of(after)]
        unknown = [term for term in terms if isinstance(term, Stray)]
        race = next((term for term in terms if isinstance(term, do.Race)), None)
        if any(stray.word in _NEVER_STRAY for stray in unknown) or (len(unknown) > strays and not race):
            continue
        known: list[Term] = [term for term in terms if not isinstance(term, Stray) and term is not Word.GLUE]
        if set(known) <= {"roller", Word.AND, Word.TAKE} and (unknown or "roller" in lead):
            continue  # the roller does something, but who knows what
        if (then := [race] if race else effects_of(known, whens[0])) is not None:
            called = "Social" if Word.SOCIAL in known and then else None
            rules = (Rule(when, tuple(dict.fromkeys(then)), called=called) for when in whens)
            return tuple(Lesson(rule, Word.INSTEAD in known) for rule in rules)
    return ()


def _in_free_words(words: Words) -> tuple[Lesson, ...]:
    """A roll, then a name for it, a role, a race or a forfeit of the table's own."""
    for whens, before, after in around_a_roll(words):
        text = " ".join(word for word in after if word != COMMA)
        if set(terms_of(before)) <= {Word.GLUE} and (made := _made_up(text)):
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
    terms = terms_of(words)
    stray = next((term for term in terms if isinstance(term, Stray)), None)
    if stray is None or any(term in VERBS or term in DEEDS for term in terms):
        return None
    unknown = words.index(stray.word)
    whos = named([term for term in terms_of(words[:unknown]) if not isinstance(term, Stray)])
    if not whos or words[unknown] in _NEVER_STRAY:
        return None
    deed = " ".join(words[unknown:])
    return Rule(When(), (do.Forfeit(whos[0], deed if words[unknown].endswith("s") else f"has to {deed}"),))
