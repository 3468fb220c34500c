"""Random lines from the templates in `lines.toml`."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random

from grammar.phrases.catalogue import PHRASES
from grammar.phrases.template import Either, Template, template
from grammar.words import number, plural

SHARES = {"roll": 0.4, "call": 0.28, "talk": 0.32}
FACES = range(1, 7)


def lines(chance: Random, names: list[str] | None = None) -> Iterator[tuple[str, str]]:
    """Each with its kind, without end."""
    templates = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    fillings = {
        "FACE": [*map(number, FACES)],
        "FACES": [*map(plural, FACES)],
        "DIGIT": ["oh", *map(number, [*FACES, *range(10)])],
        "NAME": names or files("grammar").joinpath("first_names.txt").read_text().title().split(),
        "EXAMPLE": [p.example.rstrip("?") for p in PHRASES if p.weight >= 1 and p.kind != "Roll"],
        "COMMA": [","],
    }

    def words(parts: Template) -> Iterator[str]:
        for part in parts:
            if isinstance(part, Either):
                yield from words(chance.choice(part.options))
            else:
                yield chance.choice(fillings.get(part, [part]))

    while True:
        (kind,) = chance.choices([*SHARES], SHARES.values())
        text = " ".join(words(template(chance.choice(templates[kind])))).replace(" ,", ",")
        yield text[0].upper() + text[1:] + chance.choice("..!"), kind
