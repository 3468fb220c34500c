"""A model from its hub with our change added, prepared once for CTranslate2.

A change is a safetensors file. `NAME.up` times `NAME.down` is added to the base's matrix `NAME`.
Anything else in it is added to the base's array of that name, or is new.
"""

import shutil
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from models import folders
from models.download import Download
from models.errors import Unreachable

TOKENIZER = "tokenizer.json"

Weights = dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class TunedModel:
    title: str  # as users know it
    repository: str  # on Hugging Face
    revision: str
    weights_sha256: str
    tokenizer_sha256: str
    change: Path
    spec: Callable[[Weights, list[str]], Any]  # CTranslate2's, from the weights and the tokens in order

    def installed(self, cache: Path) -> Path | None:
        """The prepared folder, with its tokenizer, if it is there and whole."""
        return folder if folders.is_whole(folder := cache / self._name) else None

    def locate(self, cache: Path) -> Path:
        """The prepared folder. The first time, this downloads the base."""
        try:
            return self.installed(cache) or self._prepare(cache)
        except (Unreachable, OSError) as error:
            raise Unreachable(
                f'{self.title} could not be fetched ({error}). Run "threeman models" when you are online.'
            ) from error

    def base(self, cache: Path) -> tuple[Path, Path]:
        """Its weights and its tokenizer. They are kept, so that a later change needs no network."""
        files = {"model.safetensors": self.weights_sha256, TOKENIZER: self.tokenizer_sha256}
        address = f"https://huggingface.co/{self.repository}/resolve/{self.revision}"
        weights, tokenizer = (
            Download(name, sha256, (f"{address}/{name}",)).fetch(cache / Path(self.repository).name)
            for name, sha256 in files.items()
        )
        return weights, tokenizer

    @cached_property
    def _name(self) -> str:
        return f"{self.change.stem}-{zlib.crc32(self.change.read_bytes()):08x}"

    def _prepare(self, cache: Path) -> Path:
        from tokenizers import Tokenizer

        weights, tokenizer = self.base(cache)
        places = Tokenizer.from_file(str(tokenizer)).get_vocab()
        spec = self.spec(
            changed(load_file(weights), load_file(self.change)), sorted(places, key=places.__getitem__)
        )
        spec.validate()
        spec.optimize("int8")
        with tempfile.TemporaryDirectory(dir=cache, prefix="preparing-") as temporary:
            (new := Path(temporary, "new")).mkdir()
            spec.save(str(new))
            shutil.copy(tokenizer, new / TOKENIZER)
            for outdated in {*cache.glob(f"{self.change.stem}-*")} - {cache / self._name}:
                shutil.rmtree(outdated, ignore_errors=True)
            return folders.move_into_place(new, cache / self._name)


def changed(base: Weights, change: Weights) -> Weights:
    weights, change = dict(base), {name: values.astype(np.float32) for name, values in change.items()}
    for name, values in change.items():
        if name.endswith(".up"):
            matrix = name.removesuffix(".up")
            weights[matrix] = weights[matrix] + values @ change[f"{matrix}.down"]
        elif not name.endswith(".down"):
            weights[name] = weights.get(name, 0) + values
    return weights


def fill_linear(spec: Any, weights: Weights, *layers: str) -> None:
    """Several layers that read the same input become one."""
    matrices = [weights[f"{layer}.weight"] for layer in layers]
    no_bias = np.zeros(len(matrices[0]), np.float32)
    spec.weight = np.concatenate(matrices)
    spec.bias = np.concatenate([weights.get(f"{layer}.bias", no_bias) for layer in layers])


def fill_norm(spec: Any, weights: Weights, layer: str) -> None:
    spec.gamma, spec.beta = weights[f"{layer}.weight"], weights[f"{layer}.bias"]
