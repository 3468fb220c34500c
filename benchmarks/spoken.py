"""Does a wording that works typed work spoken? Lines that are no roll, said in a kitchen.

usage: python -m benchmarks.spoken DATA_FOLDER [--every N]
A line counts if it makes the same call as when typed, at the same point of a game. `spoken.tsv` is
model-written, with no sight of the grammar. Nothing was trained on it or on its voices. Needs Kokoro.
"""

import argparse
import csv
from collections import Counter
from itertools import pairwise
from pathlib import Path

from grammar.parsing.heard import gist
from grammar.parsing.typed import read_line
from simulation.kitchen import Kitchen
from simulation.table import new_referee, say
from threeman.referee.care_reading import about_care

PLAYERS = ["Sam", "Alex", "Tom", "Priya", "Jo"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1)
    args = parser.parse_args()
    lines = Path(__file__).with_suffix(".tsv").read_text().splitlines()
    rows = [*csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)]
    kitchen, outcomes = Kitchen(args.data), Counter()
    for row in rows[:: args.every]:
        flags = row["flags"].split()
        rules = flags[flags.index("--rules") + 1] if "--rules" in flags else "classic"
        options = [option for flag, option in pairwise(flags) if flag == "--with"]
        say(referee := new_referee(rules, *options, players=PLAYERS), *row["before"].split(" | "))
        heard = kitchen.calls(row["said"], referee)
        typed = read_line(row["said"], referee.parser, referee.moment)
        typed = typed or about_care(row["said"], referee.parser, referee.game)
        same = [it for it in heard if typed and gist(it.command, referee.game) == gist(typed, referee.game)]
        if any(it.sure for it in heard if it not in same):
            outcome = "something else"
        elif any(it.sure for it in same) or not (typed or heard):
            outcome = "as typed"
        else:
            outcome = "read back" if same else "another question" if heard else "missed"
        kind = "Chatter" if row["kind"] == "chatter" else "Calls" if typed else "Calls that fail typed"
        outcomes[kind, outcome] += 1
        if outcome != "as typed":
            print(f"  {outcome}: {row['said']!r} as {[it.words for it in heard]}", flush=True)
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{kind}, {outcome}: {count}")


if __name__ == "__main__":
    main()
