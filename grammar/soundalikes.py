"""A name as its owner says it. The transcriber may write "Shivon" for Siobhan."""

import re
from collections.abc import Sequence
from functools import lru_cache

from jellyfish import jaro_winkler_similarity, metaphone

from engine.game import Seat
from grammar.first_names import is_first_name
from grammar.names import is_command_word, spoken_form

# Spellings that English reads otherwise than their owners do.
_RESPELLINGS = {
    "^x": "sh",
    "qi": "chi",
    "zh": "j",
    "[bm]h": "v",
    "sz": "sh",
    "cz": "ch",
    "ao": "ee",
    "iy": "i",
}
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")
# A shorter name, or one with fewer consonants and another spelling, sounds like too many words.
LEAST_LETTERS, LEAST_CONSONANTS, ALIKE = 5, 3, 0.9


def with_players_names(text: str, seats: Sequence[Seat]) -> str:
    """Another first name stays as it is, as it may be somebody who is not playing."""

    def as_seated(word: re.Match[str]) -> str:
        alike = [seat.player for seat in seats if _sounds_like(word[0], spoken_form(seat))]
        return (
            alike[0]
            if len(alike) == 1 and not (is_first_name(word[0]) or is_command_word(word[0]))
            else word[0]
        )

    return _CAPITALISED.sub(as_seated, text)


@lru_cache(4096)
def _sounds_like(word: str, name: str) -> bool:
    heard, meant = _as_said(word), _as_said(name)
    if len(name) < LEAST_LETTERS or metaphone(heard) != metaphone(meant):
        return False
    return len(metaphone(meant)) >= LEAST_CONSONANTS or jaro_winkler_similarity(heard, meant) >= ALIKE


def _as_said(name: str) -> str:
    letters = name.lower().replace(" ", "")
    for spelt, said in _RESPELLINGS.items():
        letters = re.sub(spelt, said, letters)
    return letters
