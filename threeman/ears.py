"""The listener joined to the grammar: sound in, calls out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from grammar.parser import Moment, Parser
from grammar.vocabulary import Vocabulary, phrases
from threeman.call import Call
from voice.audio import RATE, Samples
from voice.listener import utterances
from voice.recogniser import Model, Recogniser


class Ears:
    def __init__(self, model: Path) -> None:
        self._model = Model(model)
        self._parser: Parser | None = None

    def knows(self, word: str) -> bool:
        return self._model.knows(word)

    def words(self) -> Iterable[str]:
        return self._model.words()

    def attend(self, parser: Parser, moment: Moment) -> None:
        if parser is not self._parser:
            self._parser, self._recogniser = parser, Recogniser(self._model, phrases(parser, self.knows))
        self._vocabulary = Vocabulary(parser, moment)

    def listen(self, blocks: Iterable[Samples]) -> Iterator[Call]:
        for samples, at in utterances(blocks):
            best = self._recogniser.transcribe(samples, at - len(samples) / RATE)[0]
            if match := self._vocabulary.meaning(best.text.split()):
                yield Call(match.command, best.text, True, best.words[0].start, best.words[-1].end, at)

    def dictate(self, blocks: Iterable[Samples]) -> Iterator[list[str]]:
        recogniser = Recogniser(self._model)
        for samples, _ in utterances(blocks):
            if texts := [one.text for one in recogniser.transcribe(samples)[:5] if one.words]:
                yield texts
