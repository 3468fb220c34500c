"""The listener joined to the grammar: sound in, calls out."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from engine.actions import Join, MakeRule
from grammar.commands import Command
from grammar.names import spoken_form
from grammar.network import talk
from grammar.network.vocabulary import Reading, Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.teaching import NO_RULE
from threeman.loading import uncollected
from threeman.referee.call import VOICE, Call
from threeman.sound.rules import SURELY_BEGUN, take_down_rule
from voice.audio import AudioError, Samples
from voice.recognition.confidence import Belief, Judge, Weights
from voice.recognition.dictation import dictation
from voice.recognition.listener import Heard, Listener, utterances
from voice.recognition.model import Model, quietly
from voice.recognition.recogniser import Recogniser, Transcript


class Found(NamedTuple):
    heard: Heard[Reading]
    sure: bool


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

    def candidates(self, blocks: Iterable[Samples]) -> Iterator[Heard[Reading]]:
        """Everything that may have been a call, believable or not, each time that it is weighed."""
        return Listener(self._transcribe, self._read).listen(blocks)

    def find(self, blocks: Iterable[Samples]) -> Iterator[Found]:
        """The calls, before any free words in them have been taken down."""
        listener, judge = Listener(self._transcribe, self._read), Judge(Weights.fitted())
        for heard in listener.listen(blocks := iter(blocks)):
            if heard.reading.meaning is NO_RULE:
                if min(heard.evidence.lead, heard.evidence.lead_in_talk) > SURELY_BEGUN:
                    yield Found(listener.hear_out(heard, blocks), True)
                continue
            if (belief := judge.belief(heard)) is Belief.SURE:
                listener.settle(heard)
            if belief is not Belief.CHATTER:
                yield Found(heard, belief is Belief.SURE)

    def take_down(self, found: Found) -> Call:
        """Slow for a call with free words, so live play does it on a thread of its own."""
        heard = found.heard
        if heard.reading.meaning is NO_RULE:
            return take_down_rule(heard, self._model.folder)
        command, words = self._spell_out(heard)
        # A newcomer's name comes from the whole language, so it is always read back.
        sure = found.sure and not isinstance(command, Join)
        return Call(command, words, VOICE, heard.words[0].start, heard.words[-1].end, heard.at, sure)

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Call]:
        """The calls, timed on the audio's clock."""
        return map(self.take_down, self.find(blocks))

    def dictate(self, blocks: Iterable[Samples]) -> Iterator[list[str]]:
        """The transcripts of each utterance, in any words, best first."""
        for sound in utterances(blocks):
            if (best := dictation(self._model.folder, sound))[0].words:
                yield [one.text for one in best if one.words]

    def _spell_out(self, heard: Heard[Reading]) -> tuple[Command, str]:
        """The command and its words, with any free speech among them taken down by dictation."""
        command, dictated, words = (
            heard.reading.meaning,
            heard.reading.dictated,
            [w.text for w in heard.words],
        )
        assert command
        if dictated:
            places = dictated.places
            start, end = heard.words[places[0]].start, heard.words[places[-1]].end
            transcript = dictation(self._model.folder, heard.sound, heard.start)[0]
            text = [w.text for w in transcript.words if start < (w.start + w.end) / 2 < end]
            words[places.start : places.stop] = text
            command = dictated.command(_spelt(text)) or _unspelt(command)
        return command, _spelt(words)

    def _read(self, words: tuple[str, ...]) -> Reading:
        return self._vocabulary.read(words)

    def _transcribe(self, sound: Samples, start: float) -> list[Transcript]:
        assert self._recogniser, "attend() comes before listen()"
        return self._recogniser.transcribe(sound, start)


def _spelt(words: Iterable[str]) -> str:
    """Without the labels that stand for asides and unknown words."""
    return " ".join(word for word in words if not word.startswith("["))


def _unspelt(command: Command) -> Command:
    """A rule or a newcomer whose words could not be taken down."""
    return Join("", command.after) if isinstance(command, Join) else MakeRule("")
