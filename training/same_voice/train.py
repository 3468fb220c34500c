"""Teach a small network to tell whether the speaker of some words said more beside them."""

from math import ceil
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize, pad
from tqdm import trange

from training.acoustics.party import Party
from training.same_voice.windows import Conversation, Windows
from voice.recognition.same_voice import EDGE, FLOOR, REACHES, WEIGHTS

SHARES = {"adults": 0.23, "english": 0.08, "foreign": 0.12, "synthetic": 0.16}
SHARES |= {"remarks": 0.02, "numbers": 0.18, "table": 0.17, "headsets": 0.04}
UTTERANCES, STEPS, BATCH = 20_000, 7000, 64
BANDS, WIDE, VOICE, NARROW = 96, 192, 48, 64
LEARNING_RATE, SHARPNESS, MATCHING = 3e-3, 10, 0.15


class SameVoice(nn.ModuleDict):
    """voice/recognition/same_voice.py, for a batch."""

    def __init__(self) -> None:
        sizes = {
            "first": (3 * BANDS, WIDE),
            "second": (WIDE, WIDE),
            "voice": (WIDE, VOICE),
            "attention": (WIDE, 1),
        }
        sizes |= {"compare": (WIDE + VOICE + 1, NARROW), "last": (NARROW, 3)}
        sizes |= {f"reach{reach}": (3 * NARROW, NARROW) for reach in REACHES}
        super().__init__({name: nn.Linear(*size) for name, size in sizes.items()})

    def loss(self, windows: Windows) -> tuple[Tensor, Tensor]:
        """On what is wanted, and on two tasks that help: who speaks in each frame, and matching voices."""
        power, within, heard, own, more = windows

        def with_neighbours(x: Tensor, reach: int) -> Tensor:
            padded = pad(x := x * heard[..., None], (0, 0, reach, reach))
            return torch.cat([padded[:, : -2 * reach], x, padded[:, 2 * reach :]], 2)

        x = (power / (power.mean(2) * within).amax(1)[:, None, None] + FLOOR).log() / 4 + 1
        x = self.second(self.first(with_neighbours(x, 1)).relu()).relu()
        voices, attention = self.voice(x), self.attention(x)

        def voice_in(frames: Tensor) -> Tensor:
            return normalize((attention.masked_fill(~frames[..., None], -1e4).softmax(1) * voices).sum(1))

        voice, beside = voice_in(within), own & heard & ~within
        x = self.compare(torch.cat([x, voices * voice[:, None], within[..., None]], 2))
        for reach in REACHES:
            x = x + self[f"reach{reach}"](with_neighbours(x.relu(), reach))
        before, after, speaking = self.last(x.relu()).masked_fill(~heard[..., None], -1e4).unbind(2)
        passed, to_come = within.cumsum(1), within.flip(1).cumsum(1).flip(1)
        sides = before.masked_fill(passed > EDGE, -1e4), after.masked_fill(to_come > EDGE, -1e4)
        wanted = binary_cross_entropy_with_logits(torch.stack(sides, 1).logsumexp(2), more.float())
        (pairs,) = torch.nonzero(more.any(1) & (beside.sum(1) > 2 * EDGE), as_tuple=True)
        matching = cross_entropy(SHARPNESS * voice_in(beside)[pairs] @ voice.T, pairs)
        return wanted, binary_cross_entropy_with_logits(
            speaking[heard], own[heard].float()
        ) + MATCHING * matching


def train(reels: Path, effort: float) -> None:
    torch.manual_seed(0)
    steps = ceil(STEPS * effort)
    party = Party(reels, rivalry=0, shares=SHARES, dins=min(steps, 1000))
    conversation, network = Conversation(party, ceil(UTTERANCES * effort)), SameVoice()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.05)
    for _ in (progress := trange(steps, mininterval=20)):
        wanted, helping = network.loss(conversation.draw(BATCH))
        optimiser.zero_grad()
        (wanted + helping).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        progress.set_postfix(loss=wanted.item(), refresh=False)
    np.savez_compressed(WEIGHTS, **{name: w.half().numpy() for name, w in network.state_dict().items()})
