"""Typed lines. They are meant for the referee, so they may be terse, and a near miss earns its reason."""

import re

from msgspec.structs import replace

from engine.actions import GiveDrinks, MakeRule
from engine.refusals import Reason, Refusal
from grammar.commands import Command, Correction
from grammar.names import is_command_word
from grammar.parsing.parser import Moment, Parser
from grammar.parsing.phrases import Topic

# Too short or too common to listen for in a room.
_SHORTHAND = {
    r"^y$|^ok(ay)?$|^sure$": "yes",
    r"^n$": "no",
    r"^(quit|exit)$": "end the game",
    r"^scores?$": "what's the score",
    r"^rules$": "read the rules",
    r"^(help|\?)$": "what can I say",
    r"^(add .+)$": r"\1 to the game",
    r"^(.+ (joins|is joining))$": r"\1 the game",
    r"\b([1-6])([1-6])$": r"\1 \2",
    r"=": " equals ",
    r"\b(got|it.s)\b": "rolled",
    r"^(no|actually|sorry|wait|i mean)\b": "correction",
}
_RULE = re.compile(r"(.*?\brule(?: is)?)(?: that)?\b[\s:,]*(.*[^\s.!])", re.IGNORECASE)
# "2 Tom" is two drinks, though it sounds just like "to Tom", which is all of them.
_TERSE_SHARE = re.compile(
    r"^((?:give )?(?:\d+|two)) (?!(?:to|for|each|and|drinks?|sips?)\b)(?=[^\W\d])", re.IGNORECASE
)
_LONGEST_CALL = 12  # words


def read_line(line: str, parser: Parser, moment: Moment) -> Command | None:
    """Raises `Refusal` for a call that names a stranger or an impossible die."""
    moment = replace(moment, topics=moment.topics | {Topic.RULE}, strict=False)
    if rule := _RULE.match(line):  # kept to the letter, fillers and all
        lead, text = rule.groups()
        match parser.parse(f"{lead} this", moment):
            case MakeRule("this"):
                return MakeRule(text)
            case Correction(MakeRule("this")):
                return Correction(MakeRule(text))
    if Topic.DRINKS in moment.topics and isinstance(
        share := parser.parse(_TERSE_SHARE.sub(r"\1 to ", line), moment), GiveDrinks
    ):
        return share
    longhands = (re.sub(short, long, line, flags=re.IGNORECASE) for short, long in _SHORTHAND.items())
    for form in dict.fromkeys([line, *longhands]):
        if command := parser.parse(form, moment):
            return command
    _refuse_near_miss(line, parser, replace(moment, topics=frozenset(), strict=True))
    return None


def _refuse_near_miss(line: str, parser: Parser, moment: Moment) -> None:
    """If one word stands between the line and a call, say what is wrong with that word."""
    words = line.split()
    for place, word in enumerate(words if len(words) <= _LONGEST_CALL else []):
        if (word := word.strip(".,!?")).isdecimal():
            stand_in, refusal = "6", Refusal(Reason.NO_SUCH_NUMBER, word)
        elif word.isalpha() and not is_command_word(word):
            stand_in, refusal = parser.seats[-1].player, Refusal(Reason.NOT_PLAYING, word)
        else:
            continue
        if parser.parse(" ".join([*words[:place], stand_in, *words[place + 1 :]]), moment):
            raise refusal
