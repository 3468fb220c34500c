"""Synthetic speech from Kokoro-82M, in its own voices and in blends of them."""

from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from kokoro_onnx.tokenizer import Tokenizer

from simulation.voices import trimmed
from voice.audio import RATE, Samples

KOKORO_RATE = 24_000


class Kokoro:
    """The folder holds `model_quantized.onnx` and `voices/`."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(folder / "model_quantized.onnx", options)
        self._voices, self._tokenizer = folder / "voices", Tokenizer()

    def say(self, text: str, voice: str, speed: float) -> Samples:
        """With no silence around it. "af_bella+bm_daniel" is half of each voice."""
        accent = "en-gb" if voice.startswith("b") else "en-us"
        tokens = self._tokenizer.tokenize(self._tokenizer.phonemize(text, accent))
        styles = [np.fromfile(self._voices / f"{name}.bin", np.float32) for name in voice.split("+")]
        style = np.mean(styles, 0).reshape(-1, 1, 256)[len(tokens)]
        inputs = {"input_ids": [[0, *tokens, 0]], "style": style, "speed": np.float32([speed])}
        return trimmed(soxr.resample(self._session.run(None, inputs)[0].ravel(), KOKORO_RATE, RATE))
