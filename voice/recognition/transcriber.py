"""Writing down an utterance in any words, with the tuned Whisper of docs/developers/training.md."""

from collections.abc import Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import ctranslate2
from tokenizers import Tokenizer, decoders

from voice.audio import RATE, Samples
from voice.recognition.features import spectrogram

START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
BEFORE_NAMES = "<|startofprev|>"
TRANSCRIPTS = 4
MOST_PROMPT_TOKENS = 100  # twenty usual names take about forty
MOST_TOKENS_PER_S = 9  # more than anybody says, so that a loop ends soon


class Transcript(NamedTuple):
    text: str
    chance: float


class Transcription(NamedTuple):
    transcripts: Sequence[Transcript]  # the likeliest first
    whole: float  # the chance that the cut ends with all of one utterance by somebody near
    check: str = ""  # what a second recogniser read, if it was asked


def prompt(tokenizer: Tokenizer, names: Sequence[str]) -> list[str]:
    named, start = (
        tokenizer.encode(text, add_special_tokens=False).tokens
        for text in (" ".join([BEFORE_NAMES, *names]), "".join(START))
    )
    return [*named[:MOST_PROMPT_TOKENS], *start]


class Transcriber:
    """One serves every stream."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)

    def transcribe(self, cut: Samples, names: Sequence[str]) -> Transcription:
        """Of the last utterance in the cut. Those names are spelt as given."""
        start = prompt(self._tokenizer, names)
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(spectrogram(cut)[None]),
            [start],
            beam_size=TRANSCRIPTS,
            num_hypotheses=TRANSCRIPTS,
            length_penalty=0,  # so that a score is a log of a chance
            max_length=2 * (len(start) + round(MOST_TOKENS_PER_S * len(cut) / RATE)),
            suppress_blank=False,
            suppress_tokens=[],
            return_scores=True,
            return_no_speech_prob=True,
        )
        texts = map(_text, result.sequences)
        return Transcription([*map(Transcript, texts, map(exp, result.scores))], 1 - result.no_speech_prob)


def _text(tokens: Sequence[str]) -> str:
    words = [token for token in tokens if not token.startswith("<|")]
    return str(decoders.ByteLevel().decode(words)).strip()
