"""Teach the acoustic model to make of speech at a party what it already makes of that speech in quiet.

usage: python -m training.tune MODEL_FOLDER CORPUS_FOLDER din|rival|voices
Writes voice/recognition/party_tuning.npz. Needs PyTorch, and takes one core a second for each step.
Each stage goes on from the one before.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import trange

from training.chain import Chain
from training.network import EVERY, HOP, cepstra, scores
from training.party import SHARES, Party, between, sometimes
from voice.recognition.tuning import TUNING, tuned, weights


class Stage(NamedTuple):
    steps: int
    rivalry: float  # how often one other person talks all through a clip
    resumes: bool  # from the tuning as it stands
    kept: float  # of each change: short of the end, the model hears unfamiliar voices better
    shares: dict[str, float] = SHARES
    high: float = 0  # how often a voice is raised, as a child's or an excited player's is


AT_THE_TABLE = {"adults": 0.25, "english": 0.12, "foreign": 0.16, "synthetic": 0.23}
AT_THE_TABLE |= {"remarks": 0.02, "numbers": 0.12, "table": 0.08, "headsets": 0.02}
STAGES = {
    "din": Stage(4000, 0, resumes=False, kept=0.5),
    "rival": Stage(1600, 0.6, resumes=True, kept=0.75),
    "voices": Stage(3000, 0.6, resumes=True, kept=0.75, shares=AT_THE_TABLE, high=0.15),
}
WARM_UP, BATCH = 30, 16
PACE = 4e-3  # of a weight's change in one step, beside the spread of its layer's weights
TETHER = 0.002  # holds each score near the teacher's, including those of sounds that are not being said
WARP, HIGHEST = 0.08, 1.45  # of the spectrum
GRAIN = 1 / 32  # of a layer's spread. Changes are rounded to it, so that the file is small.


def loss(
    party: Party, high: float, chain: Chain, teacher: dict[str, Tensor], pupil: dict[str, Tensor]
) -> Tensor:
    """Its gradient is that of the divergence between the two models' beliefs about whole paths."""
    clean, heard, end = party.pairs(BATCH)
    warp = sometimes(high, between(1 + WARP, HIGHEST, heard), between(1 - WARP, 1 + WARP, heard))
    features = cepstra(heard, warp[..., None])
    # The listener stops the sound soon after the speech, and Vosk then repeats the last frame.
    frames, last = torch.arange(features.shape[1]), (end / HOP + between(5, 70, end)).long()
    features = features.take_along_dim(frames.minimum(last)[..., None], 1)
    counted = (frames[::EVERY] <= last)[..., None]
    wanted, given = scores(cepstra(clean), teacher) * counted, scores(features, pupil) * counted
    right, believed = chain.occupancy(torch.cat([wanted, given.detach()])).chunk(2)
    return ((believed - right) * given + TETHER / 2 * (given - wanted) ** 2).sum() / counted.sum()


def main() -> None:
    model, corpus, stage = Path(sys.argv[1]), Path(sys.argv[2]), STAGES[sys.argv[3]]
    torch.manual_seed(0)
    torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_float32_matmul_precision("medium")
    stock = (model / "am/final.mdl").read_bytes()
    teacher, start = _tensors(bytearray(stock)), _tensors(tuned(stock) if stage.resumes else bytearray(stock))
    spread = {name: w.std() for name, w in teacher.items() if "Params" in name and "output" not in name}
    changes = {name: torch.zeros_like(teacher[name], requires_grad=True) for name in spread}
    party, chain = Party(corpus, stage.rivalry, stage.shares), Chain(model)
    optimiser = torch.optim.AdamW(changes.values(), PACE, betas=(0.9, 0.98), fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min((n + 1) / WARM_UP, 1) * (1 - n / stage.steps)
    )
    for _ in trange(stage.steps, mininterval=20):
        pupil = start | {name: start[name] + spread[name] * change for name, change in changes.items()}
        optimiser.zero_grad()
        loss(party, stage.high, chain, teacher, pupil).backward()
        torch.nn.utils.clip_grad_norm_(changes.values(), 1)
        optimiser.step()
        pace.step()
    whole = {
        name: (start[name] - teacher[name]) / spread[name] + stage.kept * c for name, c in changes.items()
    }
    rounded = {name: (change / GRAIN).round() * GRAIN * spread[name] for name, change in whole.items()}
    # Adding 0 turns -0.0 into 0.0, which packs better.
    np.savez_compressed(TUNING, **{name: (c + 0).half().numpy(force=True) for name, c in rounded.items()})


def _tensors(network: bytearray) -> dict[str, Tensor]:
    found = weights(network)
    return {name: torch.tensor(w.copy()) for name, w in found.items() if w.size and "xent" not in name}


if __name__ == "__main__":
    main()
