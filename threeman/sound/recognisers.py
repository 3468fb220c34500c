"""The transcriber and Vosk together, or whichever of the two is at hand."""

from collections import defaultdict
from itertools import starmap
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
from voice.recognition.transcriber import Transcriber, Transcript, Transcription

PLAIN_ONLY = "Until then, only plain calls are heard."
UNCHECKED = "Until then, rolls are not checked by it."
MOST_EXTRA = 1  # words around a plain call, as Vosk alone turns other talk into the words of its phrases
CONFIRMED = 3  # so many times likelier is the roll that Vosk reads too
DOUBLES = 0.5  # as the transcriber learnt from more of them than dice give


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
            text, chance = self.vosk.read(cut, plain_calls(names))
            is_amid_talk = 0 < vocabulary.read(text).words < len(text.split()) - MOST_EXTRA
            return Transcription([Transcript(OTHER if is_amid_talk else text, chance)], whole=1)
        heard = self.transcriber.transcribe(cut, [name.title() for name in names])
        if self.vosk and any(vocabulary.read(text).numbers for text, _ in heard.transcripts):
            checked = self.vosk.read(cut, plain_rolls()).text.replace(OTHER, "").strip()
            is_whole = vocabulary.read(checked).words > 1  # a lone "fives" is most often half of a roll
            heard = heard._replace(check=checked if is_whole else OTHER)
        return _with_rolls_weighed(heard, vocabulary)


def _with_rolls_weighed(heard: Transcription, vocabulary: Vocabulary) -> Transcription:
    """This settles "two five" against "two fives". The rolls keep the chance that they had together."""
    checked, chances = vocabulary.read(heard.check).numbers, defaultdict[str, float](float)
    for text, chance in heard.transcripts:  # other tokens may spell the same text
        chances[text] += chance
    weighed = {
        text: chance * (CONFIRMED if dice == checked else 1) * (DOUBLES if dice[0] == dice[1] else 1)
        for text, chance in chances.items()
        if (dice := vocabulary.read(text).numbers)
    }
    before, after = sum(chances[text] for text in weighed), sum(weighed.values())
    chances |= {text: chance * before / after for text, chance in weighed.items()}
    return heard._replace(transcripts=sorted(starmap(Transcript, chances.items()), key=lambda it: -it.chance))
