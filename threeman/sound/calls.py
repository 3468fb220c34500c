"""The listener joined to the grammar and the game: sound in, calls out."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from engine.actions import Join, Roll
from engine.values import Dice
from grammar.names import spoken_form
from grammar.network import talk
from grammar.network.vocabulary import Reading, Vocabulary
from grammar.parsing.parser import Moment, Parser
from threeman.loading import uncollected
from threeman.referee.call import VOICE, Call
from threeman.referee.noticed import NearlyHeard, Thrown, Uncalled
from threeman.sound.expectation import Expectation
from threeman.sound.free_words import as_heard, spelt_out
from threeman.sound.game_listener import Found, GameListener
from voice.audio import AudioError, Samples
from voice.recognition.candidates import Candidate, total
from voice.recognition.dictation import dictation
from voice.recognition.judge import Decision, Judge, State
from voice.recognition.listener import utterances
from voice.recognition.model import Model, quietly
from voice.recognition.recogniser import Recogniser, Transcript
from voice.recognition.settings import SETTINGS

CLOSE = 0.25  # a second roll is offered too if it has at least this fraction of the best one's share

Noticed = Call | NearlyHeard | Thrown | Uncalled


class CallFinder:
    def __init__(self, model: Path) -> None:
        self._model = Model(model)
        self._recogniser: Recogniser | None = None
        self._vocabulary = Vocabulary(Parser([]), Moment())
        self._names: list[str] | None = None
        self._builder = ThreadPoolExecutor(1, "recogniser")

    def knows(self, word: str) -> bool:
        return word in self._model.lexicon

    def words(self) -> Iterable[str]:
        return (word for word, _ in self._model.lexicon if word[0].isalpha())

    def attend(self, parser: Parser, moment: Moment) -> None:
        """Listen for this table's calls. Only before a game runs, as it waits for the recogniser."""
        with quietly(), uncollected():
            if built := self.follow(parser, moment):
                built.result()

    def follow(self, parser: Parser, moment: Moment) -> Future[None] | None:
        """Returns at once. New names need a new recogniser, and the old one serves until it is built."""
        self._vocabulary = Vocabulary(parser, moment)
        names = sorted(spoken_form(seat) for seat in parser.seats)
        if names == self._names:
            return None
        self._names = names
        return self._builder.submit(self._build, names)

    def _build(self, names: list[str]) -> None:
        try:
            self._recogniser = self._model.for_network(talk.network(names))
        except AudioError:
            self._names = None  # so that it is tried again
            raise

    def find(self, blocks: Iterable[Samples]) -> Iterator[Found]:
        """Each decision, before any free words in it have been taken down, and news of the dice."""
        expectation = Expectation(self._vocabulary.moment)
        listener = GameListener(self._vocabulary, expectation, self._transcribe, Judge.fitted().decide)
        for block in blocks:
            yield from listener.add(block, self._vocabulary)
        yield from listener.finish()

    def take_down(self, found: Found) -> Noticed | None:
        """Slow for a call with free words, so live play does it on a thread of its own."""
        if not isinstance(found, Decision):
            return found
        candidate, utterance = found.candidate, found.candidate.utterance
        if found.state is State.IGNORED:
            return NearlyHeard(as_heard(candidate)) if found.chance >= SETTINGS.min_chance else None
        command, words = spelt_out(candidate, self._model.folder)
        # A newcomer's name comes from the whole language, so it is always read back.
        sure = found.state is State.ACTED and not isinstance(command, Join)
        rival = None if sure else _close_roll(candidate)
        times = utterance.start, utterance.end, found.at
        return Call(command, words, VOICE, *times, sure, rival=rival) if command else None

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Call]:
        """Only the calls, timed on the audio's clock."""
        return (noticed for noticed in map(self.take_down, self.find(blocks)) if isinstance(noticed, Call))

    def dictate(self, blocks: Iterable[Samples]) -> Iterator[list[str]]:
        """The transcripts of each utterance, in any words, best first."""
        for sound in utterances(blocks):
            if (best := dictation(self._model.folder, sound))[0].words:
                yield [one.text for one in best if one.words]

    def _transcribe(self, sound: Samples, start: float) -> list[Transcript]:
        assert self._recogniser, "attend() comes before find()"
        return self._recogniser.transcribe(sound, start)


def _close_roll(candidate: Candidate[Reading]) -> Dice | None:
    """Another roll that the recogniser finds nearly as likely."""
    rolls = [it for it in candidate.rivals if isinstance(it.reading.meaning, Roll)]
    for dice in (it.reading.numbers for it in rolls):
        is_close = total([it for it in rolls if it.reading.numbers == dice]) > CLOSE * total(
            candidate.wordings
        )
        if is_close and sorted(dice or ()) != sorted(candidate.reading.numbers or ()):
            return dice
    return None
