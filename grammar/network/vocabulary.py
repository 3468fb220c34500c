"""What a transcript amounts to, as a listener needs to know it. `talk.py` has what it may hear."""

from collections.abc import Callable, Iterator, Sized
from functools import lru_cache
from typing import NamedTuple

from engine.actions import GiveDice, GiveDrinks, Join, MakeRule, Pick, Roll, RollNumber, Teach
from engine.values import FACES, Dice
from grammar.commands import ChooseTable, Command, Correction, SaveTable, ThatMakes
from grammar.network.talk import ADDRESSES, LABELS, NEUTRAL, NUMBER, OTHER
from grammar.parsing.parser import Moment, Parse, Parser
from grammar.phrases.asides import Role
from grammar.phrases.catalogue import SLOTS
from grammar.phrases.phrase import Topic
from grammar.phrases.slots import FREE
from grammar.words import HOMOPHONES

SHORT = 3  # a phrase of fewer words is often how a longer sentence starts
# Seconds to wait after a short call, after a name that "and Tom" may follow, and when more words are due.
OPEN_WAIT_S, NAME_WAIT_S, UNFINISHED_WAIT_S = 0.3, 0.45, 1.0

_UNASKED = {Topic.RESULT, Topic.ROLES, Topic.REPAIR, Topic.AFTERTHOUGHT, Topic.WATER}
_CHATTER, _LABELS = {OTHER, NUMBER}, set(LABELS.values())
_CUES = _LABELS - {NEUTRAL}  # for a wish, a story or a negation
_NUMBERS = {NUMBER, *SLOTS["number"]}
# A swallowed "oh" or "eight" passes for any of these.
_PASS_FOR_DIGITS = {*_NUMBERS, *HOMOPHONES, "uh", "a", NEUTRAL}
_ANY_RULE, _LONGEST_OPENING = ("doubles", "reverse"), 4  # "from here on out"

Words = tuple[str, ...]


class Dictated(NamedTuple):
    """The part of a call that may be any words, which a recogniser of phrases cannot spell."""

    places: range
    command: Callable[[str], Command | None]  # with these words there


class Reading(NamedTuple):
    meaning: Command | None = None
    places: range = range(0)  # of the call's words, among any others
    kind: str = "talk"  # or "roll", or any other "call"
    numbers: Dice | None = None
    unfinished: bool = False  # more words are due, or may well follow: "give dice to Sam... and Tom"
    wait_s: float = 0
    bare: bool = False  # numbers with no lead word, which other talk is full of
    after_an_aside: bool = False
    exclaimed: bool = False  # a correction only by its "no" or "oops"
    addressed: bool = False  # to the referee
    awaited: bool = False  # it answers the open question
    dictated: Dictated | None = None
    more_is_due: bool = False


class Vocabulary:
    """For one table, at one moment."""

    def __init__(self, parser: Parser, moment: Moment) -> None:
        self._parser, self.moment = parser, moment
        # A listener reads each transcript again at every step, and its runs of words recur in the others.
        self.read, self._parse = lru_cache(512)(self._read), lru_cache(2048)(self._parse_afresh)

    def _read(self, words: Words) -> Reading:
        """The longest run of the words that holds a call, unless the words around it cancel that."""
        if OTHER in words and (rule := self._begun_rule(words)):
            return rule
        for places in _runs(len(words)):
            if not self._could_be_a_call(run := words[places.start : places.stop]):
                continue
            parse = self._parse(run)
            if any(part.command for part in parse.parts):
                if not (reading := self._call(run, places.start, parse)):
                    break
                beside = {*words[: places.start][-1:], *words[places.stop :][:1]}
                return Reading() if reading.bare and beside & _PASS_FOR_DIGITS else reading
        is_plain = words and _CHATTER.isdisjoint(words) and _CUES.isdisjoint(words)
        return Reading(unfinished=bool(is_plain and self._parse(words).following))

    def _begun_rule(self, words: Words) -> Reading | None:
        """The words after "from now on" count only if they can be enforced, which dictation has to tell."""
        for first in range(2, min(words.index(OTHER), _LONGEST_OPENING) + 1):
            parse = self._parse(stand_in := (*words[:first], *_ANY_RULE))
            reading = self._call(stand_in, 0, parse) if isinstance(parse.command, Teach) else None
            if reading and reading.dictated and reading.dictated.places.start == first:
                dictated = reading.dictated._replace(places=range(first, len(words)))
                return reading._replace(places=range(len(words)), dictated=dictated)
        return None

    def _call(self, words: Words, first: int, parse: Parse) -> Reading | None:
        command, parts, calls, _ = parse
        if not (command and calls and (phrase := calls[-1].phrase)):
            return None
        free, core = calls[-1].free, words[calls[0].words.start : calls[-1].words.stop]
        if not _CHATTER.isdisjoint((*words[: free.start], *words[free.stop :])):
            return None
        if len(core) > 2 and _PASS_FOR_DIGITS.issuperset(core):  # "four oh five", "five one one five"
            return None
        is_half = isinstance(command, RollNumber) and command.number in FACES and not phrase.topics

        def with_text(text: str) -> Command | None:
            return self._parse_afresh((*words[: free.start], *text.split(), *words[free.stop :])).command

        # The words of "Tom went to get ice" make no difference, and need no spelling.
        is_spelt = bool(free) and isinstance(command, MakeRule | Teach | Join | SaveTable | ChooseTable)
        dice = next((part.command.dice for part in reversed(calls) if isinstance(part.command, Roll)), None)
        one_of_two = isinstance(command, GiveDice | GiveDrinks | Pick) and len(_named(command)) == 1
        is_open = phrase.bare or len(core) < SHORT
        unfinished = is_half or words[-1] == "and" or (is_spelt and free.stop == len(words))
        unfinished |= one_of_two and "between" in words
        return Reading(
            # Whatever is heard for free words is one meaning, until they have been spelt.
            with_text(OTHER) or command if is_spelt else command,
            range(first, first + len(words)),
            "roll" if dice or is_half else "call",
            dice,
            unfinished or (one_of_two and not phrase.bare and not phrase.terse),
            more_is_due=unfinished,
            wait_s=UNFINISHED_WAIT_S if unfinished else NAME_WAIT_S if one_of_two else OPEN_WAIT_S * is_open,
            bare=phrase.bare,
            after_an_aside=calls[0] is not parts[0],
            exclaimed=isinstance(command, Correction) and all(part.role is not Role.REPAIR for part in parts),
            addressed=not set(ADDRESSES).isdisjoint(words),
            awaited=isinstance(command, ThatMakes) or not _UNASKED.issuperset(phrase.topics),
            dictated=Dictated(range(first + free.start, first + free.stop), with_text) if is_spelt else None,
        )

    def _could_be_a_call(self, words: Words) -> bool:
        """Chatter can be part of one only where a phrase takes any words. This saves parsing the rest."""
        known = next((words[:at] for at, word in enumerate(words) if word in _CHATTER), words)
        if known == words:
            return not _LABELS.issuperset(words)
        if not known:
            return any(word.startswith("join") for word in words)
        return _LABELS.isdisjoint(known) and any(f"<{slot}>" in self._parse(known).following for slot in FREE)

    def _parse_afresh(self, words: Words) -> Parse:
        return self._parser.read(
            [word.strip("[]") if word in _LABELS else word for word in words], self.moment
        )


def _named(command: GiveDice | GiveDrinks | Pick) -> Sized:
    return command.shares if isinstance(command, GiveDrinks) else command.players


def _runs(length: int) -> Iterator[range]:
    """The longest first."""
    for size in range(length, 0, -1):
        yield from (range(first, first + size) for first in range(length - size + 1))
