"""Killing the referee at random moments, and damaging its store at random places."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

from simulation.evenings import opened
from simulation.table import THREEMAN, TYPED, exchanges

CALLS = b"2 6\n" * 5000  # each hands out one drink, so the tally counts the steps


class _Killed(BaseException):
    pass


@contextmanager
def killed_after(calls: int, *functions: tuple[object, str]) -> Iterator[None]:
    """The block is cut off once it has made that many calls, in all, of these attributes."""
    left = iter(range(calls))

    def dying(function):
        def run(*arguments, **keywords):
            if next(left, None) is None:
                raise _Killed
            return function(*arguments, **keywords)

        return run

    with suppress(_Killed), ExitStack() as patches:
        for owner, name in functions:
            patches.enter_context(patch.object(owner, name, dying(getattr(owner, name))))
        yield
        raise AssertionError(f"It made no more than {calls} calls")


def steps(line: dict) -> int:
    return sum(line["state"]["drinks"].values())


def steps_lost(kills: int, chance: Random) -> int:
    """Each referee is killed while it works through a queue of rolls, and the next resumes its game."""
    lost, announced, resume = 0, 0, ["resume", "--text", "--json"]
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "THREEMAN_HOME": home}
        for command in [TYPED, *[resume] * (kills - 1)]:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen([*THREEMAN, *command], env=env, **pipes) as referee:
                printed = [referee.stdout.readline()]
                referee.stdin.write(CALLS)
                referee.stdin.flush()
                printed += [referee.stdout.readline() for _ in range(chance.randrange(10))]
                time.sleep(chance.uniform(0, 0.02))
                referee.kill()
                printed += [line for line in referee.stdout if line.endswith(b"\n")]
            lost += max(announced - steps(json.loads(printed[0])), 0)
            announced = steps(json.loads(printed[-1]))
        return lost + max(announced - steps(exchanges(*resume, env=env)[0]), 0)


def harm_from_flips(flips: int, chance: Random) -> Counter:
    """Each flip is in a fresh copy of one store, at a byte that is in use. An error in play is raised."""
    found = Counter(noticed=0, harmed=0)
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, THREEMAN_HOME=f"{folder}/home"):
        home, whole = Path(folder, "home"), Path(folder, "whole")
        table = "--table", "Friday", "--players", "Sam,Alex,Tom,Maria", "--three-man", "Sam"
        opened(*table, lines=["4 5", "Tom is on water", "2 6", "1 4", "Maria is on water", "2 5"])
        home.rename(whole)
        stored = (whole / "store.db").read_bytes()
        in_use = [at for at in range(len(stored)) if any(stored[max(at - 4, 0) : at + 4])]
        for _ in range(flips):
            shutil.copytree(whole, home)
            flipped = bytearray(stored)
            flipped[chance.choice(in_use)] ^= 1 << chance.randrange(8)
            (home / "store.db").write_bytes(flipped)
            new, old = opened("--table", "Friday", lines=["1 6"]), opened(resume=2, lines=["undo"])
            said = f"{new.opening} {new.last} {old.opening} {old.last}"
            is_whole = new.game.on_water == old.game.on_water == ["Tom", "Maria"] and old.game.rolls == 3
            found.update(noticed="spare copy" in said, harmed=not is_whole or "can't save" in said)
            shutil.rmtree(home)
    return found
