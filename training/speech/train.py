"""Train the network of voice/recognition/speech.py."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, pad
from tqdm import trange

from training.muon import Muon
from training.speech.conversations import STEPS, UNKNOWN, Conversation
from voice.recognition.speech import HINDSIGHT, KINDS, LAGS, LONGEST, NUMBERS

WIDTH, KEY = 192, 32
BATCH, CROP = 24, 250  # conversations, and steps of each
SETTLING = 20  # steps at the start of a crop that are not scored
PACE, DROPOUT = 4e-3, 0.1
LOSS_WEIGHTS = (1, 0.4, 0.6, 0.7)
SAVED_EVERY = 250  # steps


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.input = nn.Linear(features, 256)
        self.first, self.second = nn.GRU(256, WIDTH), nn.GRU(WIDTH, WIDTH)
        self.summary = nn.Linear(2 * WIDTH, WIDTH)
        self.lag, self.kind = nn.Linear(WIDTH, 1 + len(LAGS)), nn.Linear(WIDTH, len(KINDS))
        self.numbers = nn.Linear(WIDTH, 2 * len(NUMBERS))
        self.key, self.query = nn.Linear(WIDTH, KEY), nn.Linear(WIDTH, KEY)
        waves = (torch.arange(LONGEST)[:, None] / LONGEST) ** 0.5 * torch.arange(KEY) * torch.pi / 2
        self.distances = nn.Parameter(waves.cos() / 2)
        # Each crop starts from where the last left off, as a stream never starts afresh.
        self._states = torch.zeros(2, 1, BATCH, WIDTH)

    def losses(self, x: Tensor, lag: Tensor, back: Tensor, kind: Tensor, numbers: Tensor) -> Tensor:
        """Of the end, the start, the kind and the numbers. Arguments are by step, then by crop."""
        x = self.input(dropout(x, DROPOUT, self.training)).relu()
        first, first_state = self.first(x, self._states[0])
        second, second_state = self.second(first, self._states[1])
        self._states = torch.stack([first_state, second_state]).detach()
        summary = self.summary(dropout(torch.cat([first, second], -1), DROPOUT, self.training)).relu()

        step, crop = torch.nonzero(back != UNKNOWN, as_tuple=True)
        queries, keys = self.query(summary), self.key(summary)
        matches = pad(torch.einsum("tbk,sbk->tbs", queries, keys)[step, crop], (1, 0), value=-1e4)
        places = (step[:, None] + 1 - torch.arange(LONGEST)).clamp(min=0)
        starts = matches.gather(1, places) + queries[step, crop] @ self.distances.T
        pairs = (self.lag(summary), lag), (starts, back[step, crop]), (self.kind(summary), kind)
        pairs += ((self.numbers(summary).unflatten(-1, (2, -1)), numbers),)
        return torch.stack(
            [cross_entropy(s.flatten(0, -2), right.flatten()) for s, right in pairs]
        ).nan_to_num()


def labels(conversation: Conversation) -> np.ndarray:
    """At each step: the lag's class, how far back the start's key lies, the kind, and the two numbers."""
    rows = np.full((STEPS, 5), UNKNOWN)
    rows[:, 0] = 0
    for start, end, *classes in conversation.utterances:
        steps = np.arange(end + LAGS.start, min(end + LAGS.stop, STEPS))
        back = (steps - start - HINDSIGHT).clip(0)
        rows[steps] = np.c_[1 + steps - end - LAGS.start, back, np.tile(classes, (len(steps), 1))]
    return rows


def batch(
    features: Sequence[np.ndarray], labelled: Sequence[np.ndarray], chance: np.random.Generator
) -> list[Tensor]:
    which = chance.integers(len(features), size=BATCH)
    firsts = chance.integers(-CROP // 4, STEPS - CROP, BATCH).clip(0)  # a stream's very start comes up often
    x, y = (
        torch.tensor(np.stack([rows[n][at : at + CROP] for n, at in zip(which, firsts, strict=True)], 1))
        for rows in (features, labelled)
    )
    y[:SETTLING] = UNKNOWN
    lag, back, kind = y[..., :3].unbind(-1)
    back[(back > torch.arange(CROP)[:, None]) | (back >= LONGEST)] = UNKNOWN  # it began before the crop
    return [x.float(), lag, back, kind, y[..., 3:]]


def train(conversations: Sequence[Conversation], steps: int, path: Path) -> None:
    torch.manual_seed(0)
    torch.backends.mkldnn.enabled = False  # which slows a recurrent layer's small products
    chance = np.random.default_rng(0)
    features, labelled = [each.features for each in conversations], [*map(labels, conversations)]
    sample = torch.tensor(np.concatenate(features[:200])).float()
    mean, spread = sample.mean(0), sample.std(0)
    network = Network(len(mean))
    hidden = [p for name, p in network.named_parameters() if p.ndim == 2 and min(p.shape) >= WIDTH]
    others = [p for p in network.parameters() if not any(p is each for each in hidden)]
    optimisers = Muon(hidden), torch.optim.AdamW(others)
    for step in (progress := trange(steps, mininterval=30)):
        x, *right = batch(features, labelled, chance)
        network.zero_grad()
        losses = network.losses((x - mean) / spread, *right)
        (losses @ torch.tensor(LOSS_WEIGHTS)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = PACE * min((step + 1) / 20, 1, 1.6 * (1 - step / steps))
            optimiser.step()
        progress.set_postfix_str(str(losses.detach().numpy().round(2)), refresh=False)
        if (steps - 1 - step) % SAVED_EVERY == 0:
            _save(network, mean, spread, path)


def _save(network: Network, mean: Tensor, spread: Tensor, path: Path) -> None:
    weights = network.state_dict()
    weights["input.weight"] = weights["input.weight"] / spread  # so that features need no scaling
    weights["input.bias"] = weights["input.bias"] - weights["input.weight"] @ mean
    np.savez(path, **{name: values.half().numpy() for name, values in weights.items()})
