"""Words as the parser compares them: however they were typed, and whichever spelling was heard."""

import re
from functools import lru_cache

from anyascii import anyascii

from engine.values import CONTROL

_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL_NUMBERS, _ROUND_NUMBERS = _SMALL.split(), _TENS.split()

# They may stand anywhere, or be left out.
SKIPPABLE = frozenset({"a", "an", "the", "uh", "um", "er", "ah", "hmm"})

_SAME_AS = {
    "to": "two",
    "too": "two",
    "for": "four",
    "won": "one",
    "ok": "okay",
    "n": "and",
    "&": "and",
    "role": "roll",
    "roles": "rolls",
    "whose": "who is",
    "whos": "who is",
    "whats": "what is",
    "thats": "that is",
    "its": "it is",
    "cant": "can't",
    "cannot": "can't",
    "dont": "don't",
    "ill": "i'll",
    "threeman": "three man",
    "'s": "is",
}


def number(n: int) -> str:
    if n < 20:
        return _SMALL_NUMBERS[n]
    if n > 99:
        return str(n)
    tens, units = divmod(n, 10)
    return _ROUND_NUMBERS[tens - 2] + (f" {_SMALL_NUMBERS[units]}" if units else "")


def plural(face: int) -> str:
    return "sixes" if face == 6 else f"{number(face)}s"


def spelling(text: str) -> list[str]:
    """The text's words in plain lower-case letters."""
    return re.findall(r"[a-z0-9]+(?:'[a-z]+)?|'s|&", anyascii(text).lower())


@lru_cache(maxsize=4096)
def keys(text: str) -> tuple[str, ...]:
    """One key for all the ways to write a word: "2", "to" and "Two" are the same."""
    found: list[str] = []
    for word in spelling(text):
        if re.fullmatch(r"\d\d?", word):
            word = number(int(word))
        elif re.fullmatch(r"[1-6]'?s", word):
            word = plural(int(word[0]))
        elif word.endswith("'s"):
            word = f"{word[:-2]} is"
        found += " ".join(_SAME_AS.get(part, part) for part in word.split()).split()
    return tuple(found)


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal or synthesiser could take for a command."""
    return " ".join(CONTROL.sub(" ", text).split())


def listed(items: list[str] | tuple[str, ...]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
