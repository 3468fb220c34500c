"""A sentence as words, and its words as terms."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from grammar.phrases.rules.terms import AMOUNTS, DEEDS, OTHERS, SLOTS, THINGS, VERBS, WHO, Term, Word
from grammar.phrases.template import Either, Slot, Template, template
from grammar.words import ARTICLES, keys, number, plural, spelling

Words = tuple[str, ...]

LONGEST_TERM = 10  # words
COMMA = "="  # `spelling` keeps this sign, and no rule has a use for it
COUNTS = {number(n): n for n in range(1, 21)}

_TERMS = DEEDS | OTHERS | WHO | VERBS | THINGS | AMOUNTS
_REWRITES = {
    r"=": " is ",
    r"\b(?!1[12])([1-6])([1-6])\b(?! (drink|sip))": r"\1 \2",  # "41" is two dice
    r"\b(instead of|rather than|(?<=, )not)\b[^,;]*": " instead ",  # the old rule is known already
    r"\buntil\b.*": "",  # a role or a free hat lasts that long anyway
    r"^\W*(okay\W+)?right(,| (?=if |when |so ))|, (all )?right\?": "",  # not the side
    r"[,;:.!]| - ": f" {COMMA} ",
}


class Stray(NamedTuple):
    """A word that is in no term."""

    word: str


def words_of(sentence: str) -> Words:
    for pattern, plainer in _REWRITES.items():
        sentence = re.sub(pattern, plainer, sentence, flags=re.IGNORECASE)
    words: list[str] = []
    for word in spelling(sentence):
        if digits := re.fullmatch(r"(\d\d?)('?s)?", word):
            word = (plural if digits[2] else number)(int(digits[1]))
        words += keys(word) if "'" in word else [word]
    return tuple(words)


def terms_of(words: Words) -> list[Term | Stray]:
    """From left to right, each as long as it can be."""
    words, found = tuple(word for word in words if word not in ARTICLES), list[Term | Stray]()
    while words:
        lengths = range(min(len(words), LONGEST_TERM), 0, -1)
        length = next((length for length in lengths if _term(words[:length])), 1)
        found.append(_term(words[:length]) or Stray(words[0]))
        words = words[length:]
    return found


@lru_cache(maxsize=4096)
def _term(words: Words) -> Term | None:
    if words == (COMMA,):
        return Word.AND
    return next((term for term, text in _TERMS.items() if says(words, text)), COUNTS.get(" ".join(words)))


def says(words: Words, text: str) -> bool:
    return bool(_pattern(text).fullmatch(_spaced(" ".join(words))))


def _spaced(text: str) -> str:
    return "".join(f"{key} " for key in keys(text) if key not in ARTICLES)


@cache
def _pattern(text: str) -> re.Pattern[str]:
    def source(parts: Template) -> str:
        return "".join(map(piece, parts))

    def piece(part: str | Slot | Either) -> str:
        if isinstance(part, Slot):
            return f"(?:{'|'.join(SLOTS[part.name])}) "
        if isinstance(part, Either):
            return f"(?:{'|'.join(map(source, part.options))})"
        return _spaced(part)

    return re.compile(source(template(text)))
