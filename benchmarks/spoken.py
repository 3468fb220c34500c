"""Does a wording that works typed work spoken? Each line of the wordings benchmark, in a synthetic voice.

usage: python -m benchmarks.spoken BENCHMARK_FOLDER [--every N] [--voice VOICE]...
A line counts if it makes the same command as when typed, at the same point of a game, in a quiet room.
"""

import argparse
import csv
from collections import Counter
from itertools import cycle
from pathlib import Path

from grammar.commands import Guess
from simulation.model import find
from simulation.table import new_referee, say
from simulation.voices import scene
from threeman.sound.calls import CallFinder
from threeman.views.intents import intent
from voice.audio import BLOCK


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--voice", action="append")
    args = parser.parse_args()
    title, *lines = (args.folder / "data/wordings.tsv").read_text().splitlines()
    rows = [row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE) if not row["flags"]]
    finder, outcomes = CallFinder(find()), Counter()
    for row, voice in zip(rows[:: args.every], cycle(args.voice or ["ljspeech", "ljspeech low"])):
        referee = new_referee(players=title.split()[-1].split(","))
        say(referee, *row["before"].split(" | "))
        finder.attend(referee.parser, referee.moment)
        typed, sound = referee.parser.parse(row["said"], referee.moment), scene((row["said"],), [voice])
        calls = list(finder.listen(sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK)))
        acted = [call.command for call in calls if call.sure]
        if [call.command for call in calls] == [typed] * bool(typed):
            outcome = "the same" if acted or not typed or isinstance(typed, Guess) else "asked about"
        else:
            outcome = "another command" if acted else "missed" if typed else "asked about"
            print(
                f"  {outcome}: {row['said']!r} as {[(c.words, intent(c.command)['intent']) for c in calls]}"
            )
        outcomes["Calls" if typed else "Chatter", outcome] += 1
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{kind}, {outcome}: {count}")


if __name__ == "__main__":
    main()
