"""The busy-table and party benchmarks, as Markdown tables of threeman beside plain Vosk.

usage: python -m benchmarks.party BENCHMARK_FOLDER busy|party [OPTIONS FOR ITS SCRIPT]
Each takes about twenty minutes.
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


def scores(script: list[object], listener: list[object]) -> list[dict]:
    rows = []
    command = [sys.executable, *script, "--", sys.executable, *listener]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        for line in run.stdout:
            print(line, end="", file=sys.stderr)
            rows += [json.loads(line)] if line.startswith("{") else []
    return rows


def busy(rows: list[dict]) -> Iterator[tuple[str, str]]:
    for row in rows:
        yield (
            f"`{row['scene']}`: right, wrong actions, asked",
            "{right_pct}%, {wrong}, {unsure}".format(**row),
        )
    for label, key in [
        ("Delay, median, ms", "delay_p50_ms"),
        ("Delay, 95th percentile, ms", "delay_p95_ms"),
        ("CPU seconds for a second of audio", "cpu_per_audio_s"),
    ]:
        yield label, " / ".join(str(row[key]) for row in rows)


def party(rows: list[dict]) -> Iterator[tuple[str, str]]:
    def triple(sets: tuple[str, ...], key: str) -> str:
        cells = ([r[key] for r in rows if r["set"] in sets and r["condition"] == c] for c in CONDITIONS)
        return " / ".join(str(sum(cell)) if cell else "-" for cell in cells)

    for name in ("commands", "casual", "human-pairs", "narrowband-pairs"):
        yield f"`{name}` right, %", triple((name,), "right_pct")
    yield "Wrong actions in `commands` and `human-pairs`", triple(CALLS, "wrong")
    yield "Wrong actions in `casual` and `narrowband-pairs`", triple(("casual", "narrowband-pairs"), "wrong")
    yield "Actions on `table-talk` and `human-talk`", triple(TALK, "wrong")
    yield "Questions on the same", triple(TALK, "unsure")
    yield "Actions on `wishes`", triple(("wishes",), "wrong")
    for row in rows:
        if row["set"] in CALLS and row["condition"] == "party":
            label = f"Delay on `{row['set']}` in `party`, median and 95th percentile, ms"
            yield label, "{delay_p50_ms}, {delay_p95_ms}".format(**row)
    yield "CPU seconds for a second of audio, at most", str(max(row["cpu_per_audio_s"] for row in rows))


BENCHMARKS = {"busy": ("busy.py", busy), "party": ("score.py", party)}


def main() -> None:
    folder, (script, column), options = Path(sys.argv[1]), BENCHMARKS[sys.argv[2]], sys.argv[3:]
    model = os.environ["THREEMAN_MODEL"] = str(find())
    listeners = {"threeman": ["-m", "threeman", "hear"], "Plain Vosk": [folder / "stock_vosk.py", model]}
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(partial(scores, [folder / script, *options]), listeners.values())
    columns = [dict(column(rows)) for rows in results]
    print(f"| | {' | '.join(listeners)} |\n|---{'|---' * len(listeners)}|")
    for label in columns[0]:
        print(f"| {label} | {' | '.join(each[label] for each in columns)} |")


if __name__ == "__main__":
    main()
