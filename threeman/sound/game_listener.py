"""The listener, with what the game and the dice lead it to expect."""

from collections.abc import Callable, Iterator

from grammar.network.vocabulary import Reading, Vocabulary
from threeman.referee.noticed import Thrown, Uncalled
from threeman.sound.expectation import Expectation
from voice.audio import BLOCK, RATE, Samples
from voice.clatter import ClatterDetector
from voice.recognition.candidates import Candidate
from voice.recognition.decoding import Transcribe
from voice.recognition.judge import Decision
from voice.recognition.listener import Listener, Stages
from voice.recognition.measures import Doubts
from voice.recognition.recogniser import Transcript
from voice.recognition.speech import SpeechFinder
from voice.recognition.surroundings import survey

Found = Decision[Reading] | Thrown | Uncalled


class GameListener:
    """For one stream. The judge's training listens through this too, so it meets what play will."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        expectation: Expectation,
        transcribe: Transcribe,
        judge: Callable[[Candidate[Reading], Doubts, float], Decision[Reading]],
    ) -> None:
        self._vocabulary, self._expectation = vocabulary, expectation
        self._clatters, self._blocks = ClatterDetector(), 0
        stages = Stages(SpeechFinder().add, transcribe, self._read, expectation.prior, survey, judge)
        self._listener = Listener(stages)

    def add(self, block: Samples, vocabulary: Vocabulary) -> Iterator[Found]:
        """The vocabulary is that of the game as it now stands."""
        self._vocabulary, self._blocks = vocabulary, self._blocks + 1
        expectation, now = self._expectation, self._blocks * BLOCK / RATE
        expectation.follow(vocabulary.moment, now)
        if (clatter := self._clatters.add(block)) and expectation.throws.heard(clatter):
            yield Thrown()
        if expectation.throws.is_uncalled(now):
            yield Uncalled()
        yield from map(expectation.decided, self._listener.add(block))

    def finish(self) -> Iterator[Found]:
        return map(self._expectation.decided, self._listener.finish())

    def _read(self, transcript: Transcript) -> Reading:
        reading = self._vocabulary.read(transcript.texts)
        if not reading.exclaimed:
            return reading
        return self._expectation.roll_or_correction(reading, transcript.words[0].start)
