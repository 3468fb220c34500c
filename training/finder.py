"""Train the network of voice/recognition/finder.py."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad
from tqdm import trange

from simulation.mixes import Said
from training.conversations import SECONDS, Conversation
from training.muon import Muon
from voice.recognition.features import STEP_S, Features
from voice.recognition.finder import HINDSIGHT, LAGS, LONGEST

STEPS = round(SECONDS / STEP_S)  # in a conversation
UNKNOWN = -100  # a class that PyTorch's losses pass over
AGES = (0, 4, 8, 14, 22, 34, 50)  # steps since the latest start, at which each class of age begins
WIDTH, KEY = 192, 32
BATCH, CROP = 24, 250  # conversations, and steps of each
SETTLING = 20  # steps at the start of a crop that are not scored
PACE = 4e-3
LATER_PACE = 0.5 * PACE  # when it goes on from earlier weights
LOSS_WEIGHTS = (1, 0.5, 1)
SAVED_EVERY = 250  # steps


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.input = nn.Linear(features, 384)
        self.hidden = nn.Linear(384, WIDTH)
        self.first, self.second = nn.GRU(WIDTH, WIDTH), nn.GRU(WIDTH, WIDTH)
        self.summary = nn.Linear(2 * WIDTH, WIDTH)
        self.lag = nn.Linear(WIDTH, 1 + len(LAGS))
        self.age = nn.Linear(WIDTH, 1 + len(AGES))  # only to learn from, as every step has an answer
        self.key, self.query = nn.Linear(WIDTH, KEY), nn.Linear(WIDTH, KEY)
        waves = (torch.arange(LONGEST)[:, None] / LONGEST) ** 0.5 * torch.arange(KEY) * torch.pi / 2
        self.distances = nn.Parameter(waves.cos() / 2)
        # Each crop starts from where the last left off, as a stream never starts afresh.
        self._states = torch.zeros(2, 1, BATCH, WIDTH)

    def losses(self, x: Tensor, lag: Tensor, back: Tensor, age: Tensor) -> Tensor:
        """Of the end, the start and the age. Arguments are by step, then by crop."""
        first, first_state = self.first(self.hidden(self.input(x).relu()).relu(), self._states[0])
        second, second_state = self.second(first, self._states[1])
        self._states = torch.stack([first_state, second_state]).detach()
        summary = self.summary(torch.cat([first, second], -1)).relu()

        step, crop = torch.nonzero(back != UNKNOWN, as_tuple=True)
        queries, keys = self.query(summary), self.key(summary)
        matches = pad(torch.einsum("tbk,sbk->tbs", queries, keys)[step, crop], (1, 0), value=-1e4)
        places = (step[:, None] + 1 - torch.arange(LONGEST)).clamp(min=0)
        starts = matches.gather(1, places) + queries[step, crop] @ self.distances.T
        pairs = (self.lag(summary), lag), (starts, back[step, crop]), (self.age(summary), age)
        return torch.stack(
            [cross_entropy(s.flatten(0, -2), right.flatten()) for s, right in pairs]
        ).nan_to_num()


def labels(said: Sequence[Said]) -> np.ndarray:
    """At each step: the lag's class, how far back the start's key lies, and the age of what is being said."""
    rows, spans = (
        np.tile([0, UNKNOWN, 0], (STEPS, 1)),
        [(int(it.start / STEP_S), int(it.end / STEP_S)) for it in said],
    )
    for start, end in spans:
        steps = np.arange(end + LAGS.start, min(end + LAGS.stop, STEPS))
        rows[steps, :2] = np.c_[1 + steps - end - LAGS.start, (steps - start - HINDSIGHT).clip(0)]
    for start, end in sorted(spans):
        steps = np.arange(start + LAGS.start, min(end + LAGS.start, STEPS))
        rows[steps, 2] = np.digitize(steps - start - LAGS.start, AGES)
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
    lag, back, age = y.unbind(-1)
    back[(back > torch.arange(CROP)[:, None]) | (back >= LONGEST)] = UNKNOWN  # it began before the crop
    return [x.float(), lag, back, age]


@torch.backends.mkldnn.flags(enabled=False, allow_tf32=None)  # it slows a recurrent layer's small products
def train(conversations: Iterable[Conversation], steps: int, path: Path, start: Path | None = None) -> None:
    """It goes on from the weights in `start`, if there are any."""
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    heard = ((Features().add(sound).astype(np.float16), labels(said)) for sound, said in conversations)
    features, labelled = zip(*heard, strict=True)
    sample = torch.tensor(np.concatenate(features[:200])).float()
    mean, spread = sample.mean(0), sample.std(0)
    network = Network(len(mean))
    if start:
        _load(network, mean, spread, start)
    hidden = [p for name, p in network.named_parameters() if p.ndim == 2 and min(p.shape) >= WIDTH]
    others = [p for p in network.parameters() if not any(p is each for each in hidden)]
    optimisers = Muon(hidden), torch.optim.AdamW(others)
    pace = LATER_PACE if start else PACE
    for step in (progress := trange(steps, mininterval=30)):
        x, *right = batch(features, labelled, chance)
        network.zero_grad()
        losses = network.losses((x - mean) / spread, *right)
        (losses @ torch.tensor(LOSS_WEIGHTS)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = pace * min((step + 1) / 20, 1, 1.6 * (1 - step / steps))
            optimiser.step()
        progress.set_postfix_str(str(losses.detach().numpy().round(2)), refresh=False)
        if (steps - 1 - step) % SAVED_EVERY == 0:
            _save(network, mean, spread, path)


def average(rounds: Sequence[Path], path: Path) -> None:
    """Two rounds make different errors, and the mean of their weights makes fewer than either."""
    each = [np.load(it) for it in rounds]
    np.savez(path, **{name: np.mean([it[name] for it in each], 0) for name in each[0]})


def _load(network: Network, mean: Tensor, spread: Tensor, path: Path) -> None:
    weights = {name: torch.tensor(values).float() for name, values in np.load(path).items()}
    weights["input.bias"] += weights["input.weight"] @ mean
    weights["input.weight"] *= spread
    network.load_state_dict(weights, strict=False)


def _save(network: Network, mean: Tensor, spread: Tensor, path: Path) -> None:
    weights = {name: values for name, values in network.state_dict().items() if not name.startswith("age")}
    weights["input.weight"] = weights["input.weight"] / spread  # so that features need no scaling
    weights["input.bias"] = weights["input.bias"] - weights["input.weight"] @ mean
    np.savez(path, **{name: values.half().numpy() for name, values in weights.items()})
