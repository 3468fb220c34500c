"""Phrases that teach the referee a rule, or change the rule set.

A rule may be put in any of the terms of `rules/terms.py`. The commonest are listed here, for the recogniser.
"""

# ruff: noqa: E501  # tables, which read best with one row to a line

import re
from typing import Any

from engine import actions as do
from engine.questions import WhatRule
from engine.refusals import Reason, Refusal
from engine.values import TOTALS
from grammar.commands import Command, Impossible
from grammar.parsing.phrase import Phrase
from grammar.parsing.rules.sentences import lessons
from grammar.parsing.slots import Filled
from grammar.words import number, plural

_SIDES = "left|right|across|opposite|everyone|everybody|everyone else|previous player|next player|three man"
_DRINKERS = "you|roller|they|everyone|everybody|everyone else|we all|three man|left|right|next player|next person|previous player"
_PLACES = "on your left|on your right|on the left|on the right|to your left|to your right|to the left|to the right|across|across from you|opposite|opposite you|before you|after you"
_DEEDS = (
    "nothing|do nothing|does nothing|nothing happens|nobody drinks|social|reverse|reverses|reverse the direction"
    "|reverses the direction|change direction|changes direction|pass the dice|passes the dice|make a rule|makes a rule"
    "|take the hat|takes the hat|get the hat|gets the hat|become three man|becomes three man|become the three man"
    "|becomes the three man|pick a new three man|picks a new three man|passes the hat|the hat is free|the hat comes off"
    "|thumb master|the thumb master|become thumb master|becomes thumb master|question master|noses|thumbs"
    "|last to touch their nose drinks|roll again|rolls again|go again|miss a turn|misses a turn|skip your next turn"
    "|finish your drink|finishes their drink|down your drink|pick someone to drink|picks someone to drink|count twice"
)
_OTHER_ROLLS = "doubles|a double|any double|snake eyes|boxcars|dice off the table|the dice go off the table|newcomers|new players"

SLOTS: dict[str, dict[str, Any]] = {
    slot: dict.fromkeys(forms.split("|"))
    for slot, forms in {
        "named_roll": "|".join([*map(plural, TOTALS), _OTHER_ROLLS]),
        "side": _SIDES,
        "drinker": _DRINKERS,
        "place": _PLACES,
        "deed": _DEEDS,
        "how_many": "|".join([*map(number, range(1, 7)), "twice", "double", "that many", "the total"]),
        "linked": "is|are|means|mean|goes|go|goes to|go to|to|is now|are now|makes you|make you",
    }.items()
}
SLOTS["set"] = {"classic": "classic", "hat man": "hatman", "hatman": "hatman", "common": "common"}

_LEAD = "(house rule|from now on|new rule|new house rule)"
_ROLL = (
    "(a <number>|<named_roll>|a <face> [and] a <face>|((double|two) <faces>|a total of <number>|any <face>))"
)
_ON = "(on|(if|when|whenever) (you roll|(someone|the three man) rolls)|(whoever rolls|roll))"
_WHO = "(the <drinker>|the (person|player) <place>)"
_DRINKS = "(drinks|drink|(takes|take) a drink) [<how_many> [drinks|sips]]"
_GIVES = "(give|gives) out (<how_many>|a drink) [drinks|sips]"
_WHAT = f"([{_WHO}] ({_DRINKS}|[is|are] <deed>|{_GIVES})|the <side>|a <deed>|the (person|player) <place>)"
_RULE = f"([{_ON}] {_ROLL} [<linked>] {_WHAT} [and (<deed>|a <number> [is] <side>)]|{_WHAT} {_ON} {_ROLL}) [instead]"


def _in_common_words(said: Filled) -> Command | None:
    text = re.sub(r"(?i)^.*?\b(rule( is|'s)?|on)\b\W*", "", said.words)
    won = said.game and said.game.question == WhatRule() and not re.match(r"(?i)(new )?house", said.words)
    return made_rule(text, said) if won else _teach(text)


def _teach(text: str) -> do.Teach | None:
    found = lessons(text)
    return do.Teach(found[0], found[1:]) if found else None


def _house_rule(said: Filled) -> Command | None:
    """Where a rule has been won, it may be any words. Otherwise the table is told what a rule needs."""
    if teach := _teach(said["text"]):
        return teach
    if said.game and said.game.question == WhatRule():
        return do.MakeRule(said["text"])
    return Impossible(do.MakeRule(said["text"]), Refusal(Reason.UNPLAYABLE_RULE))


def made_rule(text: str, said: Filled) -> do.MakeRule | do.Teach:
    """A rule won in play needs no yes, so it is enforced only if every word of it is understood."""
    if said.game and said.game.question != WhatRule() and (teach := _teach(text)):
        return teach
    found = lessons(text, exactly=True)
    return do.MakeRule(text, found[0] if len(found) == 1 else None)


_KIND = "Teach a rule"
_LONG_TURNS = "[you|we] (keep rolling|roll|keep going|roll again) (until|till) (nobody drinks|no one drinks|nothing happens)|a turn lasts until nobody drinks"
_SHORT_TURNS = (
    "[everyone gets|you get|it's] [only] one roll (each|per turn|a turn)|(a turn is|turns are) one roll"
)

# fmt: off
PHRASES = (
    Phrase(_KIND, "house rule: keep rolling until nobody drinks", f"{_LEAD} ({_LONG_TURNS})", lambda _: do.SetTurnLength("until-dry"), weight=0.3),
    Phrase(_KIND, "house rule: one roll each", f"{_LEAD} ({_SHORT_TURNS})", lambda _: do.SetTurnLength("one-roll"), weight=0.3),
    Phrase(_KIND, "house rule: seven is left", f"({_LEAD}|the rule is) {_RULE}", _in_common_words, weight=4),
    Phrase(_KIND, "house rule: eights are called dog", "[new|another] house rule <text>", _house_rule, weight=0.05),
    Phrase(_KIND, "from now on a five means you sing", "(from now on|from here on [out]|going forward|new rule) <text>", lambda s: _teach(s["text"]), weight=0.05),
    Phrase(_KIND, "switch to hatman", "[let's] ((switch|change|go back|go) [the rules] to|play [by|with]|use) the <set> [rules]",
           lambda s: do.SwitchRules(s["set"])),
)
# fmt: on
