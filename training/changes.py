"""Saving our change to a model, in the form that models/tuned.py reads."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import save_file
from torch import Tensor


def save(change: Mapping[str, Tensor], path: Path) -> None:
    save_file({name: values.detach().half().contiguous() for name, values in change.items()}, path)
