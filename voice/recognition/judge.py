"""Whether to act on a candidate, ask about it, wait or ignore it. `training/judge/` fits the weights."""

import tomllib
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Generic, NamedTuple

from voice.chances import LIKELY, logistic
from voice.recognition.candidates import Candidate, Prior, R
from voice.recognition.measures import WHICH_CALL, measure
from voice.recognition.settings import SETTINGS, Settings

WEIGHTS = Path(__file__).with_suffix(".toml")
MIN_ENDED = 0.02  # below this chance of an end, its speaker surely went on, and a call is never acted on


class State(Enum):
    WAITING = auto()
    IGNORED = auto()
    ASKED = auto()
    ACTED = auto()


class Decision(NamedTuple, Generic[R]):
    candidate: Candidate[R]
    state: State
    chance: float  # that this very call was made
    reason: str  # the most that counted against it
    at: float
    runner_up: Candidate[R] | None = None  # another call that is nearly as likely


class Judge(NamedTuple):
    """Two logistic fits, of whether a call was made and of which. Each doubt takes from one of them."""

    a_call: float  # the log odds, when there is no doubt
    this_call: float
    costs: Mapping[str, float]
    settings: Settings = SETTINGS

    @classmethod
    def fitted(cls) -> "Judge":
        return cls(**tomllib.loads(WEIGHTS.read_text()))

    def decide(self, candidate: Candidate[R], prior: Prior, now: float) -> Decision[R]:
        doubts = measure(candidate)
        losses = {name: cost * getattr(doubts, name) for name, cost in self.costs.items()}
        losses["not_expected_now"] = -prior.log_odds
        on_which = sum(losses[name] for name in WHICH_CALL)
        # However expected, it is no sure call if talk fits far better, and no sure choice in a toss-up.
        may_be_talk = candidate.talk > 2 * candidate.chance or candidate.utterance.ended < MIN_ENDED
        is_toss_up = 2 * candidate.rivals > candidate.chance
        of_any_call = _chance(self.a_call - (sum(losses.values()) - on_which), may_be_talk)
        chance = of_any_call * _chance(self.this_call - on_which, is_toss_up)
        state = self._state(candidate, prior, chance, of_any_call, waited_s=now - candidate.utterance.end)
        gravest = max(losses, key=losses.__getitem__).replace("_", " ")
        return Decision(candidate, state, chance, prior.barred or gravest, now)

    def _state(
        self, candidate: Candidate[R], prior: Prior, chance: float, of_any_call: float, waited_s: float
    ) -> State:
        settings = self.settings
        # After a lull, a call that is not due waits longer, and for any words that follow it.
        is_patient = candidate.cut.after_a_lull and not prior.due
        awaits_more = candidate.may_go_on and (is_patient or candidate.reading.unfinished)
        if awaits_more or waited_s < candidate.reading.wait_s * (1 + is_patient):
            return State.WAITING
        if waited_s < settings.max_wait_s:
            is_plain = chance >= settings.act_early_chance and candidate.chance > LIKELY
            return State.ACTED if is_plain and not prior.barred else State.WAITING
        if prior.barred or chance < settings.min_chance:
            return State.IGNORED
        if chance >= settings.act_chance:
            return State.ACTED
        return State.ASKED if prior.important or of_any_call >= settings.ask_chance else State.IGNORED


def _chance(log_odds: float, is_in_doubt: bool) -> float:
    return min(logistic(log_odds), LIKELY if is_in_doubt else 1)
