"""The scripted games in `games/`, which are model-written, and who may learn from which voice and game.

A script has a `# classic Sam,Alex,Tom` line, `* Sam throws` lines, and `Sam: words` lines. A call ends in
`=> ` and its plain twin.
"""

from enum import StrEnum
from pathlib import Path
from typing import Any

GAMES = Path(__file__).with_name("games")
PLAYERS = ["Sam", "Alex", "Priya", "Jordan", "Maria", "Tom"]  # whom the benchmarks' calls name


class Split(StrEnum):
    TRAIN = "train"  # the networks learn from it
    FIT = "fit"  # the judge's weights are fitted to it
    TEST = "test"  # nothing is fitted on it or chosen by it


TEST_VOICES = ("af_jessica", "am_eric", "af_sarah", "bm_george", "hf_beta", "am_santa", "im_nicola")
ENGLISH_VOICES = "af_alloy af_bella af_nova am_adam am_liam am_onyx bf_alice bf_isabella bm_daniel".split()  # noqa: SIM905
OTHER_VOICES = (  # noqa: SIM905
    "af_nicole em_alex em_santa ff_siwis hf_alpha hm_psi if_sara jf_alpha jf_gongitsune jm_kumo pm_santa "
    "zf_xiaobei zf_xiaoxiao zm_yunjian zm_yunxi zm_yunyang"
).split()


def scripts(split: Split) -> list[Path]:
    return sorted((GAMES / split).glob("*.txt"))


def read(script: Path) -> dict[str, Any]:
    """A game in the form of the benchmarks' `evenings.json`, with no sound yet."""
    title, *rows = filter(None, script.read_text().splitlines())
    _, rules, players = title.split()
    return {"rules": rules, "players": players.split(","), "lines": [*map(_line, rows)]}


def _line(row: str) -> dict[str, str]:
    if row.startswith("*"):
        return {"throws": row.split()[1]}
    said, _, means = row.partition(" => ")
    speaker, text = said.split(": ", 1)
    return {"speaker": speaker, "text": text} | ({"means": means} if means else {})
