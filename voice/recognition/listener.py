"""From a stream of sound to decisions about the calls in it. `Listener._step` lists the stages."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.chances import LIKELY
from voice.recognition.candidates import Candidate, Prior, R, candidates
from voice.recognition.cuts import LONGEST_WAIT_S, Cut, Cutter
from voice.recognition.features import STEP
from voice.recognition.finder import Finder, Utterance
from voice.recognition.judge import Decision, State
from voice.recognition.pauses import Pauses
from voice.recognition.recent import RecentSound
from voice.recognition.settings import SETTINGS, Settings
from voice.recognition.transcriber import Transcription

CHUNK_BLOCKS = 2 * STEP // BLOCK  # the finder costs a third less than with one step at a time
LAST_SILENCE = np.zeros((int(LONGEST_WAIT_S * RATE / BLOCK), BLOCK), np.float32)
CLOSE = 0.25  # the fraction of the best chance from which another transcript or call is a runner-up


class Stages(NamedTuple, Generic[R]):
    """They are handed in, so that each can be scripted."""

    find: Callable[[Samples], list[Utterance]]
    transcribe: Callable[[Samples], Transcription]
    read: Callable[[str], R]
    expect: Callable[[R, Cut], Prior]
    judge: Callable[[Candidate[R], Prior, float], Decision[R]]


class Listener(Generic[R]):
    """For one stream. An utterance that may be a call is acted on, asked about or ignored, once."""

    def __init__(self, stages: Stages[R], settings: Settings = SETTINGS) -> None:
        self._stages, self._settings = stages, settings
        self._blocks: list[Samples] = []
        self._sound = RecentSound()
        self._cutter = Cutter(self._sound, stages.transcribe, settings)
        self._pauses = Pauses(self._sound, self._cutter, lambda text: bool(stages.read(text).gist), settings)
        self._decided_until = 0.0

    def add(self, block: Samples, behind_s: float = 0) -> Iterator[Decision[R]]:
        """A listener that is behind a live microphone does less."""
        self._blocks.append(block)
        if len(self._blocks) == CHUNK_BLOCKS:
            sound, self._blocks = np.concatenate(self._blocks), []
            yield from self._step(sound, behind_s)

    def finish(self) -> Iterator[Decision[R]]:
        """The stream's end ends an utterance, as silence would."""
        ended_at = self._sound.now + len(self._blocks) * BLOCK / RATE
        for block in LAST_SILENCE:
            yield from (decision._replace(at=ended_at) for decision in self.add(block))

    def _step(self, sound: Samples, behind_s: float) -> Iterator[Decision[R]]:
        self._sound.add(sound)
        utterances = map(self._pauses.from_its_start, self._stages.find(sound))
        for cut in self._cutter.follow(utterances, behind_s):
            self._pauses.join(cut)
        is_held = False  # an earlier call still waits, and ignoring a later one would pass over it
        for end in self._cutter.ends(after=self._decided_until):
            decision = self._decide(end)
            if decision and self._deserves_more(decision) and behind_s < self._settings.hurry_s:
                self._cutter.widen(decision.candidate.utterance)
                decision = self._decide(end)
            if decision and decision.state is State.WAITING:
                is_held = True
            elif decision and not (is_held and decision.state is State.IGNORED):
                self._decided_until = end
                if decision.state is not State.IGNORED:
                    self._cutter.answered(end)
                yield decision

    def _decide(self, end: float) -> Decision[R] | None:
        """About the likeliest call that ends there."""
        stages, cuts = self._stages, self._cutter.ending_at(end)
        found = candidates(cuts, self._cutter.before(cuts[0].utterance), stages.read) if cuts else ()
        found = (it._replace(may_go_on=self._pauses.may_go_on(it.cut, it.reading.unfinished)) for it in found)
        judged = (stages.judge(it, stages.expect(it.reading, it.cut), self._sound.now) for it in found)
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


def transcriptions(
    blocks: Iterable[Samples], transcribe: Callable[[Samples], Transcription]
) -> Iterator[Transcription]:
    """Of each utterance, whatever its words."""
    finder, recent, blocks = Finder(), RecentSound(), chain(blocks, LAST_SILENCE)
    cutter = Cutter(recent, transcribe, SETTINGS)
    for chunk in zip(*[blocks] * CHUNK_BLOCKS, strict=False):
        recent.add(sound := np.concatenate(chunk))
        for it in finder.add(sound)[:1]:
            if it.ended > LIKELY and it.end < recent.now - SETTINGS.max_wait_s:
                yield from (cut.transcription for cut in cutter.follow([it]))
                cutter.answered(it.end)
