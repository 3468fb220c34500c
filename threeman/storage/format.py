"""A saved game as JSON lines: a header, then the entries. Each line ends with a checksum of the rest."""

import zlib
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from engine.game import MadeRule
from engine.rules.rulebook import Rulebook
from engine.rules.schema import Option, RuleSet
from engine.values import Value
from threeman.storage.history import Entry, WithGame

VERSION = 2

_CHECKSUM = b',"crc":"%08x"}\n'
_CHECKSUM_AT = -len(_CHECKSUM % 0)
_SAME = "header"  # in place of a rulebook that is as it was in the line before

T = TypeVar("T")


class Sound(Value):
    microphone: str | None = None
    speaker: str | None = None
    voice: str | None = None
    speed: float | None = None


class Original(Value):
    """What a rules file said, before flags and the table changed anything."""

    house: RuleSet
    options: tuple[str, ...]


class Header(Value):
    version: int
    started: datetime
    house: RuleSet  # a saved game carries its own rules
    options: dict[str, Option]
    source: str  # the rule set's name or file, for the next game
    sound: Sound = Sound()
    original: Original | None = None
    table: str | None = None  # its name, which may be empty; None in a game from before tables had names


class Damaged(Exception):
    """A line that cannot be trusted."""


def signed(json: bytes) -> bytes:
    return json[:-1] + _CHECKSUM % zlib.crc32(json[:-1])


def is_signed(line: bytes) -> bool:
    return line.startswith(_CHECKSUM[:7], _CHECKSUM_AT)


def decoded(line: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    if line.endswith(_CHECKSUM % zlib.crc32(json := line[:_CHECKSUM_AT])):
        line = json + b"}"
    elif is_signed(line) or not line.endswith(b"\n"):
        raise Damaged("it is not as it was written")
    try:
        return decoder.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(error) from None


class Codec:
    """Reads and writes one file's entries, in order. A game's rules are written only where they change.

    A new rulebook goes in two lines running, so that damage to one line cannot lose it.
    """

    def __init__(self, header: Header) -> None:
        self._rulebook = Rulebook(header.house, header.options)
        self._copies_due = 0
        self._made: tuple[MadeRule, ...] = ()
        self._encoder = msgspec.json.Encoder(enc_hook=self._write_rulebook)
        self._decoder = msgspec.json.Decoder(Entry, dec_hook=self._read_rulebook)

    def encode(self, entry: Entry) -> bytes:
        if isinstance(entry, WithGame) and (game := entry.game) and (game.made_rules or self._made):
            made, before, self._made = game.made_rules, self._made, game.made_rules
            pairs = enumerate(zip(made, before, strict=False))
            kept = (
                len(made)
                if made is before
                else next((n for n, (a, b) in pairs if a != b), min(len(made), len(before)))
            )
            entry = replace(entry, game=replace(game, made_rules=made[kept:]), rules_kept=kept)
        return signed(self._encoder.encode(entry))

    def decode(self, line: bytes) -> Entry:
        entry: Entry = decoded(line, self._decoder)
        if isinstance(entry, WithGame) and (game := entry.game):
            self._made = self._made[: entry.rules_kept] + game.made_rules
            if entry.rules_kept:
                return replace(entry, game=replace(game, made_rules=self._made), rules_kept=0)
        return entry

    def _write_rulebook(self, rulebook: Rulebook) -> object:
        before, self._rulebook = self._rulebook, rulebook
        changed = rulebook is not before and rulebook.house != before.house
        self._copies_due = 2 if changed else max(self._copies_due - 1, 0)
        return rulebook.house if self._copies_due else _SAME

    def _read_rulebook(self, _: type, stored: Any) -> Rulebook:
        if stored != _SAME:
            self._rulebook = Rulebook(msgspec.convert(stored, RuleSet), self._rulebook.options)
        return self._rulebook
