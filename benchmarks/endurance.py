"""Long spells of silence, of noise and of play: no stray action, and memory that stays flat.

usage: python -m benchmarks.endurance DATA_FOLDER [--minutes N]

Each spell is a file that the real game plays as fast as it can, and ends with one clear call.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from pathlib import Path

import numpy as np
import psutil
import soundfile

from simulation.corpus import Corpus
from simulation.mixes import Acoustics, Mix, Surroundings, play_game
from simulation.model import find
from simulation.scripts import Split
from simulation.table import ROOT, THREEMAN
from simulation.voices import LEVEL, silence
from voice import files
from voice.audio import RATE, Samples

LAST_CALL = ROOT / "audio_fixtures/calls/whose-turn-is-it.ogg"
PARTY = Acoustics(noise_db=14, aside_db=12)
LOUD_DB = 8  # below a call
PARTS = 4


def evenings(corpus: Corpus, game: dict) -> Iterator[Samples]:
    """The same script over and over, each time in a new room."""
    chance = np.random.default_rng(0)
    around = Surroundings([corpus.noise], corpus.borrowed("remarks"), corpus.table_sounds("other"))
    while True:
        mix = Mix(PARTY, chance)
        yield mix.sound(play_game(mix, game, corpus.table_sounds("throw"), chance), around)


def write(path: Path, pieces: Iterator[Samples], minutes: float) -> None:
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        while (left := round(minutes * 60 * RATE) - file.frames) > 0:
            file.write(next(pieces)[:left])
        file.write(np.concatenate([silence(3), *files.blocks(LAST_CALL)]))


def endure(name: str, pieces: Iterator[Samples], minutes: float, players: list[str]) -> None:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as printed:
        write(path := Path(home, "sound.wav"), pieces, minutes)
        command = [*THREEMAN, "play", "--audio", path, "--json", "--model", find()]
        command += ["--players", ",".join(players), "--three-man", players[0]]
        env, megabytes = os.environ | {"THREEMAN_HOME": home}, []
        with psutil.Popen(command, env=env, stdout=printed, stderr=subprocess.DEVNULL) as game:
            while game.poll() is None:
                megabytes.append(game.memory_info().rss / 1e6)
                with suppress(psutil.TimeoutExpired):
                    game.wait(0.2)
        printed.seek(0)
        heard = [line["heard"] for line in map(json.loads, printed) if line["heard"]]
    is_last_heard = any("whose turn" in words.lower() for words in heard[-1:])
    most = ", ".join(f"{part.max():.0f}" for part in np.array_split(megabytes, PARTS))
    print(f"| {name} | {len(heard) - is_last_heard} | {is_last_heard} | {most} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--minutes", type=float, default=15, help="of each spell")
    args = parser.parse_args()
    corpus = Corpus(args.data, Split.TEST)
    game, noise = corpus.games()[0], corpus.noise * LEVEL / corpus.noise.std() * 10 ** (-LOUD_DB / 20)
    spells = {"Silence": repeat(silence(60)), "Noise": repeat(noise), "Play": evenings(corpus, game)}
    print(f"| {args.minutes:g} minutes of | Replies | Last call heard | Most MB in each quarter |")
    print("|---|---|---|---|")
    for name, pieces in spells.items():
        endure(name, pieces, args.minutes, game["players"])


if __name__ == "__main__":
    main()
