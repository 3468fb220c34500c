"""The model's acoustic network, tuned for a party. docs/training.md says how the tuning is made."""

import re
import struct
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TUNING = Path(__file__).with_name("party_tuning.npz")  # what to add to each weight
TUNED_FROM = 0xA30BFFEF  # the CRC-32 of the network in vosk-model-small-en-us-0.15

_PART = re.compile(rb"<ComponentName> (?P<layer>\S+) |<(?P<part>\w*(?:Params|Mean|Var))> F(?P<kind>[MV]) ")
_SHAPES = {b"M": struct.Struct("<xixi"), b"V": struct.Struct("<xi")}


def tuned(network: bytes) -> bytearray | None:
    """None for a network that the tuning was not made for."""
    if zlib.crc32(network) != TUNED_FROM:
        return None
    # A call is over before an i-vector has learned anything of its speaker.
    result = bytearray(network.replace(b"input-node name=ivector dim=30\n", b""))
    result = result.replace(b"ReplaceIndex(ivector, t, 0)", b"Const(0, 30)")
    found = weights(result)
    with np.load(TUNING) as changes:
        for name, change in changes.items():
            found[name] += change
    return result


def weights(network: bytearray) -> dict[str, NDArray[np.float32]]:
    """Views into Kaldi's binary format, by names such as "tdnn1.affine/BiasParams"."""
    found: dict[str, NDArray[np.float32]] = {}
    layer, at = b"", 0
    while match := _PART.search(network, at):
        layer, at = match["layer"] or layer, match.end()
        if match["kind"]:
            header, name = _SHAPES[bytes(match["kind"])], f"{layer.decode()}/{match['part'].decode()}"
            found[name] = np.ndarray(header.unpack_from(network, at), "<f4", network, at + header.size)
            at += header.size + found[name].nbytes
    return found
