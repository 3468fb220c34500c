"""What some heard words amount to, as a listener needs to know it. `talk.py` has what it may hear."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from engine.actions import GiveDice, Join, MakeRule, Pick, RollNumber, Teach
from engine.values import FACES
from grammar.commands import Command
from grammar.network.rules import LEADS
from grammar.network.talk import ADDRESSES, LABELS, NEUTRAL, NUMBER, OTHER
from grammar.parsing.judging import DICE
from grammar.parsing.parser import Moment, Parse, Parser
from grammar.phrases.catalogue import SLOTS
from grammar.phrases.phrase import Topic
from grammar.phrases.slots import FREE
from grammar.phrases.teaching import NO_RULE
from grammar.words import HOMOPHONES

SHORT = 3  # a phrase of fewer words is often how a longer sentence starts
COMMON = 2  # the least weight of a phrase that is heard in every game

_UNASKED = {Topic.RESULT, Topic.ROLES, Topic.REPAIR}
_CHATTER, _LABELS = {OTHER, NUMBER}, set(LABELS.values())
_NUMBERS = {NUMBER, *SLOTS["face"]}
# A swallowed "oh" or "eight" passes for any of these.
_PASS_FOR_DIGITS = {*SLOTS["number"], *HOMOPHONES, "uh", "a", NEUTRAL}


class Dictated(NamedTuple):
    """The part of a call that may be any words, which a recogniser of phrases cannot spell."""

    places: range
    command: Callable[[str], Command | None]  # with these words there


class Reading(NamedTuple):
    """What some words amount to, taken as all that one speaker said."""

    meaning: Command | None = None
    dismissed: bool = False  # a call, but the words around it cancel it
    neutral: bool = False  # a word that changes no call beside it
    unfinished: bool = False  # more words are due
    open_ended: bool = False  # more words would be no surprise
    whole_roll: bool = False  # and more than two bare numbers, so more words are unlikely to change it
    bare: bool = False  # numbers with no lead word, which other talk is full of
    rare: bool = False  # seldom said, so more often a piece of other talk
    addressed: bool = False  # to the referee
    awaited: bool = False  # it answers the open question
    dictated: Dictated | None = None


class Vocabulary:
    """For one table, at one moment."""

    def __init__(self, parser: Parser, moment: Moment) -> None:
        self._parser, self._moment = parser, moment
        # A listener tries every run of words in every transcript, and most recur.
        self.read, self._parse = lru_cache(4096)(self._read), lru_cache(512)(self._parse_afresh)

    def _read(self, words: tuple[str, ...]) -> Reading:
        if Topic.RULE not in self._moment.topics and any(" ".join(words[:n]) in LEADS for n in (2, 3)):
            return Reading(NO_RULE)  # until it has been heard out
        no_call = Reading(neutral=words == (NEUTRAL,), bare=words[-1] in _NUMBERS)
        if NEUTRAL in (words[0], words[-1]) or not self._could_be_a_call(words):
            return no_call
        command, parts, calls, following = self._parse(words)
        cued = not _LABELS.isdisjoint(set(words) - {NEUTRAL})
        # The "and" of "give dice to Sam and" would pass for a filler.
        phrase = parts[-1].phrase if command and parts[-1] in calls and not cued else None
        if not (command and phrase):
            dismissed = cued and not command and any(part.command for part in parts)
            unfinished = bool(following) and not cued and _CHATTER.isdisjoint(words)
            return no_call._replace(dismissed=dismissed, unfinished=unfinished and not self._counts_on(words))
        if isinstance(command, Teach) and any(f" {lead} " in " ".join(words) for lead in LEADS):
            return no_call  # a rule is heard out from its lead words, and is no tail of other talk
        free = calls[-1].free
        if any(word in _CHATTER for word in (*words[: free.start], *words[free.stop :])):
            return no_call
        if len(words) > 2 and _PASS_FOR_DIGITS.issuperset(words):  # "four oh five", "five one one five"
            return no_call
        half = isinstance(command, RollNumber) and command.number in FACES and not phrase.topics
        if half and phrase.bare:  # mostly "to" or "for"
            return no_call._replace(unfinished=True)

        def with_text(text: str) -> Command | None:
            return self._parse_afresh((*words[: free.start], *text.split(), *words[free.stop :])).command

        # The words of "Tom went to get ice" make no difference, and need no spelling.
        spelt = isinstance(command, MakeRule | Join)
        one_of_two = isinstance(command, GiveDice | Pick) and len(command.players) == 1
        # "Rolled three and..." sounds like "three one".
        goes_on = one_of_two or (words[-1] == "one" and "and" not in words)
        pair = phrase.bare and len(calls[-1].words) < SHORT
        return Reading(
            command,
            # "Rolled a four" is a whole call only if no second die follows.
            unfinished=half or (spelt and free.stop == len(words)),
            open_ended=phrase.bare or len(words) < SHORT or goes_on,
            whole_roll=isinstance(calls[-1].command, DICE) and not (half or pair),
            bare=phrase.bare,
            rare=phrase.weight < COMMON,
            addressed=not set(ADDRESSES).isdisjoint(words),
            awaited=not _UNASKED.issuperset(phrase.topics),
            dictated=Dictated(free, with_text) if spelt else None,
        )

    def _counts_on(self, words: tuple[str, ...]) -> bool:
        """A number or a "to" after both dice is seldom the start of a second call, and not worth the wait."""
        if len(words) <= 2 or words[-1] not in _PASS_FOR_DIGITS:
            return False
        before = self.read(words[:-1])
        return bool(before.meaning) and (before.whole_roll or before.bare)

    def _could_be_a_call(self, words: tuple[str, ...]) -> bool:
        """Chatter can be part of one only where a phrase takes any words. This saves parsing the rest."""
        known = next((words[:at] for at, word in enumerate(words) if word in _CHATTER), words)
        if known == words:
            return not _LABELS.issuperset(words)
        if not known:
            return any(word.startswith("join") for word in words)
        return _LABELS.isdisjoint(known) and any(f"<{slot}>" in self._parse(known).following for slot in FREE)

    def _parse_afresh(self, words: tuple[str, ...]) -> Parse:
        return self._parser.read(
            [word.strip("[]") if word in _LABELS else word for word in words], self._moment
        )
