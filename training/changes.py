"""Saving our change to a model, in the form that models/tuned.py reads."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor


def save(change: Mapping[str, Tensor], path: Path) -> None:
    save_file({name: values.detach().half().contiguous() for name, values in change.items()}, path)


def low_rank(name: str, difference: Tensor, rank: int) -> dict[str, Tensor]:
    """The nearest change of that rank to a matrix."""
    left, sizes, right = torch.linalg.svd(difference, full_matrices=False)
    return {f"{name}.up": left[:, :rank] * sizes[:rank], f"{name}.down": right[:rank]}
