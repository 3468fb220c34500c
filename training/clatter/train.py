"""Teach a small network to hear dice land."""

from collections import deque
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from tqdm import trange

from training.clatter.scenes import Scenes
from training.muon import Muon
from voice.audio import RATE
from voice.clatter import (
    BACKGROUND_FRAMES,
    FEATURES,
    HOP,
    LAYERS,
    LONG_HOP,
    LONG_WINDOW,
    PEAK_DELAY_S,
    STEP,
    band_levels,
    features,
    tonality,
)

BATCH, WIDTH = 8, 64
LEARNING_RATE = 5e-3
NEW_SCENES, KEPT_SCENES = 3, 600  # mixing a scene costs more than learning from it, so each is used again
OUTPUTS = 256  # of one scene, which is about 8 s
LEAD_IN = BACKGROUND_FRAMES * HOP + LONG_WINDOW - LONG_HOP  # samples before the first features
# The loss's weight, by the seconds from the peak that is wanted. A peak that is a little off is no fault.
OFFSETS_S = (-0.5, -0.25, -0.17, -0.07, -0.05, 0.05, 0.07, 0.17, 0.25, 0.9, 1.1)
OFFSET_WEIGHTS = (1, 0.3, 0, 0, 2, 2, 0, 0, 0.2, 0.2, 1)
PEAK_HALF_WIDTH_S = 0.07


class Network(nn.ModuleList):
    """The network of voice/clatter.py, for a batch."""

    def __init__(self) -> None:
        widths = [FEATURES, *[WIDTH] * (len(LAYERS) - 1)]
        layers = [nn.Linear(layer.taps * width, WIDTH) for layer, width in zip(LAYERS, widths, strict=True)]
        super().__init__([*layers, nn.Linear(WIDTH, 1)])
        nn.init.constant_(self[-1].bias, -3)

    def forward(self, x: Tensor) -> Tensor:
        *convolutions, last = self
        for layer, linear in zip(LAYERS, convolutions, strict=True):
            joined, frames = pad(x, (0, 0, layer.span - layer.stride, 0)), x.shape[1]
            starts = range(0, layer.span, layer.dilation)
            taps = [joined[:, start : start + frames - layer.stride + 1 : layer.stride] for start in starts]
            y = linear(torch.cat(taps, 2)).relu()
            x = x + y if layer.stride == 1 else y
        return last(x)[..., 0]


def example(scenes: Scenes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A scene's features; and for each output, whether it should be high, and how much that matters."""
    sound, starts = scenes.draw(LEAD_IN + OUTPUTS * STEP)
    times = (LEAD_IN + STEP * np.arange(1, OUTPUTS + 1)) / RATE
    wanted, weights = np.zeros(OUTPUTS, np.float32), np.ones(OUTPUTS, np.float32)
    for start in starts:
        offsets = times - start - PEAK_DELAY_S
        wanted += abs(offsets) < PEAK_HALF_WIDTH_S
        weights *= np.interp(offsets, OFFSETS_S, OFFSET_WEIGHTS)
    return features(band_levels(sound), tonality(sound[BACKGROUND_FRAMES * HOP :])), wanted, weights


def train(data: Path, steps: int, path: Path) -> None:
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("medium")
    rng, network, kept = np.random.default_rng(0), Network(), deque(maxlen=KEPT_SCENES)
    scenes = Scenes(data, rng)
    matrices = [linear.weight for linear in network][:-1]
    rest = [network[-1].weight, *(linear.bias for linear in network)]
    optimisers = Muon(matrices), torch.optim.AdamW(rest, weight_decay=0, fused=True)
    for step in (progress := trange(steps, mininterval=20)):
        kept.extend(example(scenes) for _ in range(NEW_SCENES))
        examples = [kept[index] for index in rng.integers(len(kept), size=BATCH)]
        inputs, wanted, weights = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        loss = binary_cross_entropy_with_logits(network(inputs), wanted, weights)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / 50, 1 - step / steps)
            optimiser.step()
        progress.set_postfix(loss=loss.item(), refresh=False)
    np.savez_compressed(path, **{name: w.half().numpy() for name, w in network.state_dict().items()})
    torch.set_float32_matmul_precision("highest")  # for the parts that are trained next
