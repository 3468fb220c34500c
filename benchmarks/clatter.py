"""How many throws the detector hears in the test's games, and how often it is wrong.

usage: python -m benchmarks.clatter DATA_FOLDER
"""

import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simulation.corpus import Corpus
from simulation.mixes import Acoustics, Mix, Surroundings, play_game
from simulation.scripts import Split
from voice.audio import BLOCK, RATE, Samples
from voice.clatter import MIN_LOG_ODDS, ClatterDetector

SCENES = {"kitchen": Acoustics(20), "party": Acoustics(14, 12), "din": Acoustics(6, 6)}
EARLIEST_S, LATEST_S = -0.3, 0.7  # how far from a throw's start a clatter may be placed


class Game(NamedTuple):
    sound: Samples
    throws: np.ndarray  # the second at which each starts


def mixed(corpus: Corpus, game: dict, acoustics: Acoustics, chance: np.random.Generator) -> Game:
    mix = Mix(acoustics, chance, pitch_range=0.1)
    seconds = play_game(mix, game, corpus.table_sounds("throw"), chance)
    around = Surroundings([corpus.noise], corpus.borrowed("remarks"), corpus.table_sounds("other"))
    return Game(mix.sound(seconds, around), np.array(mix.thrown))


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
    for least in (MIN_LOG_ODDS, 0, 2):
        recall, wrong = np.mean(np.greater(found, least)), np.sum(np.greater(false, least))
        print(f"  log odds over {least:4.1f}: {recall:6.1%} heard, {60 * wrong / seconds:.1f} false a minute")


if __name__ == "__main__":
    corpus, chance = Corpus(Path(sys.argv[1]), Split.TEST), np.random.default_rng(0)
    for scene, acoustics in SCENES.items():
        report(scene, [mixed(corpus, game, acoustics, chance) for game in corpus.games()])
