"""Whisper base, tuned to write down one short utterance at a table."""

import re
from pathlib import Path
from typing import Any

from models.tuned import TunedModel, Weights, fill_linear, fill_norm

LAYERS, HEADS = 6, 8
# A quarter of the tokens are for other alphabets or for times, and would only cost memory and time.
_ENGLISH = re.compile(r"Ġ?(?!<\|\d)[!-~]*")  # Ġ is a space


def _spec(weights: Weights, tokens: list[str]) -> Any:
    from ctranslate2.specs import WhisperSpec

    spec = WhisperSpec(LAYERS, HEADS, LAYERS, HEADS)
    for name in ("conv1", "conv2"):
        fill_linear(getattr(spec.encoder, name), weights, f"model.encoder.{name}")
    kept = [place for place, token in enumerate(tokens) if _ENGLISH.fullmatch(token)]
    spec.decoder.embeddings.weight = weights["model.decoder.embed_tokens.weight"][kept]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    for half, name in ((spec.encoder, "model.encoder"), (spec.decoder, "model.decoder")):
        half.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
        fill_norm(half.layer_norm, weights, f"{name}.layer_norm")
        for place, layer in enumerate(half.layer):
            at = f"{name}.layers.{place}"
            _fill_attention(layer.self_attention, weights, f"{at}.self_attn", "q k v", "out")
            if half is spec.decoder:
                _fill_attention(layer.attention, weights, f"{at}.encoder_attn", "q", "k v", "out")
            fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
            fill_linear(layer.ffn.linear_0, weights, f"{at}.fc1")
            fill_linear(layer.ffn.linear_1, weights, f"{at}.fc2")
    spec.register_vocabulary([tokens[place] for place in kept])
    return spec


def _fill_attention(spec: Any, weights: Weights, name: str, *groups: str) -> None:
    fill_norm(spec.layer_norm, weights, f"{name}_layer_norm")
    for linear, group in zip(spec.linear, groups, strict=True):
        fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in group.split()))


TRANSCRIBER = TunedModel(
    "The transcriber",
    "openai/whisper-base",
    "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
    Path(__file__).with_name("transcriber.safetensors"),
    _spec,
)
