"""The listener joined to the grammar: sound in, calls out."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from engine.actions import Join
from grammar.commands import Command
from grammar.names import spoken_form
from grammar.parsing import vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.parsing.vocabulary import Reading
from threeman.referee.call import VOICE, Call
from voice.audio import Samples
from voice.recognition.confidence import Belief, belief
from voice.recognition.dictation import dictation
from voice.recognition.listener import Heard, Listener, utterances
from voice.recognition.model import Model, quietly
from voice.recognition.recogniser import Recogniser, Transcript

BEST_FEW = 5


class Found(NamedTuple):
    heard: Heard[Reading]
    sure: bool


class CallFinder:
    def __init__(self, model: Path) -> None:
        self._model = Model(model)
        self._recogniser: Recogniser | None = None
        self._attending = Parser([]), Moment()
        self._names: list[str] | None = None
        self._builder = ThreadPoolExecutor(1, "recogniser")

    def knows(self, word: str) -> bool:
        return word in self._model.lexicon

    def words(self) -> Iterable[str]:
        return (word for word, _ in self._model.lexicon if word[0].isalpha())

    def attend(self, parser: Parser, moment: Moment) -> None:
        """Listen for this table's calls. Only before a game runs, as it waits for the recogniser."""
        with quietly():
            if built := self.follow(parser, moment):
                built.result()

    def follow(self, parser: Parser, moment: Moment) -> Future[None] | None:
        """Returns at once. New names need a new recogniser, and the old one serves until it is built."""
        self._attending = parser, moment
        names = sorted(spoken_form(seat) for seat in parser.seats)
        if names == self._names:
            return None
        self._names = names
        return self._builder.submit(self._build, names)

    def _build(self, names: list[str]) -> None:
        self._recogniser = self._model.for_network(vocabulary.network(names))

    def candidates(self, blocks: Iterable[Samples]) -> Iterator[Heard[Reading]]:
        """Everything that may have been a call, believable or not."""
        return Listener(self._transcribe, self._read).listen(blocks)

    def find(self, blocks: Iterable[Samples]) -> Iterator[Found]:
        """The calls, before any free words in them have been taken down."""
        for heard in self.candidates(blocks):
            if (believed := belief(heard.evidence)) is not Belief.CHATTER:
                yield Found(heard, believed is Belief.SURE)

    def take_down(self, found: Found) -> Call:
        """Slow for a call with free words, so live play does it on a thread of its own."""
        heard = found.heard
        command, words = self._spell_out(heard)
        # A newcomer's name comes from the whole language, so it is always read back.
        sure = found.sure and not isinstance(command, Join)
        return Call(command, words, VOICE, heard.words[0].start, heard.words[-1].end, heard.at, sure)

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Call]:
        """The calls, timed on the audio's clock."""
        return map(self.take_down, self.find(blocks))

    def dictate(self, blocks: Iterable[Samples]) -> Iterator[list[str]]:
        """The best few transcripts of each utterance, in any words."""
        for sound in utterances(blocks):
            if (best := dictation(self._model.folder, sound))[0].words:
                yield [one.text for one in best[:BEST_FEW] if one.words]

    def _spell_out(self, heard: Heard[Reading]) -> tuple[Command, str]:
        """The command and its words, with any free speech among them taken down by dictation."""
        match, words = heard.reading.match, [word.text for word in heard.words]
        assert match
        if not match.free:
            return match.command(), " ".join(words)
        start, end = heard.words[match.free[0]].start, heard.words[match.free[-1]].end
        dictated = dictation(self._model.folder, heard.sound, heard.start)[0].words
        text = [
            w.text for w in dictated if start < (w.start + w.end) / 2 < end and w.text != vocabulary.OTHER
        ]
        words[match.free.start : match.free.stop] = text
        return match.command(" ".join(text)), " ".join(words)

    def _read(self, words: Sequence[str]) -> Reading:
        return vocabulary.read(words, *self._attending)

    def _transcribe(self, sound: Samples, start: float) -> list[Transcript]:
        assert self._recogniser, "attend() comes before listen()"
        return self._recogniser.transcribe(sound, start)
