"""Phrases that teach the referee a rule, or change the rule set. `rules/` reads the rule itself."""

from engine import actions as do
from engine.questions import WhatRule
from engine.refusals import Reason, Refusal
from grammar.commands import Command, Impossible
from grammar.parsing.phrase import Phrase
from grammar.parsing.rules.sentences import lessons, teaching
from grammar.parsing.slots import Filled

SLOTS = {"set": {"classic": "classic", "hat man": "hatman", "hatman": "hatman", "common": "common"}}
NO_RULE = Impossible(do.MakeRule(""), Refusal(Reason.UNPLAYABLE_RULE))


def _house_rule(said: Filled) -> Command:
    """Where a rule has been won, it may be any words. Otherwise the table is told what a rule needs."""
    won = said.game and said.game.question == WhatRule()
    return teaching(said["text"]) or (do.MakeRule(said["text"]) if won else NO_RULE)


def made_rule(text: str, said: Filled) -> Command:
    """A rule won in play needs no yes, so it is enforced only if every word of it is understood."""
    if said.game and said.game.question != WhatRule() and (action := teaching(text)):
        return action
    found = lessons(text, exactly=True)
    return do.MakeRule(text, found[0] if len(found) == 1 else None)


# fmt: off
PHRASES = (
    Phrase("Teach a rule", "house rule: seven is left", "[new|another] house rule <text>",
           _house_rule, weight=6),
    Phrase("Teach a rule", "from now on doubles reverse",
           "(from now on|new rule|from here on [out]|going forward) <text>",
           lambda s: teaching(s["text"]), weight=6),
    Phrase("Teach a rule", "switch to hatman",
           "[let's] ((switch|change|go back|go) [the rules] to|play [by|with]|use) the <set> [rules]",
           lambda s: do.SwitchRules(s["set"])),
)
# fmt: on
