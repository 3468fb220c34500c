"""OpenFst's binary format, as far as it takes to list a model's words and to give it a network of ours."""

import mmap
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf, log
from pathlib import Path

# From a place, to a place or to the end, the word said (or none), the word reported, and its chance.
Arc = tuple[int, int | None, str, str, float]

_FST, _SYMBOLS = struct.pack("<i", 2125659606), struct.pack("<i", 2125658996)
_VERSION, _HAS_OUTPUT_SYMBOLS, _SORTED_BY_INPUT = 2, 2, 0x10000003
_LENGTH, _KEY = struct.Struct("<i"), struct.Struct("<q")


def _text(text: str) -> bytes:
    return _LENGTH.pack(len(text.encode())) + text.encode()


class Lexicon:
    """The words that a model can pronounce, from the first symbol table in its language model."""

    def __init__(self, language_model: Path) -> None:
        with language_model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as fst:
            fst.seek(fst.find(_SYMBOLS))
            fst.read(len(_SYMBOLS))
            fst.read(_LENGTH.unpack(fst.read(_LENGTH.size))[0] + _KEY.size)  # its name and next free key
            (self._count,) = _KEY.unpack(fst.read(_KEY.size))
            self._table = fst[fst.tell() : fst.find(_SYMBOLS)]

    def __contains__(self, word: str) -> bool:
        return bool(word) and _text(word) in self._table

    def __iter__(self) -> Iterator[tuple[str, int]]:
        """Each word with its key."""
        table, at = self._table, 0
        for _ in range(self._count):
            start = at + _LENGTH.size
            end = start + _LENGTH.unpack_from(table, at)[0]
            yield table[start:end].decode(), _KEY.unpack_from(table, end)[0]
            at = end + _KEY.size


def language_model(network: Iterable[Arc], lexicon: Lexicon) -> bytes:
    """The network as a transducer that starts at place 0. Words that the lexicon lacks are left out."""
    network = list(network)
    wanted = {said for _, _, said, _, _ in network}
    keys = {word: key for word, key in lexicon if word in wanted} | {"": 0}
    labels, ends, arcs = {"": 0}, {}, defaultdict(list)
    for here, there, said, reported, chance in network:
        if there is None:
            ends[here] = -log(chance)
        elif said in keys:
            arcs[here].append((keys[said], labels.setdefault(reported, len(labels)), -log(chance), there))
    places = 1 + max(here for here, *_ in network)
    parts = [_FST, _text("vector"), _text("standard")]
    parts += [struct.pack("<iiQqqq", _VERSION, _HAS_OUTPUT_SYMBOLS, _SORTED_BY_INPUT, 0, places, 0)]
    parts += [_SYMBOLS, _text("words"), _KEY.pack(len(labels)) * 2]
    parts += [_text(word or "<eps>") + _KEY.pack(label) for word, label in labels.items()]
    for here in range(places):
        parts += [struct.pack("<fq", ends.get(here, inf), len(arcs[here]))]
        parts += [struct.pack("<iifi", *arc) for arc in sorted(arcs[here])]
    return b"".join(parts)
