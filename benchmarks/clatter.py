"""How many throws the detector hears in the evening benchmark's games, and how often it is wrong.

usage: python -m benchmarks.clatter BENCHMARK_FOLDER
The throws and the table's other sounds are only those whose licences keep them out of training.
"""

import re
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.clatter import MIN_LOG_ODDS, ClatterDetector

SCENES, GAMES = ("kitchen", "party", "din"), range(3)
EARLIEST_S, LATEST_S = -0.3, 0.7  # how far from a throw's start a clatter may be placed


class Game(NamedTuple):
    sound: Samples
    throws: np.ndarray  # the second at which each starts


def is_held_out(clip: dict) -> bool:
    return bool(re.search("GPL|BY-SA", clip["licence"]))


def mixed(folder: Path, scene: str, number: int, seed: int, wanted: Callable[[dict], bool]) -> Game:
    """With only the wanted table sounds."""
    sys.path.insert(0, str(folder))
    evening = import_module("evening_mix")
    every_clip, lay_out, starts = evening.clips, evening.lay_out, []

    def clips(data: Path, name: str) -> list[dict]:
        return [clip for clip in every_clip(data, name) if name != "table-sounds" or wanted(clip)]

    def noting_throws(*arguments: object) -> tuple:
        _, throws, _ = laid_out = lay_out(*arguments)
        starts.extend(start / RATE for _, start, *_ in throws)
        return laid_out

    with patch.multiple(evening, clips=clips, lay_out=noting_throws):
        sound = evening.mix(folder / "data", number, scene, seed)[0][""]
    return Game(sound.astype(np.float32) / 32768, np.array(starts))


def report(scene: str, games: list[Game]) -> None:
    found, false, delays, repeats, started = [], [], [], 0, time.process_time()
    for sound, throws in games:
        detector, best = ClatterDetector(), np.full(len(throws), -np.inf)
        for end in range(BLOCK, len(sound), BLOCK):
            if not (clatter := detector.add(sound[end - BLOCK : end])):
                continue
            (near,) = np.nonzero((throws + EARLIEST_S < clatter.at) & (clatter.at < throws + LATEST_S))
            if not len(near):
                false.append(clatter.log_odds)
            elif np.isfinite(best[near]).all():
                repeats += 1
            else:
                delays.append(end / RATE - throws[near].max())
            best[near] = np.maximum(best[near], clatter.log_odds)
        found.extend(best)
    seconds = sum(len(game.sound) for game in games) / RATE
    print(
        f"{scene}: {len(found)} throws, {repeats} reported twice; reported after {np.median(delays):.2f} s "
        f"(95% by {np.percentile(delays, 95):.2f} s); {(time.process_time() - started) / seconds:.4f} CPU s/s"
    )
    for least in (MIN_LOG_ODDS, -1, 0, 1, 2):
        recall, wrong = np.mean(np.greater(found, least)), np.sum(np.greater(false, least))
        print(f"  log odds over {least:4.1f}: {recall:6.1%} heard, {60 * wrong / seconds:.1f} false a minute")


if __name__ == "__main__":
    for scene in SCENES:
        folder = Path(sys.argv[1])
        report(scene, [mixed(folder, scene, game, 0, is_held_out) for game in GAMES])
