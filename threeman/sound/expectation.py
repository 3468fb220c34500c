"""How likely each call is just now, from the game, the dice and what was last said.

`training/judge/` fits the weights, together with the judge's.
"""

import tomllib
from collections import deque
from math import exp, inf, log
from pathlib import Path
from typing import NamedTuple

from engine import care
from engine.actions import Roll, RollNumber
from engine.game import Game
from grammar.commands import Command, Correction
from grammar.parsing.heard import Reading
from grammar.parsing.judging import DICE
from grammar.parsing.parser import Moment
from grammar.phrases.phrase import Topic, singles
from threeman.sound.throws import Throws
from voice.chances import LIKELY
from voice.recognition.candidates import Prior
from voice.recognition.cuts import Cut
from voice.recognition.finder import Utterance
from voice.recognition.judge import Decision, State

WEIGHTS = Path(__file__).with_suffix(".toml")
JUST_THROWN_S = 6
OVERLAP_S = 0.3  # a call may begin this long before its dice land
HASTE_S = 2  # in which a roll straight after the last grows less suspect by a factor of e
RETOLD_WITHIN_S = 5
FEW_WORDS = 3  # a call with more is less often heard in chatter
ADDRESSED = 8  # so many times likelier is a call with "ref" in it
# Whoever gets no answer says it again. That is so many times likelier than the same words twice in chatter.
REPEATED, REPEATED_WITHIN_S = 15, 10
NO_THROW, RETOLD = "no throw was heard", "the last roll was retold"

_PART_OF_A_ROLL = {Topic.ONE_DIE, Topic.OTHER_DIE, Topic.DOUBLES}


class Circumstances(NamedTuple):
    """Of one call, each from 0 to 1."""

    just_thrown: float  # in a game, a roll straight after a throw
    unthrown: float  # a roll with no throw, as far as this table's throws can be trusted
    soon_after_a_roll: float  # another, with no new throw
    answer: float  # to a game's open question
    # Amid talk, friends say these to each other. After a lull, they are meant for the referee.
    unprompted: float  # in a game, any call but the one that is due, and the more so the fewer its words
    question: float


class Expectation:
    """For one stream. Times are on its clock."""

    def __init__(self, moment: Moment) -> None:
        self.throws, self._now = Throws(), 0.0
        self._moment = moment
        self._weights = tomllib.loads(WEIGHTS.read_text())
        self._rolled_at = self._acted_at = -inf
        self._was_spoken = False  # the last roll, rather than typed or tapped
        self._is_taken_back = False  # so the dice on the table are still to be called
        self._unanswered = deque[Decision[Reading]](maxlen=8)

    def follow(self, moment: Moment, now: float) -> None:
        """Rolls count however they came, spoken, typed or tapped."""
        before, after, self._moment, self._now = self._moment.game, moment.game, moment, now
        if before is after:
            return
        self.throws.game_went_on()
        if before and after and _last_roll(before) != _last_roll(after):
            # Passed dice add nothing to the count of rolls, and neither does a correction.
            progress = after.rolls - before.rolls or bool(before.holders) - bool(after.holders)
            self._is_taken_back = progress < 0
            if progress > 0:
                self._roll_counted()

    def decided(self, decision: Decision[Reading]) -> Decision[Reading]:
        reading = self.as_meant(decision.candidate.reading, decision.candidate.utterance)
        decision = decision._replace(candidate=decision.candidate._replace(reading=reading))
        if decision.state is State.ACTED:
            self.acted(decision.at)
            if not self._moment.game and isinstance(_first(reading.meaning), Roll):
                self._roll_counted()
        elif decision.chance > LIKELY and decision.reason != RETOLD:
            self._unanswered.append(decision)
        return decision

    def acted(self, at: float) -> None:
        """On a spoken call."""
        self._acted_at = at
        self._unanswered.clear()

    def prior(self, reading: Reading, cut: Cut) -> Prior:
        reading = self.as_meant(reading, utterance := cut.utterance)
        circumstances = self.circumstances(reading, cut)
        is_repeated = self._is_repeated(reading, utterance)
        log_odds = sum(weight * getattr(circumstances, name) for name, weight in self._weights.items())
        log_odds += log(REPEATED) * is_repeated + log(ADDRESSED) * reading.addressed
        barred = self._bar(reading, utterance, is_repeated)
        is_due = bool(self._moment.game) and _is_due(reading)
        return Prior(log_odds, barred, care.protects(_first(reading.meaning)), is_due)

    def circumstances(self, reading: Reading, cut: Cut) -> Circumstances:
        in_a_game, spoken_at = bool(self._moment.game), cut.utterance.start + OVERLAP_S
        is_new_roll, amid_talk = in_a_game and self._needs_throw(reading), in_a_game and not cut.after_a_lull
        unthrown = is_new_roll * (1 - self.throws.chance(spoken_at))
        return Circumstances(
            just_thrown=is_new_roll * self.throws.chance(spoken_at, JUST_THROWN_S),
            unthrown=unthrown * self.throws.trust,
            soon_after_a_roll=unthrown * self._haste(cut.utterance),
            answer=in_a_game * reading.awaited,
            unprompted=amid_talk * (not _is_due(reading)) * min(FEW_WORDS / reading.words, 1),
            question=amid_talk * reading.asks,
        )

    def as_meant(self, reading: Reading, utterance: Utterance) -> Reading:
        """After a new throw, "no! five and a one" corrects nothing."""
        match reading.meaning:
            case Correction(Roll() as roll) if reading.exclaimed and self.throws.are_audible:
                if self.throws.chance(utterance.start + OVERLAP_S, JUST_THROWN_S) > LIKELY:
                    return reading._replace(meaning=roll)
        return reading

    def _haste(self, utterance: Utterance) -> float:
        """It fades from 1 once a roll is counted. The referee itself answers a call made during its tap."""
        if utterance.start < self._rolled_at and not self._was_spoken:
            return 0
        return exp(min(self._rolled_at - utterance.start, 0) / HASTE_S)

    def _bar(self, reading: Reading, utterance: Utterance, is_repeated: bool) -> str:
        if not self._needs_throw(reading):
            return ""
        thrown = self.throws.chance(utterance.end)
        is_soon = utterance.start < self._rolled_at + RETOLD_WITHIN_S
        if (
            is_soon
            and reading.bare
            and thrown < LIKELY
            and _retells(_first(reading.meaning), self._moment.game)
        ):
            return RETOLD
        return NO_THROW if self.throws.are_audible and not (thrown or is_repeated) else ""

    def _needs_throw(self, reading: Reading) -> bool:
        is_new = self._moment.topics.isdisjoint(_PART_OF_A_ROLL) and not self._is_taken_back
        return is_new and isinstance(_first(reading.meaning), DICE)

    def _roll_counted(self) -> None:
        self._rolled_at, self._was_spoken = self._now, self._now < self._acted_at + HASTE_S
        self.throws.roll_counted(self._now, self._was_spoken)
        self._unanswered.clear()

    def _is_repeated(self, reading: Reading, utterance: Utterance) -> bool:
        """Whether this call was most likely made just now, and not acted on."""
        same = (it.candidate for it in self._unanswered if it.candidate.reading.gist == reading.gist)
        return any(0 < utterance.start - it.utterance.end < REPEATED_WITHIN_S for it in same)


def _last_roll(game: Game) -> object:
    return game.rolls, game.last and (game.last.by, game.last.dice)


def _first(command: Command | None) -> Command | None:
    return command and singles(command)[0]


def _is_due(reading: Reading) -> bool:
    return reading.awaited or isinstance(_first(reading.meaning), Roll)


def _retells(command: Command | None, game: Game | None) -> bool:
    dice = sorted(game.last.dice or ()) if game and game.last else []
    match command:
        case Roll():
            return sorted(command.dice) == dice
        case RollNumber(number):
            return number in (sum(dice), *dice)
    return False
