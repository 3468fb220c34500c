"""Players' names: read from a list, and checked so that none is ever guessed during play."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from anyascii import anyascii
from jellyfish import metaphone

from engine.game import MAX_PLAYERS, Seat
from engine.values import CONTROL, Player
from grammar.phrases.asides import ASIDES, Role
from grammar.phrases.catalogue import PHRASES, SLOTS
from grammar.words import ARTICLES, HOMOPHONES, keys, spelling

MAX_NAME = 40

_RESPELLINGS = {
    "^ch(?=r)": "k",
    "^thom": "tom",
    "^sean$": "shawn",
    "^geo(?=ff)": "je",
    "^aa": "e",
    "(?<=[aeiou])ph(?=en)": "v",
    "(?<=[aeiou])h$": "",
    r"(.)\1e$": r"\1",
    "(ie|ey|ee)$|y": "i",
}


class BadName(Exception):
    """A name that cannot play as it stands. The message says what to do about it."""


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """One for O'Neil and ONEIL, or Søren and soren. It is stored, so any change needs a migration.

    Other scripts keep their letters, as different names can have one Latin spelling.
    """
    unaccented = re.sub("[\u0300-\u036f\ufe00-\ufe0f]", "", unicodedata.normalize("NFKD", name))
    return " ".join(re.sub("['`]", "", "".join(map(_folded, unaccented))).casefold().split()) or name


def _folded(sign: str) -> str:
    kind = unicodedata.category(sign)[0]
    if kind in "LMN" and not unicodedata.name(sign, "").startswith(("LATIN", "MODIFIER")):
        return sign
    return "" if kind == "S" else re.sub(r"[^\w'`]|_", " ", anyascii(sign))


def read_seats(text: str) -> list[Seat]:
    """Seats from a list such as `Sam, Alex and Siobhan=shiv on`."""
    entries = [entry for entry in re.split(r"[,\uff0c\u3001]| and ", text) if entry.strip()]
    if len(entries) > MAX_PLAYERS:
        raise BadName(f"A table seats {MAX_PLAYERS} players at most.")
    seats: list[Seat] = []
    for entry in entries:
        seats.append(check_seat(read_seat(entry), seats))
    return seats


def read_seat(entry: str) -> Seat:
    name, _, spoken = (part.strip() for part in entry.partition("="))
    if max(len(name), len(spoken)) > MAX_NAME:
        raise BadName(f"A name can have {MAX_NAME} characters at most: {name[:MAX_NAME]!r} needs a nickname.")
    if CONTROL.search(name := " ".join(name.split())):
        raise BadName(f"The name {name!r} has a control character in it.")
    return Seat(name, " ".join(spelling(spoken)))


def check_seat(seat: Seat, others: Iterable[Seat]) -> Seat:
    name = seat.player
    if not keys(name):
        raise BadName(f"The name {name!r} has no letters. Please use a nickname.")
    if any(is_command_word(form) for form in (name, seat.spoken) if form):
        raise BadName(f"{name} sounds like a command. Please use a nickname.")
    for other in others:
        if name.casefold() == other.player.casefold():
            raise BadName(f"The name {name} is there twice. Please give one of them a nickname.")
        if key(name) == key(other.player):
            raise BadName(f"{other.player} and {name} are one name. Please give one of them a nickname.")
        if _sound(spoken_form(seat)) == _sound(spoken_form(other)) or _forms(seat) & _forms(other):
            raise BadName(f"{other.player} and {name} sound alike. Please give one of them a nickname.")
    return seat


def newcomer(entry: str, seats: Iterable[Seat]) -> Seat:
    """A seat for one more name, checked against the table's. One typed in lower case gets its capital."""
    seat = read_seat(entry)
    return check_seat(Seat(seat.player.title() if seat.player.islower() else seat.player, seat.spoken), seats)


def find_player(name: str, seats: Sequence[Seat]) -> Player:
    """The player that a typed name means; the name itself if there is none."""
    return next((seat.player for seat in seats if keys(name) in _forms(seat)), name)


def spoken_form(seat: Seat) -> str:
    return seat.spoken or " ".join(spelling(seat.player))


def pronounce(text: str, seats: Iterable[Seat]) -> str:
    """The text for the synthesiser, with spoken forms in place of names."""
    for seat in sorted(seats, key=lambda seat: -len(seat.player)):
        if seat.spoken or not _is_read_as_a_name(seat.player):
            text = re.sub(rf"(?<!\w){re.escape(seat.player)}(?!\w)", spoken_form(seat), text)
    return text


def _is_read_as_a_name(name: str) -> bool:
    """A synthesiser spells out capitals and other scripts, and says the names of signs."""
    return not name.isupper() and bool(re.fullmatch(r"[A-Za-z\u00c0-\u024f\s'\u2019-]+", name))


def is_command_word(text: str) -> bool:
    return set(keys(text)) <= _command_words()


def _forms(seat: Seat) -> set[tuple[str, ...]]:
    return {keys(seat.player), keys(spoken_form(seat))}


@cache
def _command_words() -> frozenset[str]:
    """The words of the manual's examples, and numbers. A rarer word of the grammar can be a name as well."""
    examples = [phrase.example for phrase in PHRASES]
    examples += [aside.example for aside in ASIDES if aside.role is not Role.HARMLESS]
    words = [word for example in examples for word in example.split() if word.islower()]
    words += [*SLOTS["number"], *SLOTS["count"], *SLOTS["faces"], *SLOTS["nickname"], *HOMOPHONES]
    return frozenset(keys(" ".join([*words, "okay yeah yep nope referee"]))) - ARTICLES


def _sound(spoken: str) -> list[str]:
    return [_word_sound(word) for word in spoken.split()]


@cache
def _word_sound(word: str) -> str:
    """Alike for Jon and John. Metaphone drops vowels, so the first and a final one keep Tim from Tom."""
    if len(word) < 3 or not word.isalpha():
        return word
    for spelt, said in _RESPELLINGS.items():
        word = re.sub(spelt, said, word)
    vowels: list[str] = re.findall("[aeiou]+", word) or [""]
    return metaphone(word) + vowels[0] + (vowels[-1] if word.endswith(vowels[-1]) else "")
