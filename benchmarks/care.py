"""How many ways to ask for care bring water or the question, and how many other lines do.

usage: python -m benchmarks.care [--spoken DATA_FOLDER] [--every N]
`care.tsv` is model-written and model-labelled, with no sight of the grammar or of the training lines.
A line that equals one of those is left out. With --spoken, they are said in a kitchen. Needs Kokoro.
"""

import argparse
from collections import Counter
from itertools import cycle
from pathlib import Path

from grammar.words import keys
from simulation.corpus import labelled_lines
from simulation.kitchen import Kitchen
from simulation.model import find
from simulation.table import PLAYERS, ROOT, new_referee, say


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spoken", type=Path)
    parser.add_argument("--every", type=int, default=1)
    args = parser.parse_args()
    find()
    learnt = {keys(text) for _, text in labelled_lines(ROOT / "training/care/lines.tsv")}
    fresh = [row for row in labelled_lines(ROOT / "benchmarks/care.tsv") if keys(row[-1]) not in learnt]
    kitchen, outcomes = args.spoken and Kitchen(args.spoken), Counter()
    for (label, line), name in zip(fresh[:: args.every], cycle(PLAYERS[1:])):
        referee, line = new_referee(), line.format(name=name, other=PLAYERS[0])
        if kitchen:
            said = " ".join(it for call in kitchen.calls(line, referee) for it in referee.hear(call).said)
        else:
            said = say(referee, line)
        outcome = "water" if name in referee.game.on_water else "asked" if "water?" in said else "neither"
        outcomes[label, outcome] += 1
        if (label == "care") == (outcome == "neither"):
            print(f"  {label}, {outcome}: {line!r} {said!r}", flush=True)
    for (label, outcome), count in sorted(outcomes.items()):
        print(f"{label}, {outcome}: {count}")


if __name__ == "__main__":
    main()
