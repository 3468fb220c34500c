"""Does a wording that works typed work spoken? The wordings benchmark's lines that are no roll, in a kitchen.

usage: python -m benchmarks.spoken DATA_FOLDER [--every N]
A line counts if it makes the same call as when typed, at the same point of a game. Nothing was
trained on these lines or on their synthetic voices. Needs Kokoro.
"""

import argparse
import csv
from collections import Counter
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from grammar.parsing.heard import gist
from simulation.corpus import Corpus, Line
from simulation.kokoro import Kokoro
from simulation.mixes import Acoustics, Mix, Surroundings
from simulation.model import find
from simulation.scripts import TEST_VOICES, Split
from simulation.table import new_referee, say
from threeman.referee.call import Call
from threeman.sound.hearing import open_finder
from voice.audio import BLOCK

KITCHEN = Acoustics(noise_db=20, clinks_s=np.inf)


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
    finder, kokoro, chance = open_finder(find()), Kokoro(args.data / "kokoro"), np.random.default_rng(0)
    around, outcomes = Surroundings([Corpus(args.data, Split.TEST).noise], (), ()), Counter()
    for row, voice in zip(rows[:: args.every], cycle(TEST_VOICES)):
        flags = row["flags"].split()
        rules = flags[flags.index("--rules") + 1] if "--rules" in flags else "classic"
        options = [option for flag, option in pairwise(flags) if flag == "--with"]
        say(
            referee := new_referee(rules, *options, players=title.split()[-1].split(",")),
            *row["before"].split(" | "),
        )
        finder.follow(referee.parser, referee.moment)
        end = (mix := Mix(KITCHEN, chance)).say(
            Line(row["said"], voice, kokoro.say(row["said"], voice, 1.05)), 3
        )
        sound = mix.sound(round(end + 2), around).reshape(-1, BLOCK)
        heard = [it for it in finder.notice(sound) if isinstance(it, Call)]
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
