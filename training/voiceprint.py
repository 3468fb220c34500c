"""Teach a small network to tell the two halves of one utterance from the halves of two.

usage: python -m training.voiceprint CORPUS_FOLDER
Writes voice/recognition/voiceprint.npz. Needs PyTorch, and takes seven minutes of one core.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize
from tqdm import trange

from training.party import Party, between, gain, sometimes, wander
from voice.recognition.voiceprint import FLOOR, HOP, LAYERS, WEIGHTS, spectra

UTTERANCES, STEPS, BATCH = 32_000, 4000, 96
BANDS, WIDTH, SIZE = 96, 192, 48
SHORTEST, LONGEST = 12, 40  # frames in a half
PACE, SHARPNESS = 3e-3, 10


class Voiceprint(nn.Module):
    """voice/recognition/voiceprint.py, for a batch in which only some frames are `heard`."""

    def __init__(self) -> None:
        super().__init__()
        for layer, inputs in zip(LAYERS, (3 * BANDS, WIDTH, WIDTH), strict=True):
            self.add_module(layer, nn.Linear(inputs, WIDTH))
        self.heed, self.last = nn.Linear(WIDTH, 1, bias=False), nn.Linear(WIDTH, SIZE)

    def forward(self, power: Tensor, heard: Tensor) -> Tensor:
        loudest = (power.mean(2) * heard).amax(1)[:, None, None]
        x = (power / loudest + FLOOR).log() / 4 + 1
        x = torch.cat([x[:, :-2], x[:, 1:-1], x[:, 2:]], 2)
        for layer in LAYERS:
            x = self.get_submodule(layer)(x).relu()
        heed = self.heed(x).masked_fill(~heard[:, 1:-1, None], -torch.inf).softmax(1)
        return normalize(self.last((heed * x).sum(1)))


class Halves:
    """The spectra of utterances, each from its own place in a room."""

    def __init__(self, party: Party) -> None:
        made = ((self._spectra(sound), end) for sound, end in map(party.placed, [32] * (UTTERANCES // 32)))
        self._speech, ends = map(torch.cat, zip(*made, strict=True))
        self._ends = (ends / HOP).clamp(max=self._speech.shape[1])
        self._odds = (self._ends[:, 0] - 3 * SHORTEST).clamp(0, LONGEST)
        self._dins = self._spectra(party.dins)

    def draw(self) -> list[tuple[Tensor, Tensor]]:
        """What comes before a cut and what comes after, each with the frames that count."""
        rows = self._odds.multinomial(BATCH)
        ends, bands = self._ends[rows], torch.empty(BATCH, BANDS)
        cut = SHORTEST + (ends - 2 * SHORTEST) * between(0, 1, rows)
        throat, microphone = wander(1.5, 8, bands)[:, None] ** 2, wander(3, 6, bands[:1]) ** 2
        halves = []
        for way in (-1, 1):
            away = torch.arange(LONGEST) if way > 0 else torch.arange(LONGEST).flip(0)
            frames = (cut + way * (away + 1)).long()
            heard = (away < between(SHORTEST, 1.5 * LONGEST, rows)) & (frames >= 0) & (frames < ends)
            speech = self._speech[rows[:, None], frames.clamp(0, self._speech.shape[1] - 1)]
            # Each half has noise of its own, or the noise would give the pair away.
            rival = sometimes(0.5, gain(-between(6, 18, rows)), 0)[..., None] ** 2 * self._any(self._speech)
            din = gain(-between(8, 35, rows))[..., None] ** 2 * self._any(self._dins)
            halves.append(((speech * throat + rival + din) * microphone, heard))
        return halves

    @staticmethod
    def _any(among: Tensor) -> Tensor:
        start = int(torch.randint(LONGEST, ()))
        return among[torch.randint(len(among), (BATCH,)), start : start + LONGEST]

    @staticmethod
    def _spectra(sound: Tensor) -> Tensor:
        """With the louder frames of each row at a power of 1."""
        power = torch.tensor(spectra(sound.numpy()))
        return power / (power.mean(2).quantile(0.85, 1)[:, None, None] + 1e-9)


def main() -> None:
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("medium")
    halves, network = Halves(Party(Path(sys.argv[1]), rivalry=0)), Voiceprint()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, PACE, STEPS, pct_start=0.1)
    for _ in (progress := trange(STEPS, mininterval=20)):
        before, after = (network(*half) for half in halves.draw())
        likeness, pairs = SHARPNESS * before @ after.T, torch.arange(BATCH)
        loss = cross_entropy(likeness, pairs) + cross_entropy(likeness.T, pairs)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        pace.step()
        progress.set_postfix(loss=loss.item(), refresh=False)
    np.savez_compressed(WEIGHTS, **{name: w.half().numpy() for name, w in network.state_dict().items()})


if __name__ == "__main__":
    main()
