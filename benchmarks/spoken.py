"""Does a wording that works typed work spoken? The wordings benchmark's lines that are no roll, in a kitchen.

usage: python -m benchmarks.spoken DATA_FOLDER [--every N]
A line counts if it makes the same call as when typed, at the same point of a game. Nothing was
trained on these lines or on their synthetic voices. Needs Kokoro.
"""

import argparse
import csv
from collections import Counter
from itertools import pairwise
from pathlib import Path

from grammar.parsing.heard import gist
from simulation.kitchen import Kitchen
from simulation.table import new_referee, say


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1)
    args = parser.parse_args()
    title, *lines = (args.data / "benchmarks/wordings.tsv").read_text().splitlines()
    rows = [
        row
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        if "roll" not in row["kind"]
    ]
    kitchen, outcomes = Kitchen(args.data), Counter()
    for row in rows[:: args.every]:
        flags = row["flags"].split()
        rules = flags[flags.index("--rules") + 1] if "--rules" in flags else "classic"
        options = [option for flag, option in pairwise(flags) if flag == "--with"]
        say(
            referee := new_referee(rules, *options, players=title.split()[-1].split(",")),
            *row["before"].split(" | "),
        )
        heard = kitchen.calls(row["said"], referee)
        typed = referee.parser.parse(row["said"], referee.moment)
        same = [it for it in heard if typed and gist(it.command, referee.game) == gist(typed, referee.game)]
        if any(it.sure for it in heard if it not in same):
            outcome = "something else"
        elif any(it.sure for it in same) or not (typed or heard):
            outcome = "as typed"
        else:
            outcome = "read back" if same else "another question" if heard else "missed"
        outcomes["Calls" if typed else "Chatter", outcome] += 1
        if outcome != "as typed":
            print(f"  {outcome}: {row['said']!r} as {[it.words for it in heard]}", flush=True)
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{kind}, {outcome}: {count}")


if __name__ == "__main__":
    main()
