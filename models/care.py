"""MiniLM, tuned to tell whether a line says that somebody should not be drinking."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from models.tuned import TOKENIZER, TunedModel, Weights, fill_linear, fill_norm

LAYERS, HEADS = 12, 12
# The chances from which a reading counts. Much talk has an "I", so one about the speaker needs more.
LIKELY, LIKELY_OF_THE_SPEAKER = 0.75, 0.94


def _spec(weights: Weights, tokens: list[str]) -> Any:
    from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec

    encoder = TransformerEncoderSpec(
        LAYERS, HEADS, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    words, places, kinds = (
        weights[f"embeddings.{of}_embeddings.weight"] for of in ("word", "position", "token_type")
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight, encoder.position_encodings.encodings = words, places + kinds[0]
    fill_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for place, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{place}", layer.self_attention
        fill_linear(
            attention.linear[0],
            weights,
            *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")),
        )
        fill_linear(attention.linear[1], weights, f"{at}.attention.output.dense")
        fill_norm(attention.layer_norm, weights, f"{at}.attention.output.LayerNorm")
        fill_linear(layer.ffn.linear_0, weights, f"{at}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, weights, f"{at}.output.dense")
        fill_norm(layer.ffn.layer_norm, weights, f"{at}.output.LayerNorm")
    spec = TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(tokens)
    spec.config.unk_token, spec.config.layer_norm_epsilon = "[UNK]", 1e-12
    return spec


CARE = TunedModel(
    "The care model",
    "sentence-transformers/all-MiniLM-L12-v2",
    "a50ef00143b4d5391434df20ae11632588ac25be",
    "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
    "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    Path(__file__).with_name("care.safetensors"),
    _spec,
)


def open_tokenizer(path: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    return tokenizer


class CareModel:
    """The prepared model, loaded."""

    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Encoder

        self._encoder = Encoder(str(folder), intra_threads=1)
        self._tokenizer = open_tokenizer(folder / TOKENIZER)
        with safe_open(CARE.change, "numpy") as change:
            self._weight, self._bias = change.get_tensor("head.weight")[0], change.get_tensor("head.bias")[0]

    def asks_for_care(self, reading: str, of_the_speaker: bool) -> bool:
        """Whether it says that its subject should not be drinking."""
        return self.chance(reading) >= (LIKELY_OF_THE_SPEAKER if of_the_speaker else LIKELY)

    def chance(self, reading: str) -> float:
        states = self._encoder.forward_batch([self._tokenizer.encode(reading).ids]).last_hidden_state
        log_odds = np.asarray(states)[0].mean(0) @ self._weight + self._bias
        return float(1 / (1 + np.exp(-log_odds)))
