"""The weights of the networks that we ship, which run on NumPy alone."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Weights = Mapping[str, Array]


@cache
def stored(path: Path) -> Weights:
    with np.load(path) as file:
        return {name: values.astype(np.float32) for name, values in file.items()}


def dense(weights: Weights, layer: str, x: Array) -> Array:
    """A linear layer, by PyTorch's names."""
    return x @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"]
