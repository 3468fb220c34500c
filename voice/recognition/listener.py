"""From a stream of sound to decisions about the calls in it. `Listener._step` lists the stages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.chances import LIKELY
from voice.recognition.candidates import Candidate, Expect, R, Read, candidates, with_lead_in
from voice.recognition.decoding import Decoded, Decoder, RecentSound, Transcribe
from voice.recognition.features import STEP
from voice.recognition.judge import Decision
from voice.recognition.measures import Doubts, measure
from voice.recognition.outcomes import Outcomes
from voice.recognition.settings import SETTINGS, Settings
from voice.recognition.speech import LAST_REPORT_S, SpeechFinder, Utterance
from voice.recognition.surroundings import Surroundings

CHUNK_BLOCKS = 2 * STEP // BLOCK  # the networks cost a third less than with one step at a time
SILENCE = np.zeros((round(1.5 * LAST_REPORT_S * RATE / BLOCK), BLOCK), np.float32)


class Stages(NamedTuple, Generic[R]):
    """Those that are handed in, so that each can be scripted."""

    find_speech: Callable[[Samples], list[Utterance]]
    transcribe: Transcribe
    read: Read[R]
    expect: Expect[R]
    survey: Callable[[RecentSound, Utterance], Surroundings]
    judge: Callable[[Candidate[R], Doubts, float], Decision[R]]


class Listener(Generic[R]):
    """For one stream. Each candidate is decided once: acted on, asked about or ignored."""

    def __init__(self, stages: Stages[R], settings: Settings = SETTINGS) -> None:
        self._stages, self._settings = stages, settings
        self._blocks: list[Samples] = []
        self._sound = RecentSound()
        self._decoder = Decoder(stages.transcribe, self._sound, settings)
        self._outcomes = Outcomes[R](settings.margin_s)

    def add(self, block: Samples) -> Iterator[Decision[R]]:
        self._blocks.append(block)
        if len(self._blocks) == CHUNK_BLOCKS:
            sound, self._blocks = np.concatenate(self._blocks), []
            yield from self._step(sound)

    def finish(self) -> Iterator[Decision[R]]:
        """The stream's end ends an utterance, as silence would."""
        ended_at = self._sound.now + len(self._blocks) * BLOCK / RATE
        for block in SILENCE:
            yield from (decision._replace(at=ended_at) for decision in self.add(block))

    def _step(self, sound: Samples) -> Iterator[Decision[R]]:
        self._sound.add(sound)
        stages, now = self._stages, self._sound.now
        utterances = stages.find_speech(sound)
        decoded = self._decode(utterances)
        decoded += self._decode(self._joined_to_first_half(decoded))
        found = [*candidates(decoded, stages.read, stages.expect)]
        found = [*map(self._in_context, found + self._outcomes.still_waiting(found))]
        decisions = [stages.judge(it, measure(it), now) for it in found]
        return map(self._with_wider_cut, self._outcomes.settle(decisions, now))

    def _decode(self, utterances: Iterable[Utterance]) -> list[Decoded]:
        return [*self._decoder.decode(self._outcomes.unanswered(utterances))]

    def _joined_to_first_half(self, decoded: Sequence[Decoded]) -> Iterator[Utterance]:
        """A pause in a call may be longer than any that the speech network bridges: "three... and four"."""
        for utterance, *_ in decoded[:1]:
            earlier = self._decoder.before(utterance, self._settings.max_pause_s)
            if earlier and self._stages.read(earlier.transcripts[0]).unfinished:
                yield earlier.utterance.joined(utterance)

    def _in_context(self, candidate: Candidate[R]) -> Candidate[R]:
        candidate = candidate._replace(around=self._stages.survey(self._sound, candidate.utterance))
        if candidate.around.spoke_before > self._settings.min_spoke_before_chance:
            longer = candidate.utterance._replace(start=candidate.utterance.start - self._settings.lead_in_s)
            for from_earlier in self._decode([longer]):
                return with_lead_in(candidate, from_earlier, self._stages.read)
        return candidate

    def _with_wider_cut(self, decision: Decision[R]) -> Decision[R]:
        """Dictation hears free words better with more of the room's sound around them."""
        cut = self._sound.cut(decision.candidate.utterance, self._settings.wide_margin_s)
        return decision._replace(candidate=decision.candidate._replace(cut=cut))


def utterances(blocks: Iterable[Samples], settings: Settings = SETTINGS) -> Iterator[Samples]:
    """The sound of each, whatever its words."""
    speech, recent, since = SpeechFinder(), RecentSound(), 0.0
    blocks = chain(blocks, SILENCE)
    for chunk in zip(*[blocks] * CHUNK_BLOCKS, strict=False):
        recent.add(sound := np.concatenate(chunk))
        for it in speech.add(sound)[:1]:
            if it.ended > LIKELY and since < it.end < recent.now - settings.max_wait_s:
                yield recent.cut(it, settings.wide_margin_s).sound
                since = recent.now
