"""Thousands of first names, and other ways to spell them, so that the transcriber has to read its prompt."""

import re
from functools import cache
from importlib import import_module
from importlib.resources import files
from random import Random

LOCALES = "en_US en_GB en_IE en_IN en_NZ en_KE es_ES pt_BR de_DE fr_FR it_IT nl_NL sv_SE tr_TR".split()  # noqa: SIM905
# Spellings that sound alike, as what to find and what to put in its place.
SAME_SOUNDS = (
    *(("c(?=[aoulr]|$)", "k"), ("k(?=[aoulr])", "c"), ("ck", "k"), ("ph", "f"), ("(?<!f)f(?!f)", "ph")),
    *(("y$", "ie"), ("y$", "i"), ("ie$", "y"), ("i$", "ee"), ("ey$", "y"), ("ee", "ea"), ("x", "ks")),
    *(("a$", "ah"), ("ah$", "a"), ("o$", "oe"), ("(?<=[^aeiou])i(?=[^aeiou])", "y"), ("z", "s")),
    *((r"([lnmtrs])\1", r"\1"), ("(?<=[aeiou])([lnmt])$", r"\1\1"), ("(?<=..)[aeo]n$", "yn")),
    *(("^t(?=[aeo])", "th"), ("^j(?=[ei])", "g"), ("er$", "ar"), ("ai", "ay"), ("oo", "u")),
)


@cache
def _names() -> tuple[list[str], list[str]]:
    """The common ones, and Faker's."""
    people = (import_module(f"faker.providers.person.{locale}").Provider for locale in LOCALES)
    many = {name for each in people for name in each.first_names if name.isalpha() and 2 < len(name) < 10}
    return files("grammar").joinpath("first_names.txt").read_text().title().split(), sorted(many)


def random_name(chance: Random) -> str:
    return chance.choice(chance.choice(_names()))


def respelt(name: str, chance: Random) -> str:
    spellings = {re.sub(old, new, name.lower(), count=1).title() for old, new in SAME_SOUNDS}
    return chance.choice(sorted(spellings))
