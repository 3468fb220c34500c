"""Long stretches of nothing, noise and talk, and a four-hour game: no stray action, flat memory and speed.

usage: python -m benchmarks.endurance
Takes about five minutes of one core, and needs Flite.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil
import soundfile

from benchmarks.fit import PLAYERS, VOICES
from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from simulation.model import find
from simulation.rooms import party_noise
from simulation.scenes import FITTING_CHATTER, SNR_DB, Cast, say
from simulation.voices import HISS, silence
from threeman.sound.calls import CallFinder
from voice.audio import BLOCK, RATE, Samples

CALLS = ["Rolled two and four.", "I got a six and a two.", "Five and one.", "Rolled four and six."]
TURN = 30  # seconds from call to call
HOURS = 4


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def outlast(name: str, minute: Samples, minutes: int, finder: CallFinder) -> None:
    """That minute of sound over and over, each time from another place, and then one call."""
    memory = []

    def blocks() -> Iterator[Samples]:
        for turn in range(minutes):
            yield from np.roll(minute, turn * 7919).reshape(-1, BLOCK)
            memory.append(megabytes(psutil.Process()))
        call = np.resize(np.r_[silence(1), say(CALLS[0], VOICES[0]), silence(4)], 4 * RATE)
        yield from call.astype(np.float32).reshape(-1, BLOCK)

    calls = list(finder.listen(blocks()))
    stray = [call for call in calls if call.at < 60 * minutes]
    acted, heard = sum(call.sure for call in stray), any(call.sure for call in calls[len(stray) :])
    print(
        f"{name}: {acted} actions, {len(stray) - acted} questions, next call heard: {heard}; "
        f"memory {memory[-1] - memory[minutes // 4]:+.1f} MB over the last three quarters",
        flush=True,
    )


def long_game(model: Path) -> None:
    room = HISS * np.random.default_rng(0).standard_normal(TURN * RATE)
    turns = [say(text, voice) for text, voice in zip(CALLS, VOICES, strict=False)]
    turns = [room + np.pad(call, (len(room) - RATE * 2 - len(call), RATE * 2)) for call in turns]
    with tempfile.TemporaryDirectory() as home:
        with soundfile.SoundFile(path := Path(home, "game.wav"), "w", RATE, 1) as file:
            for turn in range(calls := HOURS * 3600 // TURN):
                file.write(turns[turn % len(turns)])
        command = [sys.executable, "-m", "threeman", "play", "--audio", path, "--json", "--model", model]
        command += ["--players", ",".join(PLAYERS), "--three-man", PLAYERS[0]]
        environment = os.environ | {"THREEMAN_HOME": home}
        with psutil.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
        ) as game:
            steps = [
                (sum(game.cpu_times()[:2]), megabytes(game))
                for line in game.stdout
                if json.loads(line)["heard"]
            ]
    print(f"A game of {HOURS} hours: {len(steps)} of {calls} calls heard")
    for hour, part in enumerate(np.array_split(np.array(steps[:-1]), HOURS), 1):
        cpu, memory = part.T
        print(f"  Hour {hour}: {1000 * np.median(np.diff(cpu)):.0f} ms of CPU a turn, {memory.max():.0f} MB")


def main() -> None:
    finder = CallFinder(model := find())
    finder.attend(Parser([Seat(player) for player in PLAYERS]), Moment())
    talk = Cast(VOICES, PLAYERS, 1).clips(FITTING_CHATTER, None)
    noise = party_noise([clip.samples for clip in talk], np.random.default_rng(0)) * 10 ** (
        -SNR_DB["loud"] / 20
    )
    speech = np.concatenate([clip.samples for clip in talk], dtype=np.float32)[: 60 * RATE]
    outlast("An hour of silence", silence(60), 60, finder)
    outlast("An hour of noise", noise, 60, finder)
    outlast("Ten minutes of unbroken speech", speech, 10, finder)
    long_game(model)


if __name__ == "__main__":
    main()
