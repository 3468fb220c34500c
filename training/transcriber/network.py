"""Whisper with a low-rank change to each matrix, for training on a CPU.

The library's own takes only windows of 30 s. Here a batch's cuts lie end to end, so nothing is padded.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import conv1d, gelu, layer_norm, linear, scaled_dot_product_attention

from models.transcriber import HEADS, LAYERS

RANK = 32


class Gelu(torch.autograd.Function):
    """Looked up among all the numbers of bfloat16. Computing it would take a third of the training."""

    _every = torch.arange(1 << 16).to(torch.uint16).view(torch.bfloat16).float().requires_grad_()
    _values = gelu(_every).detach().bfloat16()
    _slopes = torch.autograd.grad(gelu(_every).sum(), _every)[0].bfloat16()

    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:
        places = x.view(torch.uint16).flatten().int()
        context.slopes = Gelu._slopes.index_select(0, places).view_as(x)
        return Gelu._values.index_select(0, places).view_as(x)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        return gradient * context.slopes


class Changed(torch.autograd.Function):
    """A linear layer with its change, which is quicker to add to the matrix than to the outputs."""

    @staticmethod
    def forward(
        context: Any, x: Tensor, base: Tensor, bias: Tensor | None, up: Tensor, down: Tensor
    ) -> Tensor:
        up, down = up.bfloat16(), down.bfloat16()
        context.save_for_backward(x, matrix := torch.addmm(base, up, down), up, down)
        return linear(x, matrix, bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        x, matrix, up, down = context.saved_tensors
        of_up = (linear(x, down).float().T @ gradient.float()).T
        of_down = (gradient @ up).float().T @ x.float()
        return gradient @ matrix if context.needs_input_grad[0] else None, None, None, of_up, of_down


class Whisper:
    """Products are in bfloat16, which is three times as fast. Attention is far slower in it."""

    def __init__(self, weights: Path) -> None:
        self._base = {name.removeprefix("model."): values for name, values in load_file(weights).items()}
        self._fast = {name: values.bfloat16() for name, values in self._base.items()}
        self.change: dict[str, Tensor] = {}
        for name, matrix in self._base.items():
            if ".layers." in name and matrix.ndim == 2:
                outputs, inputs = matrix.shape
                self.change[f"model.{name}.up"] = torch.zeros(outputs, RANK).requires_grad_()
                self.change[f"model.{name}.down"] = (torch.randn(RANK, inputs) / inputs**0.5).requires_grad_()

    def scores(self, spectrograms: Sequence[Tensor], tokens: Sequence[Tensor], wanted: Tensor) -> Tensor:
        """Of each possible next token, at the wanted places among all the tokens."""
        sound, frames = self._placed("encoder", [*map(self._convolved, spectrograms)])
        for layer in (f"encoder.layers.{place}" for place in range(LAYERS)):
            sound = sound + self._attend(f"{layer}.self_attn", sound, frames)
            sound = sound + self._feed_forward(layer, sound)
        sound = self._norm("encoder.layer_norm", sound)

        embeddings = "decoder.embed_tokens.weight"
        words, lengths = self._placed("decoder", [self._base[embeddings][each] for each in tokens])
        for layer in (f"decoder.layers.{place}" for place in range(LAYERS)):
            words = words + self._attend(f"{layer}.self_attn", words, lengths, causal=True)
            words = words + self._attend(f"{layer}.encoder_attn", words, lengths, (sound, frames))
            words = words + self._feed_forward(layer, words)
        return linear(self._norm("decoder.layer_norm", words[wanted]), self._fast[embeddings]).float()

    def _convolved(self, x: Tensor) -> Tensor:
        for stride in (1, 2):
            weight, bias = (self._base[f"encoder.conv{stride}.{part}"] for part in ("weight", "bias"))
            x = gelu(conv1d(x, weight, bias, stride, padding=1))
        return x.T

    def _placed(self, half: str, rows: Sequence[Tensor]) -> tuple[Tensor, list[int]]:
        positions = self._base[f"{half}.embed_positions.weight"]
        return torch.cat([each + positions[: len(each)] for each in rows]), [*map(len, rows)]

    def _attend(
        self,
        name: str,
        x: Tensor,
        lengths: list[int],
        to: tuple[Tensor, list[int]] | None = None,
        causal: bool = False,
    ) -> Tensor:
        own = self._norm(f"{name}_layer_norm", x), lengths
        queries, keys, values = (
            self._linear(f"{name}.{part}_proj", rows).float().unflatten(1, (HEADS, -1)).split(counts)
            for part, (rows, counts) in zip("qkv", (own, to or own, to or own), strict=True)
        )
        mixed = (
            scaled_dot_product_attention(*(x.transpose(0, 1)[None] for x in one), is_causal=causal)[
                0
            ].transpose(0, 1)
            for one in zip(queries, keys, values, strict=True)
        )
        return self._linear(f"{name}.out_proj", torch.cat([*mixed]).flatten(1).bfloat16())

    def _feed_forward(self, layer: str, x: Tensor) -> Tensor:
        hidden = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return self._linear(f"{layer}.fc2", Gelu.apply(hidden))

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return layer_norm(x, x.shape[1:], self._base[f"{name}.weight"], self._base[f"{name}.bias"]).bfloat16()

    def _linear(self, name: str, x: Tensor) -> Tensor:
        up, down = (self.change[f"model.{name}.weight.{part}"] for part in ("up", "down"))
        return Changed.apply(x, self._fast[f"{name}.weight"], self._fast.get(f"{name}.bias"), up, down)
