"""Tune a small sentence model to tell whether a reading says that its subject should not be drinking."""

from collections import defaultdict
from collections.abc import Callable, Iterable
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
from training.care.examples import Line, as_transcribed, everyday_lines, lines, readings

PASSES, BATCH, RANK = 4, 16, 32
WARM_UP = 40  # steps in which the learning rate is reached
HELD_OUT = 20  # one line in so many is not learnt, so that the threshold can be chosen on it
TARGETS = {True: 0.95, False: 0.02}  # the labels are not certain

Weights = dict[str, Tensor]
Batch = tuple[Tensor, Tensor]


def train(data: Path, effort: float) -> Path:
    """First all but the embeddings learn. Then the change is cut to its rank, and learns everyday talk."""
    torch.manual_seed(0)
    base, tokenizer_file = CARE.base(paths.cache())
    before, tokenizer, chance = load_file(base), open_tokenizer(tokenizer_file), Random(0)
    learnt = [line for place, line in enumerate(lines(data)) if place % HELD_OUT]
    width = before["embeddings.LayerNorm.weight"].numel()
    tuned = {name: values.clone() for name, values in before.items() if name.startswith("encoder.")}
    tuned |= {"head.weight": 0.02 * torch.randn(1, width), "head.bias": torch.zeros(1)}
    batches = [batch for _ in range(PASSES) for batch in _batches(learnt, tokenizer, chance)]
    _learn(tuned, lambda: before | tuned, batches[: ceil(len(batches) * effort)], pace=1e-4)
    change = _cut({name: values.detach() - before.get(name, 0) for name, values in tuned.items()})
    refine(before, change, _batches(learnt + 2 * everyday_lines(data), tokenizer, chance), effort)
    changes.save(change, CARE.change)
    return CARE.change


def refine(before: Weights, change: Weights, batches: list[Batch], effort: float) -> None:
    def changed() -> Weights:
        return before | {name: before.get(name, 0) + values for name, values in change.items()}

    _learn(change, changed, batches[: ceil(len(batches) * effort)], pace=3e-4)


def _cut(differences: Weights) -> Weights:
    """Both factors of a matrix get the same size, so that they learn at the same pace."""
    change = {name: values for name, values in differences.items() if values.squeeze().ndim < 2}
    for name in [name for name in differences if name not in change]:
        up, down = changes.low_rank(name, differences[name], RANK).values()
        size = up.norm(dim=0).sqrt().clamp(1e-6)
        change |= {f"{name}.up": up / size, f"{name}.down": down * size[:, None]}
    return change


def _learn(learning: Weights, weights: Callable[[], Weights], batches: list[Batch], pace: float) -> None:
    optimiser = torch.optim.AdamW([each.requires_grad_() for each in learning.values()], fused=True)
    for step, (tokens, targets) in enumerate(tqdm(batches, mininterval=30)):
        optimiser.param_groups[0]["lr"] = pace * min((step + 1) / WARM_UP, 1 - step / len(batches))
        optimiser.zero_grad()
        guesses = scores(weights(), tokens, dropout=0.1)
        loss = functional.binary_cross_entropy_with_logits(guesses, targets, reduction="sum") / BATCH
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(learning.values(), 1)
        optimiser.step()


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
        with torch.autocast("cpu", torch.bfloat16):
            outputs = functional.linear(inputs, weights[f"{name}.weight"], weights[f"{name}.bias"]).float()
        if (down := weights.get(f"{name}.weight.down")) is not None:
            return outputs + inputs @ down.T @ weights[f"{name}.weight.up"].T
        return outputs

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
        states = added(
            f"{layer}.output", functional.gelu(linear(f"{layer}.intermediate.dense", states)), states
        )
    return functional.linear(states.mean(1), weights["head.weight"], weights["head.bias"])[:, 0]
