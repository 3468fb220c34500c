"""Teach the acoustic model to make of speech at a party what it already makes of that speech in quiet.

usage: python -m training.tune MODEL_FOLDER CORPUS_FOLDER
Writes voice/recognition/party_tuning.npz. Needs PyTorch, and takes about an hour of one core.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.chain import Chain
from training.network import EVERY, HOP, cepstra, scores
from training.party import Party, between
from voice.recognition.tuning import TUNING, weights

STEPS, WARM_UP, BATCH = 4000, 30, 16
PACE = 4e-3  # of a weight's change in one step, beside the spread of its layer's weights
TETHER = 0.002  # holds each score near the teacher's, including those of sounds that are not being said
WARP = 0.08
KEPT = 0.5  # of each change: halfway, the model hears unfamiliar voices better than at either end
GRAIN = 1 / 16  # of a layer's spread. Changes are rounded to it, so that the file is small.


def loss(party: Party, chain: Chain, teacher: dict[str, Tensor], pupil: dict[str, Tensor]) -> Tensor:
    """Its gradient is that of the divergence between the two models' beliefs about whole paths."""
    clean, heard, end = party.pairs(BATCH)
    features = cepstra(heard, 1 + WARP * between(-1, 1, heard)[..., None])
    # The listener stops the sound soon after the speech, and Vosk then repeats the last frame.
    frames, last = torch.arange(features.shape[1]), (end / HOP + between(5, 70, end)).long()
    features = features.take_along_dim(frames.minimum(last)[..., None], 1)
    counted = (frames[::EVERY] <= last)[..., None]
    wanted, given = scores(cepstra(clean), teacher) * counted, scores(features, pupil) * counted
    right, believed = chain.occupancy(torch.cat([wanted, given.detach()])).chunk(2)
    return ((believed - right) * given + TETHER / 2 * (given - wanted) ** 2).sum() / counted.sum()


def main() -> None:
    model, corpus = map(Path, sys.argv[1:])
    torch.manual_seed(0)
    torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_float32_matmul_precision("medium")
    found = weights(bytearray((model / "am/final.mdl").read_bytes()))
    teacher = {name: torch.tensor(w.copy()) for name, w in found.items() if w.size and "xent" not in name}
    spread = {name: w.std() for name, w in teacher.items() if "Params" in name and "output" not in name}
    changes = {name: torch.zeros_like(teacher[name], requires_grad=True) for name in spread}
    party, chain = Party(corpus), Chain(model)
    optimiser = torch.optim.AdamW(changes.values(), PACE, betas=(0.9, 0.98), fused=True)
    pace = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / WARM_UP, 1) * (1 - n / STEPS))
    for step in range(1, STEPS + 1):
        pupil = teacher | {name: teacher[name] + spread[name] * change for name, change in changes.items()}
        optimiser.zero_grad()
        loss(party, chain, teacher, pupil).backward()
        torch.nn.utils.clip_grad_norm_(changes.values(), 1)
        optimiser.step()
        pace.step()
        if step % 500 == 0:
            print(f"{step} of {STEPS} steps", flush=True)
            rounded = {name: (c / GRAIN).round() * GRAIN * spread[name] * KEPT for name, c in changes.items()}
            # Adding 0 turns -0.0 into 0.0, which packs better.
            np.savez_compressed(TUNING, **{n: (c + 0).half().numpy(force=True) for n, c in rounded.items()})


if __name__ == "__main__":
    main()
