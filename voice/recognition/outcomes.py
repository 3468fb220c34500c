"""The judge decides about a candidate at every step. This gives each one a single outcome."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic

from voice.recognition.candidates import Candidate, R
from voice.recognition.judge import Decision, State
from voice.recognition.speech import LAST_REPORT_S, Utterance

UNFINISHED = "it was never finished"


class Outcomes(Generic[R]):
    """For one stream."""

    def __init__(self, margin_s: float) -> None:
        self._margin_s = margin_s
        self._answered_until = 0.0  # words before this are not heard again
        self._undecided: Decision[R] | None = None

    def unanswered(self, utterances: Iterable[Utterance]) -> Iterator[Utterance]:
        """A speaker may go on after an answer: "double twos... give them to Tom"."""
        for utterance in utterances:
            if utterance.end > self._answered_until + 2 * self._margin_s:
                yield utterance._replace(start=max(utterance.start, self._answered_until))

    def still_waiting(self, found: Sequence[Candidate[R]]) -> list[Candidate[R]]:
        """An unfinished call waits for longer than the speech network reports it, or until it has grown."""
        if not self._undecided or self._undecided.state is not State.WAITING:
            return []
        held = self._undecided.candidate
        later = (it for it in found if it.utterance.end > held.utterance.end + self._margin_s)
        has_grown = any(it.text != held.text for it in later)
        return [held] if held.reading.unfinished and not has_grown else []

    def settle(self, decisions: Iterable[Decision[R]], now: float) -> Iterator[Decision[R]]:
        """A candidate is ignored only once its time is up, as the next step may yet raise it."""
        likeliest = max(decisions, key=lambda decision: decision.chance, default=None)
        if earlier := self._undecided:
            end = earlier.candidate.utterance.end
            is_overtaken = likeliest and likeliest.candidate.utterance.start > end - self._margin_s
            if is_overtaken or now > end + LAST_REPORT_S + 2 * self._margin_s:
                self._undecided = None
                reason = UNFINISHED if earlier.state is State.WAITING else earlier.reason
                yield earlier._replace(state=State.IGNORED, reason=reason)
                if not is_overtaken:
                    return  # this step's decision is about the same words
        if likeliest and likeliest.state in (State.ACTED, State.ASKED):
            self._answered_until, self._undecided = likeliest.candidate.utterance.end + self._margin_s, None
            yield likeliest
        elif likeliest and not (self._undecided and self._undecided.state is State.IGNORED):
            self._undecided = likeliest  # one that is already ignored keeps its first reason
