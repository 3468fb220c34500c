"""Time every command and interface, for a short game of three and a long game of twenty.

usage: python -m benchmarks.speed [--steps N] [--games N]
Each figure is a median, in milliseconds, through the real process. `benchmarks.live` times speech.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import httpx
from msgspec.structs import replace

from simulation.model import find
from simulation.table import ROOT, THREEMAN, threeman
from threeman.storage.home import on_disk

NAMES = """
Sam Alex Tom Maria Priya Jordan Chloe Omar Lucy Victor Hannah Diego
Felix Grace Ivan Julia Kevin Nina Oscar Ruby
"""
RUNS, LINES = 3, 100
CALL = ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg"


def rolls(count: int) -> list[str]:
    dice = Random(count)
    return [f"rolled {dice.randint(1, 6)} and {dice.randint(1, 6)}" for _ in range(count)]


def median_ms(work, runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def command_ms(*arguments: object) -> float:
    return median_ms(lambda: threeman(*arguments).check_returncode())


@contextmanager
def running(*arguments: str) -> Iterator[subprocess.Popen]:
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*THREEMAN, *arguments, "--text", "--json"], text=True, bufsize=1, **pipes) as game:
        json.loads(game.stdout.readline())
        yield game
        game.kill()


def ready_ms(*arguments: str) -> float:
    def start() -> None:
        with running(*arguments):
            pass

    return median_ms(start)


def typed_ms(lines: list[str]) -> float:
    with running("resume") as game:
        typed = iter(lines)
        return median_ms(lambda: (print(next(typed), file=game.stdin), game.stdout.readline()), len(lines))


def tap_ms() -> float:
    with running("resume", "--web", "--port", "0") as game, httpx.Client(trust_env=False) as phone:
        url = game.stderr.readline().split()[-1]
        times = []
        for dice in [(4, 5), (2, 6), (2, 5), (4, 6)] * 5:
            body = {"phone": "phone-1", "words": "a roll", "command": {"intent": "roll", "dice": dice}}
            with phone.stream("GET", f"{url}events") as feed:
                step = json.loads(next(line[5:] for line in feed.iter_lines() if '"step"' in line))["step"]
            tap = {"json": body | {"id": str(len(times)), "step": step, "seen": step}}
            times.append(median_ms(lambda tap=tap: phone.post(f"{url}tap", **tap).raise_for_status(), 1))
            time.sleep(0.25)  # the page's rate limit
        return statistics.median(times)


def column(players: int, steps: int) -> dict[str, float]:
    table = ["--players", ",".join(NAMES.split()[:players])]
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEMAN_HOME"] = home
        figures = {"`play --text`, ready": ready_ms("play", *table)}
        threeman("games", "--delete", lines=["yes"])
        threeman("play", "--text", *table, lines=rolls(steps)).check_returncode()
        return figures | {
            "`resume --text`, ready": ready_ms("resume"),
            "`games`": command_ms("games"),
            "`games 1`": command_ms("games", 1),
            "A typed roll, saved and answered": typed_ms(rolls(LINES)),
            "A typed undo": typed_ms(["undo"] * LINES),
            "A tap on a phone": tap_ms(),
            "`odds`": command_ms("odds", "--seats", players),
            "`odds`, hatman with virgin": command_ms(
                "odds", "--seats", players, "--rules", "hatman", "--with", "virgin"
            ),
        }


def history_column(games: int) -> dict[str, float]:
    """All but one of the games are copies that have only a summary, which is all that these commands read."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEMAN_HOME"] = home
        table = ["--table", "Friday"]
        threeman("play", "--text", *table, "--players", "Sam,Alex,Tom", lines=rolls(100)).check_returncode()
        with on_disk() as stored:
            (summary,) = stored.games.summaries.all().values()
            for number in range(1, games):
                stored.games.summaries.put(replace(summary, place=-number), f"copy-{number}")
        return {
            "`stats --table`": command_ms("stats", *table),
            "`play --text --table`, ready": ready_ms("play", *table),
            "`play --text`, ready": ready_ms("play"),
        }


def rules_file_ms(count: int) -> float:
    rule = '[rules.r{0}]\nwhen = {{ total = {1} }}\nthen = [{{ do = "drink", who = "left" }}]\n'.format
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
        print("version = 1", *(rule(n, n % 11 + 2) for n in range(count)), sep="\n", file=file, flush=True)
        return command_ms("rules", "--rules", file.name)


def print_table(columns: dict[str, dict[str, float]]) -> None:
    print("\n| ms |", *(f"{title} |" for title in columns))
    print("|---" * (len(columns) + 1) + "|")
    for row in next(iter(columns.values())):
        figures = (each[row] for each in columns.values())
        print(f"| {row} |", *(f"{ms:.{1 if ms < 10 else 0}f} |" for ms in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5000, help="in the long game")
    parser.add_argument("--games", type=int, default=10_000, help="in the long history")
    args = parser.parse_args()
    os.environ["THREEMAN_MODEL"] = str(find())
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled once
    sizes = (3, 10), (20, args.steps)
    print_table({f"{players} players, {steps:,} steps": column(players, steps) for players, steps in sizes})
    print_table({f"Saved games: {games:,}": history_column(games) for games in (1, args.games)})
    plain = ("--help", "--version", "completion bash", "rules")
    figures = {f"`{command}`": command_ms(*command.split()) for command in plain}
    figures |= {f"`rules`, a file of {count} rules": rules_file_ms(count) for count in (10, 500)}
    figures["`hear`, one call"] = command_ms("hear", CALL, "--players", "Sam,Alex,Tom")
    print_table({"Any size": figures})


if __name__ == "__main__":
    main()
