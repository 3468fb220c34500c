"""Whether to act on a candidate, ask about it, wait or ignore it. `training/judge/` fits the weights."""

import tomllib
from collections.abc import Mapping
from enum import Enum, auto
from math import log
from pathlib import Path
from typing import Generic, NamedTuple

from voice.chances import logistic
from voice.recognition.candidates import Candidate, R
from voice.recognition.measures import WHICH_CALL, Doubts
from voice.recognition.settings import SETTINGS, Settings

WEIGHTS = Path(__file__).with_name("judge.toml")
TOSS_UP = "another roll fits as well"


class State(Enum):
    WAITING = auto()
    IGNORED = auto()
    ASKED = auto()
    ACTED = auto()


class Decision(NamedTuple, Generic[R]):
    candidate: Candidate[R]
    doubts: Doubts
    state: State
    chance: float  # that this very call was made
    reason: str  # the most that counted against it
    at: float


class Judge(NamedTuple):
    """A logistic fit: the log odds of a perfect call, and what each doubt takes from them."""

    perfect: float
    costs: Mapping[str, float]
    settings: Settings = SETTINGS

    @classmethod
    def fitted(cls) -> "Judge":
        return cls(**tomllib.loads(WEIGHTS.read_text()))

    def decide(self, candidate: Candidate[R], doubts: Doubts, now: float) -> Decision[R]:
        losses = {name: cost * getattr(doubts, name) for name, cost in self.costs.items()}
        losses["not_expected_now"] = -candidate.prior.log_odds
        log_odds, stands = self.perfect - sum(losses.values()), 1 - candidate.cancelled
        chance = stands * min(logistic(log_odds), candidate.numbers_share)  # so a toss-up is never acted on
        of_any_call = stands * logistic(log_odds + sum(losses[name] for name in WHICH_CALL))
        losses["cancelled_by_words_before"] = -log(stands + 1e-9)
        is_toss_up = candidate.numbers_share < self.settings.act_chance <= stands * logistic(log_odds)
        gravest = TOSS_UP if is_toss_up else max(losses, key=losses.__getitem__).replace("_", " ")
        state = self._state(candidate, chance, of_any_call, waited_s=now - candidate.utterance.end)
        return Decision(candidate, doubts, state, chance, candidate.prior.barred or gravest, now)

    def _state(self, candidate: Candidate[R], chance: float, of_any_call: float, waited_s: float) -> State:
        settings, prior = self.settings, candidate.prior
        if waited_s < candidate.wait_s or candidate.goes_on:
            return State.WAITING
        if waited_s < settings.max_wait_s:
            is_plain = chance * candidate.utterance.ended >= settings.act_early_chance
            return State.ACTED if is_plain and not prior.barred else State.WAITING
        if prior.barred or chance < settings.min_chance:
            return State.IGNORED
        if chance >= settings.act_chance:
            return State.ACTED
        return State.ASKED if prior.important or of_any_call >= settings.ask_chance else State.IGNORED
