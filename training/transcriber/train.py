"""Teach Whisper to write down the last utterance in a short cut, and to say whether that was whole."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import trange

from training import changes
from training.transcriber.cuts import Cut
from training.transcriber.network import Whisper
from voice.recognition.features import spectrogram
from voice.recognition.transcriber import START, prompt

BATCH, SHUFFLED = 16, 40  # cuts, and batches whose cuts are mixed, as one conversation has one room
PACE, WARM_UP = 7e-4, 30  # the learning rate, and the steps in which it is reached
LATER_PACE = 0.75 * PACE  # when it goes on from an earlier change
LATER_SHARE = 0.6  # of the second round, in the average
SAVED_EVERY = 200  # steps


def train(
    base: tuple[Path, Path], cuts: Iterator[Cut], steps: int, path: Path, start: Path | None = None
) -> None:
    """It goes on from the change in `start`, if there is one."""
    torch.manual_seed(0)
    network, tokenizer = Whisper(base[0]), Tokenizer.from_file(str(base[1]))
    if start:
        network.change = {name: it.float().requires_grad_() for name, it in load_file(start).items()}
    change, batches = [*network.change.values()], _batches(cuts)
    optimiser = torch.optim.AdamW(change, betas=(0.9, 0.98), weight_decay=0, fused=True)
    recent = torch.zeros(2)
    pace = LATER_PACE if start else PACE
    for step in (progress := trange(steps, mininterval=30)):
        optimiser.param_groups[0]["lr"] = pace * min((step + 1) / WARM_UP, 1, 1.25 * (1 - step / steps))
        optimiser.zero_grad()
        losses = _losses(network, tokenizer, next(batches))
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(change, 1)
        optimiser.step()
        progress.set_postfix_str(str(recent.lerp_(losses.detach(), 0.02).numpy().round(2)), refresh=False)
        if (steps - 1 - step) % SAVED_EVERY == 0:
            changes.save(network.change, path)


def average(first: Path, second: Path, path: Path) -> None:
    """The second round alone is a little better in a din, but worse at rare calls."""
    earlier, later = load_file(first), load_file(second)
    changes.save({name: earlier[name].float().lerp(later[name].float(), LATER_SHARE) for name in later}, path)


def _batches(cuts: Iterator[Cut]) -> Iterator[list[Cut]]:
    chance = Random(0)
    while True:
        chance.shuffle(some := [*islice(cuts, BATCH * SHUFFLED)])
        yield from (some[first : first + BATCH] for first in range(0, len(some), BATCH))


def _losses(network: Whisper, tokenizer: Tokenizer, batch: Sequence[Cut]) -> Tensor:
    """Of the words, and of whether there are any.

    Whisper's own mark for "no speech", which stands in place of the language, comes to mean "not whole".
    So it is never taught to write nothing, which would be too easy a way out of noise.
    """
    english, not_whole, end = map(tokenizer.token_to_id, (START[1], "<|nocaptions|>", "<|endoftext|>"))
    inputs, places, targets = [], [], []
    for cut in batch:
        start = [*map(tokenizer.token_to_id, prompt(tokenizer, cut.names))]
        words = tokenizer.encode(f" {cut.text}", add_special_tokens=False).ids if cut.text else []
        first_word = sum(map(len, inputs)) + len(start) - 1
        places += [first_word - len(START) + 1, *range(first_word, first_word + len(words) + bool(words))]
        targets += [english, *words, end] if words else [not_whole]
        inputs.append(torch.tensor(start + words))
    spectrograms = [torch.from_numpy(spectrogram(cut.sound)) for cut in batch]
    right = torch.tensor(targets)
    losses = cross_entropy(
        network.scores(spectrograms, inputs, torch.tensor(places)), right, reduction="none"
    )
    is_mark = (right == english) | (right == not_whole)
    return torch.stack([losses[~is_mark].sum(), 1.5 * losses[is_mark].sum()]) / len(batch)
