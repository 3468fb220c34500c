"""The model's acoustic network, tuned for a party: as Vosk loads it, and as a stream of our own.

docs/training.md says how the tuning is made.
"""

import re
import struct
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from voice.weights import Array, Weights, stored

WEIGHTS = Path(__file__).with_name("acoustics.npz")
TUNED_FROM = 0xA30BFFEF  # the CRC-32 of the network in vosk-model-small-en-us-0.15
FRAMES_PER_STEP = 3
# How many places back, and then ahead, each of the layers "tdnnf2" to "tdnnf12" looks.
REACH = [(1, 1)] * 3 + [(0, 0)] + [(1, 1)] * 3 + [(1, 0)] * 4


_PART = re.compile(rb"<ComponentName> (?P<layer>\S+) |<(?P<part>\w*(?:Params|Mean|Var))> F(?P<kind>[MV]) ")
_SHAPES = {b"M": struct.Struct("<xixi"), b"V": struct.Struct("<xi")}


def tuned(network: bytes) -> bytearray | None:
    """Kaldi's file with our weights in it, or None for a network that they were not made for."""
    if zlib.crc32(network) != TUNED_FROM:
        return None
    # A call is over before an i-vector has learned anything of its speaker.
    result = bytearray(network.replace(b"input-node name=ivector dim=30\n", b""))
    result = result.replace(b"ReplaceIndex(ivector, t, 0)", b"Const(0, 30)")
    found = weights_in(result)
    with np.load(WEIGHTS) as ours:
        for name, values in ours.items():
            found[name][...] = values
    return result


def weights_in(network: bytearray) -> dict[str, Array]:
    """Views into Kaldi's binary format, by names such as "tdnn1.affine/BiasParams"."""
    found: dict[str, Array] = {}
    layer, at = b"", 0
    while match := _PART.search(network, at):
        layer, at = match["layer"] or layer, match.end()
        if match["kind"]:
            header, name = _SHAPES[bytes(match["kind"])], f"{layer.decode()}/{match['part'].decode()}"
            found[name] = np.ndarray(header.unpack_from(network, at), "<f4", network, at + header.size)
            at += header.size + found[name].nbytes
    return found


class AcousticStream:
    """The network's last hidden layer, which Vosk keeps to itself. It runs 0.14 s behind the sound."""

    def __init__(self) -> None:
        self._weights = _weights()
        self._earlier: dict[str, Array] = {}  # the last rows that each layer was given

    def add(self, cepstra: Array) -> Array:
        """One row for each three frames."""
        x = self._after_earlier("delta", cepstra, 4)
        x = np.hstack([x[2:-2], x[3:-1] - x[1:-3], x[:-4] + x[4:] - 2 * x[2:-2]])
        x = self._norm("tdnn1.batchnorm", np.maximum(self._layer("tdnn1.affine", self._norm("delta", x)), 0))
        for number, (back, ahead) in enumerate(REACH, 2):
            name = f"tdnnf{number}"
            x = x if back else x[FRAMES_PER_STEP - 1 :: FRAMES_PER_STEP]
            both = self._after_earlier(name, x, 1) if back else x
            y = self._layer(f"{name}.linear", np.hstack([both[:-1], x]) if back else x)
            if ahead:
                y = np.hstack([self._after_earlier(f"{name}.affine", y, 1)[:-1], y])
            y = self._norm(f"{name}.batchnorm", np.maximum(self._layer(f"{name}.affine", y), 0))
            x = 0.75 * (both[:-1] if ahead else x) + y
        return x @ self._weights["prefinal-l/Params"].T

    def _after_earlier(self, name: str, x: Array, rows: int) -> Array:
        both = np.concatenate([self._earlier.get(name, x[[0] * rows]), x])
        self._earlier[name] = both[-rows:]
        return both

    def _layer(self, name: str, x: Array) -> Array:
        matrix = self._weights[f"{name}/LinearParams"][:, : x.shape[1]]  # less the i-vector's columns
        return np.asarray(x @ matrix.T + self._weights.get(f"{name}/BiasParams", 0))

    def _norm(self, name: str, x: Array) -> Array:
        mean, variance = self._weights[f"{name}/StatsMean"], self._weights[f"{name}/StatsVar"]
        return np.asarray((x - mean) / np.sqrt(variance + 1e-3))


@cache
def _weights() -> Weights:
    return stored(WEIGHTS)
