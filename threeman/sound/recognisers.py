"""The transcriber and Vosk together, or whichever of the two is at hand."""

from pathlib import Path
from typing import NamedTuple

from grammar.names import spoken_form
from grammar.parsing.heard import Vocabulary
from grammar.phrases.wordings import plain_calls, plain_rolls
from models import speech
from models.errors import Unreachable
from models.transcriber import TRANSCRIBER
from threeman.errors import notify
from threeman.storage import paths
from voice.audio import Samples
from voice.recognition.phrases import OTHER, PhraseReader
from voice.recognition.transcriber import Transcriber, Transcription

PLAIN_ONLY = "Until then, only plain calls are heard."
UNCHECKED = "Until then, rolls are not checked by it."


class Recognisers(NamedTuple):
    transcriber: Transcriber | None
    vosk: PhraseReader | None

    @classmethod
    def load(cls, vosk_model: Path | None) -> "Recognisers":
        """Fetches what is missing. If only one can be had, it says so and goes on."""
        transcriber, vosk, lacks = None, None, []
        try:
            vosk = PhraseReader(speech.locate(vosk_model, paths.cache()))
        except Unreachable as error:
            lacks.append(f"{error} {UNCHECKED}")
        try:
            transcriber = Transcriber(TRANSCRIBER.locate(paths.cache()))
        except Unreachable as error:
            if not vosk:
                raise
            lacks.append(f"{error} {PLAIN_ONLY}")
        for line in lacks:
            notify(line)
        return cls(transcriber, vosk)

    def transcribe(self, cut: Samples, vocabulary: Vocabulary) -> Transcription:
        names = tuple(map(spoken_form, vocabulary.parser.seats))
        if not self.transcriber:
            assert self.vosk
            return Transcription([self.vosk.read(cut, plain_calls(names))], whole=1)
        heard = self.transcriber.transcribe(cut, [name.title() for name in names])
        if self.vosk and any(vocabulary.read(text).numbers for text, _ in heard.transcripts):
            checked = self.vosk.read(cut, plain_rolls()).text.replace(OTHER, "").strip()
            is_whole = vocabulary.read(checked).words > 1  # a lone "fives" is most often half of a roll
            return heard._replace(check=checked if is_whole else OTHER)
        return heard
