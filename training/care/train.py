"""Tune a small sentence model to tell whether a reading says that its subject should not be drinking."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from models.care import CARE, HEADS, LAYERS, open_tokenizer
from threeman.storage import paths
from training import changes
from training.care.examples import Line, as_transcribed, lines, readings

PASSES, BATCH, RANK = 4, 32, 16
PACE, WARM_UP = 2e-3, 30  # the learning rate, and the steps in which it is reached
TARGETS = {True: 0.97, False: 0.01}  # the labels are not certain

Weights = dict[str, Tensor]
Batch = tuple[Tensor, Tensor]


def train(data: Path, effort: float) -> Path:
    torch.manual_seed(0)
    base, tokenizer_file = CARE.base(paths.cache())
    tokenizer, chance, learnt = open_tokenizer(tokenizer_file), Random(0), lines(data)
    batches = [batch for _ in range(PASSES) for batch in _batches(learnt, tokenizer, chance)]
    changes.save(_learn(load_file(base), batches[: ceil(len(batches) * effort)]), CARE.change)
    return CARE.change


def _learn(base: Weights, batches: list[Batch]) -> Weights:
    """Only the change that ships is learnt: two thin factors for each matrix, and the output."""
    matrices = {
        name: it.bfloat16() for name, it in base.items() if name.startswith("encoder.") and it.ndim == 2
    }
    width = base["embeddings.LayerNorm.weight"].numel()
    change = {"head.weight": 0.02 * torch.randn(1, width), "head.bias": torch.zeros(1)}
    for name, matrix in matrices.items():
        outputs, inputs = matrix.shape
        change[f"{name}.up"] = torch.zeros(outputs, RANK)
        change[f"{name}.down"] = torch.randn(RANK, inputs) / inputs**0.5
    optimiser = torch.optim.AdamW([each.requires_grad_() for each in change.values()], fused=True)
    for step, (tokens, targets) in enumerate(tqdm(batches, mininterval=30)):
        optimiser.param_groups[0]["lr"] = PACE * min((step + 1) / WARM_UP, 1 - step / len(batches))
        optimiser.zero_grad()
        guesses = scores(base | matrices | change, tokens, dropout=0.1)
        loss = functional.binary_cross_entropy_with_logits(guesses, targets, reduction="sum") / BATCH
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(change.values(), 1)
        optimiser.step()
    return change


def _batches(learnt: Iterable[Line], tokenizer: Tokenizer, chance: Random) -> list[Batch]:
    """One pass. A batch's readings have one length, so that nothing is spent on padding."""
    by_length = defaultdict(list)
    for text, care in (reading for line in learnt for reading in readings(line, chance)):
        tokens = tokenizer.encode(as_transcribed(text, chance)).ids
        by_length[len(tokens)].append((tokens, TARGETS[care]))
    batches = []
    for alike in by_length.values():
        chance.shuffle(alike)
        for first in range(0, len(alike), BATCH):
            all_tokens, targets = zip(*alike[first : first + BATCH], strict=True)
            batches.append((torch.tensor(all_tokens), torch.tensor(targets)))
    chance.shuffle(batches)
    return batches


def scores(weights: Weights, tokens: Tensor, dropout: float = 0) -> Tensor:
    """BERT, the mean of its tokens, and one linear output: the log odds of each row."""

    def linear(name: str, inputs: Tensor) -> Tensor:
        matrix, up, down = (weights[f"{name}.weight{part}"] for part in ("", ".up", ".down"))
        outputs = functional.linear(inputs.to(matrix.dtype), matrix) + weights[f"{name}.bias"]
        return outputs + inputs @ down.T @ up.T

    def norm(name: str, inputs: Tensor) -> Tensor:
        scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(inputs, scale.shape, scale, shift, 1e-12)

    def added(name: str, inputs: Tensor, to: Tensor) -> Tensor:
        return norm(name, to + functional.dropout(linear(f"{name}.dense", inputs), dropout))

    words, places, kinds = (
        weights[f"embeddings.{of}_embeddings.weight"] for of in ("word", "position", "token_type")
    )
    states = functional.dropout(
        norm("embeddings", words[tokens] + places[: tokens.shape[1]] + kinds[0]), dropout
    )
    for layer in (f"encoder.layer.{place}" for place in range(LAYERS)):
        query, key, value = (
            linear(f"{layer}.attention.self.{part}", states).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        states = added(f"{layer}.attention.output", attended, states)
        wide = linear(f"{layer}.intermediate.dense", states)
        activated = wide * torch.special.ndtr(wide)  # GELU, in the form that a CPU learns fastest from
        states = added(f"{layer}.output", activated, states)
    return functional.linear(states.mean(1), weights["head.weight"], weights["head.bias"])[:, 0]
