"""The party benchmark: threeman, threeman --strict and plain Vosk, as one Markdown table.

usage: python -m benchmarks.party PARTY_BENCHMARK_FOLDER [OPTIONS FOR ITS score.py]
Takes about twenty minutes of CPU, on two cores.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from simulation.model import find

CONDITIONS = ("quiet", "party", "loud")
CALLS, TALK = ("commands", "human-pairs"), ("table-talk", "human-talk")


def scores(folder: Path, options: list[str], listener: list[str]) -> list[dict]:
    rows = []
    command = [sys.executable, folder / "score.py", *options, "--", sys.executable, *listener]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as moves:
        for line in moves.stdout:
            print(listener[-1], line, end="", file=sys.stderr)
            rows.append(json.loads(line))
    return rows


def column(rows: list[dict]) -> Iterator[tuple[str, str]]:
    def triple(sets: tuple[str, ...], key: str) -> str:
        cells = (
            [row[key] for row in rows if row["set"] in sets and row["condition"] == c] for c in CONDITIONS
        )
        return " / ".join(str(sum(cell)) if cell else "-" for cell in cells)

    for name in (*CALLS, "narrowband-pairs"):
        yield f"`{name}` right, %", triple((name,), "right_pct")
    yield "Wrong actions in `commands` and `human-pairs`", triple(CALLS, "wrong")
    yield "Actions in both talk sets", triple(TALK, "wrong")
    yield "`unsure` in both talk sets", triple(TALK, "unsure")
    for name in CALLS:
        party = [
            row for row in rows if (row["set"], row["condition"]) == (name, "party") and row["right_pct"]
        ]
        delays = "".join(f"{row['delay_p50_ms']}, {row['delay_p95_ms']}" for row in party)
        yield f"Delay on `{name}` in `party`, median and 95th percentile, ms", delays or "-"
    mean = sum(row["cpu_per_audio_s"] * row["minutes"] for row in rows) / sum(row["minutes"] for row in rows)
    most = max(row["cpu_per_audio_s"] for row in rows)
    yield "CPU seconds for a second of audio: all, and the worst recording", f"{mean:.3f}, {most:.3f}"


def main() -> None:
    folder, options = Path(sys.argv[1]), sys.argv[2:]
    model = os.environ["THREEMAN_MODEL"] = str(find())
    listeners = {
        "threeman": ["-m", "threeman", "hear"],
        "Plain Vosk": [str(folder / "stock_vosk.py"), model],
        "`--strict`": ["-m", "threeman", "hear", "--strict"],
    }
    with ThreadPoolExecutor(2) as pool:
        columns = [
            dict(column(rows)) for rows in pool.map(partial(scores, folder, options), listeners.values())
        ]
    print(f"| | {' | '.join(listeners)} |\n|---{'|---' * len(listeners)}|")
    for label in columns[0]:
        print(f"| {label} | {' | '.join(each[label] for each in columns)} |")


if __name__ == "__main__":
    main()
