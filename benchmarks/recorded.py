"""The busy-table and party benchmarks' clips and mixes, from their folder outside this repository."""

import re
import sys
import zlib
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from simulation.scenes import Clip, Said, Scene

NEAR_MISSES = ("table-talk", "wishes")
TRAINED_ON = 0  # the half whose speakers are in the corpus of `training`
_VARIES = re.compile(r"\b(one|two|three|four|five|six|Sam|Alex|Priya|Jordan|Maria|Tom)\w*")


class Recorded:
    def __init__(self, folder: Path) -> None:
        sys.path.insert(0, str(folder))
        self._busy, self._score, self._data = import_module("busy"), import_module("score"), folder / "data"
        self.busy_scenes, self.conditions = list(self._busy.SCENES), list(self._score.SNR_DB)
        self.noise = self._score.read(self._data, "party-noise")

    def clips(self, *sets: str, half: int | None = None) -> list[Clip]:
        return [_clip(clip) for name in sets for clip in self._only(half)(self._data, name)]

    def busy(self, name: str, seed: int, half: int) -> Scene:
        with patch.object(self._busy, "clips", self._only(half)):
            sound, calls = self._busy.mix(self._data, name, 1, seed)
        return Scene(name, sound, [Said(_clip(call), *call["span"]) for call in calls])

    def party(self, name: str, condition: str, half: int, every: int, saying: str = "") -> Scene:
        """Each condition takes other clips, unless it takes every one."""
        clips = [clip for clip in self._only(half)(self._data, name) if re.search(saying, clip["text"])]
        clips = clips[self.conditions.index(condition) % every :: every]
        sound, spans = self._score.mix(self._data, name, clips, condition)
        calls = [Said(_clip(clip), *span) for clip, span in zip(clips, spans, strict=True) if clip["expect"]]
        return Scene(f"{name}, {condition}", sound, calls)

    def _only(self, half: int | None) -> Callable[[Path, str], list[dict]]:
        """The halves share no caller and no chatter: remarks go by speaker, and near misses by wording."""

        def side(clip: dict) -> int:
            key = _VARIES.sub("", clip["text"]) if clip["set"] in NEAR_MISSES else clip["speaker"]
            return half_of(key)

        every_clip = self._busy.clips
        return lambda folder, name: [clip for clip in every_clip(folder, name) if half in (None, side(clip))]


def half_of(speaker: str) -> int:
    return zlib.crc32(speaker.removeprefix("an4-").encode()) >> 4 & 1  # two sets name the same people


def _clip(clip: dict) -> Clip:
    return Clip(clip["text"], clip["speaker"], clip["sound"], clip["expect"])
