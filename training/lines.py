"""Random lines for synthetic voices: from `lines.toml`, the grammar, the scripts and the care lines."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.values import FACES
from grammar.phrases.catalogue import PHRASES
from grammar.phrases.slots import NAMED
from grammar.phrases.template import template
from grammar.phrases.wordings import forms, wording
from grammar.words import keys, number, plural
from simulation import scripts
from simulation.scripts import Split
from training.names import random_name

SHARES = {
    "roll": 0.27,
    "call": 0.16,
    "grammar": 0.19,
    "talk": 0.12,
    "script": 0.18,
    "care": 0.05,
    "rule": 0.03,
}
TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
FILLINGS = {
    "FACE": [*map(number, FACES)],
    "FACES": [*map(plural, FACES)],
    "TOTAL": [*map(number, range(2, 13))],
    "DIGIT": [*map(number, range(10))],
    "COMMA": [","],
    "STOP": ["."],
}
LONGEST = 12  # words
_ASKS = re.compile(r"(who|whose|what|why|how|which|is|are|can|could|does|where)\b", re.IGNORECASE)


class Written(NamedTuple):
    text: str
    names: list[str]  # of the players in it


def lines(chance: Random, care_lines: Path, players: Sequence[str] = ()) -> Iterator[Written]:
    """Without end. None but a roll is a sentence that a game of the test has too."""
    care = [row.split("\t")[-1] for row in care_lines.read_text().splitlines()]
    tested = {keys(text) for text in _scripted(Split.TEST)}
    written = {"script": _scripted(Split.TRAIN), "care": [re.sub(r"{\w+}", "NAME", line) for line in care]}
    while True:
        (source,) = chance.choices([*SHARES], [*SHARES.values()])
        if source in written:
            text = chance.choice(written[source])
        elif source == "grammar":
            text = _worded(chance.choice(PHRASES).template, chance, decay=0.75)
        else:
            text = _worded(chance.choice(TEMPLATES[source]), chance, decay=1)
        if 0 < len(text.split()) <= LONGEST and (source == "roll" or keys(text) not in tested):
            yield _with_names(text, chance, players)


def _scripted(split: Split) -> list[str]:
    """With NAME for each player."""
    games = map(scripts.read, scripts.scripts(split))
    return [
        re.sub(rf"\b({'|'.join(game['players'])})\b", "NAME", line["text"])
        for game in games
        for line in game["lines"]
        if "text" in line
    ]


def _worded(text: str, chance: Random, decay: float) -> str:
    def fill(slot: str) -> str:
        if slot == "text":
            return _worded(chance.choice(TEMPLATES["effect"]), chance, 1)
        return "NAME" if slot in (*NAMED, "newcomer") else chance.choice(forms(slot)[:24] or [""])

    words = (
        chance.choice(FILLINGS.get(word, [word])) for word in wording(template(text), fill, chance, decay)
    )
    return re.sub(r"\bi\b", "I", re.sub(" (?=[,.'])", "", " ".join(words)))


def _with_names(text: str, chance: Random, players: Sequence[str]) -> Written:
    names = [chance.choice(players) if players else random_name(chance) for _ in range(text.count("NAME"))]
    text = text.replace("NAME", "{}").format(*names)
    text = re.sub(r"(^|[.!?] )[a-z]", lambda start: start[0].upper(), text)
    ending = "" if text[-1] in ".!?" else "?" if _ASKS.match(text) else chance.choice("..!")
    return Written(text + ending, names)
