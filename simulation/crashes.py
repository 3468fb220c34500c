"""Killing the referee at random moments."""

import json
import os
import subprocess
import tempfile
import time
from random import Random

from simulation.table import THREEMAN, TYPED, exchanges

CALLS = b"2 6\n" * 5000  # each hands out one drink, so the tally counts the steps


def steps(line: dict) -> int:
    return sum(line["state"]["drinks"].values())


def steps_lost(kills: int, chance: Random) -> int:
    lost, command = 0, TYPED
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "THREEMAN_HOME": home}
        for _ in range(kills):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen([*THREEMAN, *command], env=env, **pipes) as referee:
                printed = [referee.stdout.readline()]
                referee.stdin.write(CALLS)
                referee.stdin.flush()
                time.sleep(chance.uniform(0, 0.1))
                referee.kill()
                printed += [line for line in referee.stdout if line.endswith(b"\n")]
            command = ["resume", "--text", "--json"]
            lost += max(steps(json.loads(printed[-1])) - steps(exchanges(*command, env=env)[0]), 0)
    return lost
