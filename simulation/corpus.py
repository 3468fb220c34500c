"""A data folder's clips and noises, by who may learn from them. See docs/developers/training.md."""

import json
import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile

from simulation.scripts import TEST_VOICES, Split
from simulation.voices import trimmed
from voice.audio import Samples

PERMISSIVE = re.compile(r"CC0|CC BY \d|BSD|MIT|Apache|public domain")
RECORDED_SETS = ("human-pairs", "human-talk", "remarks")  # not the narrowband pairs, which are share-alike
SYNTHETIC_SETS = ("commands", "casual", "table-talk", "wishes")


class Line(NamedTuple):
    text: str
    voice: str
    samples: Samples
    expect: dict[str, Any] | str | None = None  # a call's intent or its plain twin, where the set gives one
    names: Sequence[str] = ()  # of the players in it


def split_of(speaker: str) -> Split:
    if speaker in TEST_VOICES:
        return Split.TEST
    if speaker in ("coffee-orders", "ami-meeting"):  # many speakers under one name
        return Split.TRAIN
    bits = zlib.crc32(speaker.removeprefix("an4-").encode())  # two sets name the same people
    if "_" in speaker:  # one of Kokoro's: the networks learn from lines of our own
        return Split.FIT
    return Split.TRAIN if not bits & 16 else Split.FIT if bits & 32 else Split.TEST


class Corpus:
    """`benchmarks/` holds the benchmarks' data, and `train/`, `fit/` and `test/` our own synthesis."""

    def __init__(self, folder: Path, split: Split) -> None:
        self._benchmarks, self._own, self._split = folder / "benchmarks", folder / split, split
        learnt, tested = np.split(noise := sound(self._benchmarks / "party-noise"), [len(noise) * 2 // 3])
        self.noise = tested if split is Split.TEST else learnt

    def borrowed(self, name: str, whole: bool = False) -> list[Line]:
        """One of the benchmarks' sets: all of it, or else this split's speakers."""
        found = clips(self._benchmarks / name)
        return [_line(clip) for clip in found if whole or split_of(clip["speaker"]) is self._split]

    def own(self, name: str) -> list[Line]:
        return [*map(_line, clips(self._own / name))]

    def games(self) -> list[dict[str, Any]]:
        """The benchmarks' own are for fitting too."""
        borrowed = games_in(self._benchmarks / "evenings") if self._split is Split.FIT else []
        return games_in(self._own / "evenings") + borrowed

    def table_sounds(self, kind: str) -> list[Samples]:
        """Those that are not under a permissive licence are kept for the test."""
        of_the_kind = (clip for clip in clips(self._benchmarks / "table-sounds") if clip["kind"] == kind)
        return [clip["samples"] for clip in of_the_kind if is_permissive(clip) != (self._split is Split.TEST)]


def games_in(stem: Path) -> list[dict[str, Any]]:
    """As in `evenings.json`, with each spoken line's `line`."""
    games: list[dict[str, Any]] = json.loads(stem.with_suffix(".json").read_text())["games"]
    for said in (said for game in games for said in game["lines"] if "text" in said):
        said["line"] = _line(said | {"samples": sound(stem)[said["start"] : said["end"]]})
    return games


def _line(clip: dict[str, Any]) -> Line:
    voice = clip.get("voice") or clip["speaker"].removeprefix("an4-")
    return Line(clip["text"], voice, trimmed(clip["samples"]), clip.get("expect"), clip.get("names", ()))


def labelled_lines(path: Path) -> list[tuple[str, str]]:
    """The label and the words of each row in a list such as `care-lines.tsv`."""
    rows = (row.split("\t") for row in path.read_text("utf-8").splitlines()[1:])
    return [(label, text) for label, _, text in rows]


def is_permissive(clip: dict[str, Any]) -> bool:
    return bool(PERMISSIVE.match(clip["licence"]))


def clips(stem: Path) -> list[dict[str, Any]]:
    """The entries of a set's index, each with its `samples`."""
    entries = json.loads(stem.with_suffix(".json").read_text())["clips"]
    return [clip | {"samples": sound(stem)[clip["start"] : clip["end"]]} for clip in entries]


@cache
def sound(stem: Path) -> Samples:
    (path,) = (path for path in stem.parent.glob(f"{stem.name}.*") if path.suffix != ".json")
    return soundfile.read(path, dtype="float32")[0]
