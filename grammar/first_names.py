"""Telling a person's name from other words. The list is model-written, and any other name can play too."""

from functools import cache
from importlib.resources import files

from grammar.words import spelling


def is_first_name(text: str) -> bool:
    return not _first_names().isdisjoint(spelling(text)[:1])


@cache
def _first_names() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("first_names.txt").read_text().split())
