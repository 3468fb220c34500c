"""Phrases that teach the referee a rule, or change the rule set. `rules/` reads the rule itself."""

from engine import actions as do
from engine.questions import WhatRule
from engine.refusals import Reason, Refusal
from engine.values import TOTALS
from grammar.commands import Command, Impossible
from grammar.phrases.phrase import Phrase
from grammar.phrases.rules.sentences import lessons, teaching
from grammar.phrases.slots import SLOTS as COMMON_SLOTS
from grammar.phrases.slots import Filled
from grammar.words import keys, number, plural

_ROLLS = ["doubles", *map(number, TOTALS), *map(plural, TOTALS)]
SLOTS = {
    "set": {"classic": "classic", "hat man": "hatman", "hatman": "hatman", "common": "common"},
    "roll": {roll: roll for roll in _ROLLS},
}
NO_RULE = Impossible(do.MakeRule(""), Refusal(Reason.UNPLAYABLE_RULE))


def _names_a_player(text: str, said: Filled) -> bool:
    """A rule is about seats and hats, so a name would be taken for the roller."""
    players = said.game.players if said.game else []
    return any(set(keys(name)) <= set(keys(text)) - {"will"} for name in players)


def _taught(text: str, said: Filled) -> Command | None:
    return None if _names_a_player(text, said) else teaching(text)


def _house_rule(said: Filled) -> Command:
    """Where a rule has been won, it may be any words. Otherwise the table is told what a rule needs."""
    won = said.game and said.game.question == WhatRule()
    return _taught(said["text"], said) or (do.MakeRule(said["text"]) if won else NO_RULE)


def made_rule(text: str, said: Filled) -> Command:
    """A rule won in play needs no yes, so it is enforced only if every word of it is understood."""
    if said.game and said.game.question != WhatRule() and (action := _taught(text, said)):
        return action
    found = [] if _names_a_player(text, said) else lessons(text, exactly=True)
    return do.MakeRule(text, found[0] if len(found) == 1 else None)


def _dropped(said: Filled) -> Command:
    """A rule is known by its option's name, by its roll, or by the words that it was made up in."""
    name = said["roll"] or said["etc"]
    if said.game and (option := COMMON_SLOTS["option"].get(name.lower())) in said.game.options:
        return do.SetOption(option, False)
    return teaching(f"{name} does nothing", exactly=True) or do.DropRule(words=name)


# fmt: off
PHRASES = (
    Phrase("Teach a rule", "house rule: seven is left", "[new|another] house rule <text>",
           _house_rule, weight=6),
    Phrase("Teach a rule", "from now on doubles reverse",
           "(from now on|new rule|from here on [out]|going forward) <text>",
           lambda s: _taught(s["text"], s), weight=6),
    Phrase("Teach a rule", "get rid of the nine rule",
           "(<drop>|no more) the (<roll> rule|rule (for|about|on) a <roll>)", _dropped, weight=0.1),
    Phrase("Made-up rules", "drop the no pointing rule",
           "<drop> the! (<etc> rule|rule (for|about|on|against) <etc>)", _dropped, weight=0.001),
    Phrase("Teach a rule", "switch to hatman",
           "[let's] ((switch|change|go back|go) [the rules] to|play [by|with]|use) the <set> [rules]",
           lambda s: do.SwitchRules(s["set"])),
)
# fmt: on
