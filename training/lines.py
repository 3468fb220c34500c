"""Random lines for synthetic voices: from our templates and talk, the grammar, scripts and care lines."""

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
from simulation.corpus import labelled_lines
from simulation.scripts import Split
from training.names import random_name


class Shares(NamedTuple):
    by_source: dict[str, float]
    longest: int  # words


BROAD = Shares(
    {"roll": 27, "call": 16, "grammar": 19, "talk": 12, "script": 18, "care": 5, "rule": 3}, longest=12
)
TABLE = Shares({"roll": 34, "call": 10, "grammar": 8, "talk": 6, "table": 42}, longest=7)
RARE = Shares({"grammar": 62, "table": 22, "care": 10, "rule": 6}, longest=9)

TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
TABLE_TALK = Path(__file__).with_name("table_talk.txt")
FILLINGS = {
    "FACE": [*map(number, FACES)],
    "FACES": [*map(plural, FACES)],
    "TOTAL": [*map(number, range(2, 13))],
    "DIGIT": [*map(number, range(10))],
    "COMMA": [","],
    "STOP": ["."],
}
_ASKS = re.compile(r"(who|whose|what|why|how|which|is|are|can|could|does|where)\b", re.IGNORECASE)


class Written(NamedTuple):
    text: str
    names: list[str]  # of the players in it


def lines(shares: Shares, chance: Random, care_lines: Path, players: Sequence[str] = ()) -> Iterator[Written]:
    """Without end. None but a roll is a sentence that a game of the test has too."""
    tested = {keys(text) for text in _scripted(Split.TEST)}
    written = {
        "script": _scripted(Split.TRAIN),
        "care": [re.sub(r"{\w+}", "NAME", line) for _, line in labelled_lines(care_lines)],
        "table": TABLE_TALK.read_text().splitlines()[1:],
    }
    while True:
        (source,) = chance.choices([*shares.by_source], [*shares.by_source.values()])
        if source in written:
            text = chance.choice(written[source])
        elif source == "grammar":
            text = _worded(chance.choice(PHRASES).template, chance, decay=0.75)
        else:
            text = _worded(chance.choice(TEMPLATES[source]), chance, decay=1)
        if 0 < len(text.split()) <= shares.longest and (source == "roll" or keys(text) not in tested):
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
