"""From a stream of sound to decisions about the calls in it. `Listener._step` lists the stages."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.chances import LIKELY
from voice.recognition.candidates import Candidate, Prior, R, candidates
from voice.recognition.cuts import Cutter
from voice.recognition.features import STEP
from voice.recognition.finder import Finder, Utterance
from voice.recognition.judge import Decision, State
from voice.recognition.settings import SETTINGS, Settings
from voice.recognition.transcriber import Transcription

CHUNK_BLOCKS = 2 * STEP // BLOCK  # the finder costs a third less than with one step at a time
LAST_SILENCE = np.zeros((3 * RATE // 2 // BLOCK, BLOCK), np.float32)
CLOSE = 0.25  # the fraction of the best call's chance from which another is a runner-up


class Stages(NamedTuple, Generic[R]):
    """They are handed in, so that each can be scripted."""

    find: Callable[[Samples], list[Utterance]]
    transcribe: Callable[[Samples], Transcription]
    read: Callable[[str], R]
    expect: Callable[[R, Utterance], Prior]
    judge: Callable[[Candidate[R], Prior, float], Decision[R]]


class Listener(Generic[R]):
    """For one stream. An utterance that may be a call is acted on, asked about or ignored, once."""

    def __init__(self, stages: Stages[R], settings: Settings = SETTINGS) -> None:
        self._stages, self._settings = stages, settings
        self._blocks: list[Samples] = []
        self._cutter = Cutter(stages.transcribe, settings)
        self._decided_until = 0.0

    def add(self, block: Samples, behind_s: float = 0) -> Iterator[Decision[R]]:
        """A listener that is behind a live microphone does less."""
        self._blocks.append(block)
        if len(self._blocks) == CHUNK_BLOCKS:
            sound, self._blocks = np.concatenate(self._blocks), []
            yield from self._step(sound, behind_s)

    def finish(self) -> Iterator[Decision[R]]:
        """The stream's end ends an utterance, as silence would."""
        ended_at = self._cutter.now + len(self._blocks) * BLOCK / RATE
        for block in LAST_SILENCE:
            yield from (decision._replace(at=ended_at) for decision in self.add(block))

    def _step(self, sound: Samples, behind_s: float) -> Iterator[Decision[R]]:
        self._cutter.add(sound)
        utterances = self._stages.find(sound)
        self._cutter.follow(utterances, behind_s)
        for end in self._cutter.ends(after=self._decided_until):
            decision = self._decide(end)
            if decision and self._deserves_more(decision) and behind_s < self._settings.hurry_s:
                self._cutter.widen(decision.candidate.utterance)
                decision = self._decide(end)
            if decision and decision.state is not State.WAITING:
                self._decided_until = end
                if decision.state is not State.IGNORED:
                    self._cutter.answered(end)
                yield decision

    def _decide(self, end: float) -> Decision[R] | None:
        """About the likeliest call that ends there."""
        stages, cuts = self._stages, self._cutter.ending_at(end)
        found = candidates(cuts, self._cutter.before(cuts[0].utterance), stages.read) if cuts else ()
        found = (it._replace(may_go_on=self._cutter.may_go_on(it.cut)) for it in found)
        judged = (stages.judge(it, stages.expect(it.reading, it.utterance), self._cutter.now) for it in found)
        if not (ranked := sorted(judged, key=lambda it: it.chance, reverse=True)):
            return None
        best, *others = (it.candidate for it in ranked)
        return ranked[0]._replace(
            runner_up=next((it for it in others if it.chance > CLOSE * best.chance), None)
        )

    def _deserves_more(self, decision: Decision[R]) -> bool:
        """A call that is still undecided when its time is up is transcribed once more."""
        waited_s = decision.at - decision.candidate.utterance.end
        return waited_s >= self._settings.max_wait_s and decision.chance > self._settings.min_retry_chance


def transcripts(blocks: Iterable[Samples], transcribe: Callable[[Samples], Transcription]) -> Iterator[str]:
    """Of each utterance, whatever its words."""
    finder, cutter, blocks = Finder(), Cutter(transcribe, SETTINGS), chain(blocks, LAST_SILENCE)
    for chunk in zip(*[blocks] * CHUNK_BLOCKS, strict=False):
        cutter.add(sound := np.concatenate(chunk))
        for it in finder.add(sound)[:1]:
            if it.ended > LIKELY and it.end < cutter.now - SETTINGS.max_wait_s:
                cutter.follow([it])
                yield from (cut.text for cut in cutter.ending_at(it.end))
                cutter.answered(it.end)
