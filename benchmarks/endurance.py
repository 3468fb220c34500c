"""Hours of silence, of noise, and of a game in unbroken talk: no stray action, flat memory and speed.

usage: python -m benchmarks.endurance [HOURS]
The game lasts four hours unless told, and takes ten minutes of one core for each. Needs Flite.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import psutil
import soundfile

from grammar.parsing.parser import Moment
from simulation.model import find
from simulation.rooms import party_noise
from simulation.scenes import CHATTER, FLITE, PLAYERS, SNR_DB, Cast, Clip, Scene, amid, stage
from simulation.voices import silence
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import open_finder
from voice.audio import BLOCK, RATE, Samples

NOISE_DB = 20
CALLS, REMARKS = 10, 8  # in one spell of talk, and from one call to the next
PARTS = 4


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def outlast(name: str, minute: Samples, call: Scene, finder: CallFinder) -> None:
    """An hour of that minute, each time from another place, and then one call."""
    memory, last = [], call.played_to(finder)

    def blocks() -> Iterator[Samples]:
        for turn in range(60):
            yield from np.roll(minute, turn * 7919).reshape(-1, BLOCK)
            memory.append(megabytes(psutil.Process()))
        yield from last

    calls = [it for it in finder.notice(blocks()) if isinstance(it, Call)]
    stray = [call for call in calls if call.at < 3600]
    acted, heard = sum(call.sure for call in stray), any(call.sure for call in calls[len(stray) :])
    print(
        f"An hour of {name}: {acted} actions, {len(stray) - acted} questions, next call heard: {heard}; "
        f"memory {memory[-1] - memory[15]:+.1f} MB over the last three quarters",
        flush=True,
    )


def long_game(hours: float, rolls: list[Clip], talk: list[Clip], noise: Samples) -> None:
    called = 0
    with tempfile.TemporaryDirectory() as home:
        with soundfile.SoundFile(path := Path(home, "game.wav"), "w", RATE, 1) as file:
            while file.frames < hours * 3600 * RATE:
                spell = amid(Random(called).sample(rolls, CALLS), talk, called, REMARKS)
                file.write(stage("", [spell], noise, NOISE_DB, seed=called).sound)
                called += CALLS
        command = [sys.executable, "-m", "threeman", "play", "--audio", path, "--json", "--model", find()]
        command += ["--players", ",".join(PLAYERS), "--three-man", PLAYERS[0]]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with psutil.Popen(command, env=os.environ | {"THREEMAN_HOME": home}, **pipes) as game:
            answers = (line for line in game.stdout if json.loads(line)["heard"])
            steps = [(sum(game.cpu_times()[:2]), megabytes(game)) for _ in answers]
    print(f"A game of {hours:g} hours of talk: {called} calls, and {len(steps)} answers")
    for number, part in enumerate(np.array_split(np.array(steps[:-1]), PARTS), 1):
        cpu, memory = part.T
        print(f"  Quarter {number}: {np.median(np.diff(cpu)):.2f} s of CPU an answer, {memory.max():.0f} MB")


def main() -> None:
    cast, finder = Cast(FLITE, 1), open_finder(find())
    talk = cast.clips(CHATTER, None)
    rolls = [clip for clip in cast.clips(cast.rolls(60), Moment()) if len({*clip.expect["dice"]}) == 2]
    noise = party_noise([clip.samples for clip in talk], np.random.default_rng(0))
    call = stage("", [cast.clips(["Rolled two and four."], Moment())], noise, SNR_DB["party"])
    outlast("silence", silence(60), call, finder)
    outlast("noise", noise * 10 ** (-SNR_DB["loud"] / 20), call, finder)
    long_game(float(sys.argv[1]) if sys.argv[1:] else 4, rolls, talk, noise)


if __name__ == "__main__":
    main()
