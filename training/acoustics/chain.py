"""The model's speech sounds as a Markov chain. Its scores mean little alone, and much along a path."""

import struct
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

LEAK = 1e-6  # any sound may follow any other, just
SILENCES, POSITIONS = 2, 4  # Kaldi numbers a phone once for each position in a word, and a silence once more


class Chain:
    """At each step a phone is held or, as often, gives way to one that the lexicon lets follow it."""

    def __init__(self, model: Path) -> None:
        numbered, _, begun, held = _phones((model / "am/final.mdl").read_bytes()).T
        phone = np.where(numbered > 10, (numbered - 11) // POSITIONS + SILENCES, numbered > 5)
        sounds, phones = max(begun.max(), held.max()) + 1, phone.max() + 1
        phone_of = _links(np.r_[begun, held], np.r_[phone, phone], (sounds, phones))
        holds = _links(np.r_[begun, held], np.r_[held, held], (sounds, sounds))

        here, label, there = _arcs((model / "graph/HCLr.fst").read_bytes())
        places, kind = here.max() + 1, (label - 1) // 2  # odd labels hold a phone, and even ones begin it
        said = (label > 0) & (kind < len(phone))
        begins = said & (label % 2 == 0)
        reached = _links(phone[kind[said]], there[said], (phones, places))
        for _ in range(4):
            reached += reached @ _links(here[~said], there[~said], (places, places))
        follows = (reached @ _links(here[begins], begun[kind[begins]], (places, sounds))).toarray() > 0

        def chances(links: np.ndarray) -> Tensor:
            return torch.tensor(links / links.sum(1, keepdims=True).clip(1), dtype=torch.float32)

        ahead = chances(holds.toarray()).T / 2, chances(follows).T / 2 + LEAK, chances(phone_of.toarray()).T
        self._ahead = ahead[0].to_sparse_csr(), ahead[1], ahead[2]
        self._back = ahead[0].T.to_sparse_csr(), ahead[2].T, ahead[1].T

    @torch.no_grad()
    def occupancy(self, scores: Tensor) -> Tensor:
        """The chance of each sound at each step, given all the steps."""
        odds = scores.permute(1, 2, 0).contiguous().exp_()
        forward, totals = torch.empty_like(odds), torch.empty_like(odds[:, 0])
        belief = torch.ones_like(odds[0])
        for step, odd in enumerate(odds):
            belief = _move(belief, *self._ahead) * odd
            totals[step] = belief.sum(0)
            forward[step] = belief.div_(totals[step])
        belief = torch.ones_like(belief)
        for step in range(len(odds) - 1, 0, -1):
            belief = _move(belief * odds[step] / totals[step], *self._back)
            forward[step - 1] *= belief
        return forward.permute(2, 0, 1)


def _move(belief: Tensor, holding: Tensor, from_phones: Tensor, to_phones: Tensor) -> Tensor:
    return holding @ belief + from_phones @ (to_phones @ belief)


def _links(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape)


def _phones(acoustics: bytes) -> np.ndarray:
    """A row for each phone in each context: its number, its state, and its sounds when begun and held."""
    at = acoustics.index(b"<Tuples> ") + len(b"<Tuples> ")
    (count,) = struct.unpack_from("<xi", acoustics, at)
    return np.frombuffer(acoustics, [("size", "u1"), ("value", "<i4")], 4 * count, at + 5)["value"].reshape(
        -1, 4
    )


def _arcs(lexicon: bytes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each arc of an OpenFst "const" transducer starts, its input label, and where it ends."""
    at, header = (
        lexicon.index(b"standard", lexicon.index(b"const")) + len(b"standard"),
        struct.Struct("<iiQqqq"),
    )
    *_, places, count = header.unpack_from(lexicon, at)
    states = np.frombuffer(lexicon, "<i4", 5 * places, at + header.size).reshape(-1, 5)
    arcs = np.frombuffer(lexicon, "<i4", 4 * count, at + header.size + states.nbytes).reshape(-1, 4)
    return np.repeat(np.arange(places), states[:, 2]), arcs[:, 0], arcs[:, 3]
