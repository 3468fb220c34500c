"""Telling a person's name from other words. The list is model-written, and any other name can play too."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jellyfish import jaro_winkler_similarity, metaphone

from grammar.words import spelling

ALIKE = 0.85  # the least similarity of two spellings that have the same consonants

# Many accents say "Murray or" and "Marie uh" just as they say "Maria".
_RESPELLINGS = {
    r" (y?ou?r|you're|are|er|uh|ah|ya)$|(er|ah)$": " a",
    r"(ear|e a|iya)$": "ia",
    r"(ay|ey|ie|ee|y)\b": "i",
    r"(?<=[^aeiou])e$": "",
    r"(\w)\1": r"\1",
    " ": "",
}


def is_first_name(text: str) -> bool:
    return not _first_names().isdisjoint(spelling(text)[:1])


def likeliest_name(heard: Sequence[str]) -> str:
    """Of the ways that dictation spelt one name, best first. It often makes two words of one."""
    best = heard[0]
    if " " not in best or all(map(is_first_name, best.split())):
        return best
    single = [name for name in heard if " " not in name]
    return next(filter(None, [*filter(is_first_name, single), *map(_sounding_like, heard), *single]), best)


def _sounding_like(words: str) -> str | None:
    said = _respelt(words)
    alike = (name for name in _first_names() if _sound(_respelt(name)) == _sound(said))
    likeness, name = max(((jaro_winkler_similarity(said, _respelt(n)), n) for n in alike), default=(0, ""))
    return name if likeness >= ALIKE else None


def _sound(word: str) -> str:
    """Metaphone drops vowels, so the last letter keeps Maria from Marie and Mario."""
    return metaphone(word) + word[-1]


@cache
def _respelt(words: str) -> str:
    for spelt, said in _RESPELLINGS.items():
        words = re.sub(spelt, said, words)
    return words


@cache
def _first_names() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("first_names.txt").read_text().split())
