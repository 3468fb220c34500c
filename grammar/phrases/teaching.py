"""Phrases that teach the referee a rule, or change the rule set. `rules/` reads the rule itself."""

import re
from typing import TypeGuard

from engine import actions as do
from engine.questions import WhatRule
from engine.values import TOTALS
from grammar.commands import Command
from grammar.phrases.phrase import Phrase
from grammar.phrases.rules.sentences import lessons, teaching
from grammar.phrases.slots import SLOTS as COMMON_SLOTS
from grammar.phrases.slots import Filled
from grammar.words import AS_SIPS, keys, number, plural

_ROLLS = ["doubles", *map(number, TOTALS), *map(plural, TOTALS)]
_OWN_AFFAIRS = {"i", "my", "he", "she", "his", "her", "they", "it"}
SLOTS = {
    "set": {"classic": "classic", "hat man": "hatman", "hatman": "hatman", "common": "common"},
    "roll": {roll: roll for roll in _ROLLS},
}


def _enforceable(text: str, said: Filled) -> str:
    """In a game for points, a rule that hands some out is read as the same rule about sips."""
    if not (said.game and said.game.care.points):
        return text
    about_sips = re.sub(r"\w+", lambda word: AS_SIPS.get(word[0].lower(), word[0]), text)
    return about_sips if teaching(about_sips, said.seats, exactly=True) else text


def _house_rule(said: Filled) -> Command | None:
    """Where a rule has been won, words with no roll are that rule."""
    taught = teaching(_enforceable(said["text"], said), said.seats)
    won = said.game and said.game.question == WhatRule()
    return do.MakeRule(said["text"]) if won and is_standing(taught) else taught


def _from_now_on(said: Filled) -> Command | None:
    """These words begin other talk too, which is about the speaker or someone who is not playing."""
    taught = _house_rule(said)
    return None if is_standing(taught) and not _OWN_AFFAIRS.isdisjoint(keys(said["text"])[:1]) else taught


def is_standing(command: Command | None) -> TypeGuard[do.Teach]:
    return isinstance(command, do.Teach) and command.lesson.rule.is_standing


def made_rule(text: str, said: Filled) -> Command:
    """A rule won in play needs no yes, and is enforced if it has a clear roll."""
    is_unwon = said.game and said.game.question != WhatRule()
    taught = teaching(_enforceable(text, said), said.seats) if is_unwon else None
    # "The rule is no swearing" may be a reminder, or the correction of a rule that was just won.
    if taught and (not is_standing(taught) or keys(said.words)[0] == "new"):
        return taught
    found = lessons(_enforceable(text, said), said.seats)
    return do.MakeRule(text, found[0] if len(found) == 1 else None)


def _dropped(said: Filled) -> Command:
    """A rule is known by its option's name, by its roll, or by the words that it was made up in."""
    name = said["roll"] or said["etc"]
    if said.game and (option := COMMON_SLOTS["option"].get(name.lower())) in said.game.options:
        return do.SetOption(option, False)
    return teaching(f"{name} does nothing", exactly=True) or do.DropRule(words=name)


def _no_drink(said: Filled) -> do.NoDrink | None:
    """It is about the last roll's words, or else those of the latest rule to have any."""
    if not (game := said.game):
        return do.NoDrink(())
    rolled = [rule for name, rule in game.rules.rules.items() if game.last and name in game.last.rules]
    rules = [*(lesson.rule for lesson in game.rules.lessons), *rolled]
    return next((do.NoDrink(rule.words) for rule in reversed(rules) if rule.drink_words), None)


# fmt: off
PHRASES = (
    Phrase("Teach a rule", "house rule: seven is left", "[new|another] house rule <text>",
           _house_rule, listed=36),
    Phrase("Teach a rule", "from now on doubles reverse",
           "(from now on|new rule|from here on [out]|going forward) <text>",
           _from_now_on, listed=36),
    Phrase("Teach a rule", "that's not a drink",
           "[no] ([it's|that's|this is] not a! drink|(it|that) isn't a! drink|(it's|that's) no drink)",
           _no_drink),
    Phrase("Teach a rule", "get rid of the nine rule",
           "(<drop>|no more) the (<roll> rule|rule (for|about|on) a <roll>)", _dropped),
    Phrase("Made-up rules", "drop the no pointing rule",
           "<drop> the! (<etc> rule|rule (for|about|on|against) <etc>)", _dropped),
    Phrase("Teach a rule", "switch to hatman",
           "[let's] ((switch|change|go back|go) [the rules] to|play [by|with]|use) the <set> [rules]",
           lambda s: do.SwitchRules(s["set"]), listed=6),
)
# fmt: on
