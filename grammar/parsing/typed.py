"""Typed lines. They are meant for the referee, so they may be terse, and a near miss earns its reason."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine import care
from engine.actions import Join, MakeRule, SetLimit
from engine.refusals import Reason, Refusal
from grammar.commands import AskBack, Command, Guess, Impossible
from grammar.first_names import is_first_name
from grammar.names import is_command_word
from grammar.parsing.finding import could_be_a_name
from grammar.parsing.parser import Moment, Parse, Parser, words_of
from grammar.phrases.asides import Role
from grammar.phrases.catalogue import SLOTS
from grammar.phrases.phrase import Topic, singles
from grammar.words import keys

# Only after these is "45" two dice, and not an age or a score.
_BEFORE_DICE = "rolled|threw|got|correction|no|oops|said|meant|(?:it|that|roll) was(?: actually)?"
# Too short or too common to listen for in a room.
_SHORTHAND = {
    r"^y$|^ok(ay)?$": "yes",
    r"^n$": "no",
    r"^sorry\?$": "say that again",
    r"^(quit|exit)$": "end the game",
    r"^rules\??$": "read the rules",
    r"^house rules\??$": "what are the house rules",
    r"^(until .+|for .*(hour|min).*)": r"play \1",
    r"^who won\??$": "who won the last game",
    r"^(\S+?)[:,]? (water|sober)$": r"\1 is on water",
    r"^(help|\?)$": "what can I say",
    r"^(add \S+( \S+)?)$": r"\1 to the game",
    rf"(^|\b(?:{_BEFORE_DICE})\W+(?:a )?)([1-6])([1-6])$": r"\1\2 \3",
}
_PLAINLY_JOINS = re.compile(r"\b(join|deal|player|the game|wants)|=", re.IGNORECASE)
_LONGEST_CALL = 10  # words
_TOO_HIGH = {*SLOTS["high"], "zero"}


def read_line(line: str, parser: Parser, moment: Moment) -> Command | None:
    """A call that names a stranger or an impossible die is `Impossible`."""
    moment = replace(moment, strict=False)
    text = re.sub(r"^\W*the rule is", "", line, flags=re.IGNORECASE).strip()
    if Topic.RULE in moment.topics and keys(text) in ((), ("no",)) and not text.isascii():  # a rule in emoji
        return MakeRule(text)
    if re.match(r"\W*(the|my|new)( new)? rule\b", line, re.IGNORECASE):  # it earns its refusal
        moment = replace(moment, topics=moment.topics | {Topic.RULE})
    command = _meaning(line, parser, moment)
    return Guess(command) if command and may_be_no_person(command, line) else command


def may_be_no_person(command: Command, line: str) -> bool:
    """ "Spotify is playing" and "add ice" have the shape of a newcomer's arrival."""
    unknown = any(
        isinstance(each, Join) and not (each.after or is_first_name(each.player)) for each in singles(command)
    )
    return unknown and not _PLAINLY_JOINS.search(line)


def _meaning(line: str, parser: Parser, moment: Moment) -> Command | None:
    words = words_of(line)
    parse = parser.read(words, moment, heard=False)
    if parse.command and not isinstance(parse.command, Guess):
        return parse.command
    if len(words) > _LONGEST_CALL:
        return None
    for short, long in _SHORTHAND.items():
        longhand = re.sub(short, long, line.strip(), flags=re.IGNORECASE)
        if longhand != line.strip() and (command := parser.parse(longhand, moment)):
            return command
    if isinstance(parser.parse(f"{line} to ten", moment), SetLimit) and not parse.command:
        return AskBack(f'How many? Say "{line.strip(" .!?")} to ten", or another number.')
    if not parse.command and re.match(r"\W*play (until|till) \d", line, re.IGNORECASE):
        return AskBack("Until when? Give a time such as 11:30 or 11pm.")
    return parse.command or next(_impossible(words, parse, parser, moment), None)


def _impossible(words: list[str], parse: Parse, parser: Parser, moment: Moment) -> Iterator[Impossible]:
    """If one word stands between the line and a call, that call and what is wrong with the word."""
    unknown = {part.words[0] for part in parse.parts if part.role is Role.UNKNOWN}
    suspects = []
    for place, written in enumerate(words):
        word = re.sub(r"(['\u2019]s)?\W*$", "", written)
        if word.lower() in _TOO_HIGH or (word.isdecimal() and word not in set("123456")):
            suspects.append((place, word, "6", Reason.NO_SUCH_NUMBER))
        elif place in unknown and word.isalpha() and could_be_a_name(word) and not is_command_word(word):
            suspects.append((place, word, parser.seats[-1].player, Reason.NOT_PLAYING))
    for place, word, stand_in, reason in suspects if len(suspects) <= 2 else []:
        mended = [*words[:place], words[place].replace(word, stand_in), *words[place + 1 :]]
        like = parser.read(mended, moment, heard=False)
        call = next((call for call in like.calls if place in call.words), None)
        if not (like.command and call and call.phrase) or any(p.role is Role.UNKNOWN for p in like.parts):
            continue
        if reason is Reason.NO_SUCH_NUMBER:
            meant = not call.phrase.terse
        else:  # without a capital, "mum is leaving" is only talk
            meant = not call.phrase.terse and (
                word.istitle()
                or ("water" in call.keys and care.protects(call.command))
                or not {"dice", "hat", "rolled", "drinks", "rule"}.isdisjoint(call.keys)
            )
        if meant:
            yield Impossible(like.command, Refusal(reason, word))
