"""The listener, with what the game and the dice lead it to expect."""

from collections.abc import Callable, Iterator

from grammar.parsing.heard import Reading, Vocabulary
from threeman.referee.noticed import Thrown, Uncalled
from threeman.sound.expectation import Expectation
from voice.audio import BLOCK, RATE, Samples
from voice.clatter import ClatterDetector
from voice.recognition.candidates import Candidate, Prior
from voice.recognition.finder import Finder
from voice.recognition.judge import Decision
from voice.recognition.listener import Listener, Stages
from voice.recognition.transcriber import Transcription

Found = Decision[Reading] | Thrown | Uncalled


class GameListener:
    """For one stream. The judge's training listens through this too, so it meets what play will."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        transcribe: Callable[[Samples, Vocabulary], Transcription],
        judge: Callable[[Candidate[Reading], Prior, float], Decision[Reading]],
    ) -> None:
        self._vocabulary, self.expectation = vocabulary, Expectation(vocabulary.moment)
        self._clatters, self._blocks = ClatterDetector(), 0
        self._listener = Listener(
            Stages(
                Finder().add,
                lambda cut: transcribe(cut, self._vocabulary),
                lambda text: self._vocabulary.read(text),
                self.expectation.prior,
                judge,
            )
        )

    def add(self, block: Samples, vocabulary: Vocabulary, behind_s: float = 0) -> Iterator[Found]:
        """The vocabulary is that of the game as it now stands."""
        self._vocabulary, self._blocks = vocabulary, self._blocks + 1
        expectation, now = self.expectation, self._blocks * BLOCK / RATE
        expectation.follow(vocabulary.moment, now)
        if (clatter := self._clatters.add(block)) and expectation.throws.heard(clatter):
            yield Thrown()
        if expectation.throws.is_uncalled(now):
            yield Uncalled()
        yield from map(expectation.decided, self._listener.add(block, behind_s))

    def finish(self) -> Iterator[Found]:
        return map(self.expectation.decided, self._listener.finish())
