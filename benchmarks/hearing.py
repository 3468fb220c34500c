"""A hearing benchmark, on the games, speakers, dice and noise that nothing was fitted on.

usage: python -m benchmarks.hearing DATA_FOLDER SCRIPT [ITS OPTIONS] -- ITS COMMAND
SCRIPT is evening.py, busy.py or score.py, which come with the benchmarks' data.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import soundfile

from simulation.corpus import Corpus, is_permissive, split_of
from simulation.model import find
from simulation.scripts import Split
from voice.audio import RATE

UNUSED = {"narrowband-pairs"}  # sets that nothing learns from, whoever speaks


def is_held_out(clip: dict[str, Any]) -> bool:
    return not is_permissive(clip) if "licence" in clip else split_of(clip["speaker"]) is Split.TEST


def hold_out(data: Path, folder: Path) -> None:
    """The benchmarks' data, with the test's own games and only its clips in each index."""
    for path in (data / "test").glob("evenings.*"):
        (folder / path.name).symlink_to(path.resolve())
    soundfile.write(folder / "party-noise.flac", Corpus(data, Split.TEST).noise, RATE)
    for path in (
        path for path in (data / "benchmarks").iterdir() if path.stem not in ("evenings", "party-noise")
    ):
        if path.suffix == ".json":
            index = json.loads(path.read_text())
            held_out = [clip for clip in index["clips"] if path.stem in UNUSED or is_held_out(clip)]
            (folder / path.name).write_text(json.dumps(index | {"clips": held_out}))
        else:
            (folder / path.name).symlink_to(path.resolve())


def main() -> int:
    data, script, *options = sys.argv[1:]
    os.environ["THREEMAN_MODEL"] = str(find())
    with tempfile.TemporaryDirectory() as folder:
        hold_out(Path(data), Path(folder))
        return subprocess.call([sys.executable, script, "--data", folder, *options])


if __name__ == "__main__":
    sys.exit(main())
