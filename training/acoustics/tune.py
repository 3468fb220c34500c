"""Teach the acoustic model to make of speech at a party what it already makes of that speech in quiet."""

from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import trange

from training.acoustics.chain import Chain
from training.acoustics.network import cepstra, scores
from training.acoustics.party import SHARES, Party, between, sometimes
from voice.audio import BLOCK
from voice.recognition.acoustics import FRAMES_PER_STEP, WEIGHTS, weights_in

Weights = dict[str, Tensor]


class Stage(NamedTuple):
    steps: int
    rivalry: float  # how often one other person talks all through a clip
    kept: float  # of each change: short of the end, the model hears unfamiliar voices better
    shares: dict[str, float] = SHARES
    high: float = 0  # how often a voice is raised, as a child's or an excited player's is


AT_THE_TABLE = {"adults": 0.25, "english": 0.12, "foreign": 0.16, "synthetic": 0.23}
AT_THE_TABLE |= {"remarks": 0.02, "numbers": 0.12, "table": 0.08, "headsets": 0.02}
# Each goes on from the one before.
STAGES = {
    "din": Stage(4000, 0, kept=0.5),
    "rival": Stage(1600, 0.6, kept=0.75),
    "voices": Stage(3000, 0.6, kept=0.75, shares=AT_THE_TABLE, high=0.15),
}
WARM_UP, BATCH = 30, 16
PACE = 4e-3  # of a weight's change in one step, beside the spread of its layer's weights
TETHER = 0.002  # holds each score near the teacher's, including those of sounds that are not being said
WARP, HIGHEST = 0.08, 1.45  # of the spectrum


def loss(party: Party, high: float, chain: Chain, teacher: Weights, pupil: Weights) -> Tensor:
    """Its gradient is that of the divergence between the two models' beliefs about whole paths."""
    clean, heard, end = party.pairs(BATCH)
    warp = sometimes(high, between(1 + WARP, HIGHEST, heard), between(1 - WARP, 1 + WARP, heard))
    features = cepstra(heard, warp)
    # The listener stops the sound soon after the speech, and Vosk then repeats the last frame.
    frames, last = torch.arange(features.shape[1]), (end / BLOCK + between(5, 70, end)).long()
    features = features.take_along_dim(frames.minimum(last)[..., None], 1)
    counted = (frames[::FRAMES_PER_STEP] <= last)[..., None]
    wanted, given = scores(cepstra(clean), teacher) * counted, scores(features, pupil) * counted
    right, believed = chain.occupancy(torch.cat([wanted, given.detach()])).chunk(2)
    return ((believed - right) * given + TETHER / 2 * (given - wanted) ** 2).sum() / counted.sum()


def tune(model: Path, reels: Path, effort: float) -> None:
    """`effort` is the share of each stage's steps to take."""
    torch.manual_seed(0)
    stock = weights_in(bytearray((model / "am/final.mdl").read_bytes()))
    teacher = {name: torch.tensor(w.copy()) for name, w in stock.items() if w.size and "xent" not in name}
    tuned, chain = teacher, Chain(model)
    for stage in STAGES.values():
        steps = ceil(stage.steps * effort)
        party = Party(reels, stage.rivalry, stage.shares, dins=min(steps, 1000))
        tuned = _stage(stage._replace(steps=steps), party, chain, teacher, tuned)
    # The layers that are tuned, and all that the listener runs itself.
    kept = (name for name in tuned if tuned[name] is not teacher[name] or name.startswith(("delta", "tdnn")))
    np.savez(WEIGHTS, **{name: tuned[name].half().numpy(force=True) for name in kept})


def _stage(stage: Stage, party: Party, chain: Chain, teacher: Weights, start: Weights) -> Weights:
    spread = {name: w.std() for name, w in teacher.items() if "Params" in name and "output" not in name}
    changes = {name: torch.zeros_like(teacher[name], requires_grad=True) for name in spread}

    def pupil(share: float) -> Weights:
        return start | {name: start[name] + share * spread[name] * change for name, change in changes.items()}

    optimiser = torch.optim.AdamW(changes.values(), PACE, betas=(0.9, 0.98), fused=True)
    for step in trange(stage.steps, mininterval=20):
        optimiser.param_groups[0]["lr"] = PACE * min((step + 1) / WARM_UP, 1) * (1 - step / stage.steps)
        optimiser.zero_grad()
        loss(party, stage.high, chain, teacher, pupil(1)).backward()
        torch.nn.utils.clip_grad_norm_(changes.values(), 1)
        optimiser.step()
    with torch.no_grad():
        return pupil(stage.kept)
