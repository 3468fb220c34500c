"""How values are written in the store: as JSON, and a game as its header and then its entries."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import takewhile
from operator import eq
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from engine.actions import SetTurnLength, Teach
from engine.game import MadeRule
from engine.moves.setup import compatible, playable
from engine.rules.file import SETS, built_in, nearest
from engine.rules.rulebook import Rulebook
from engine.rules.schema import Option, RuleSet
from engine.values import Value
from threeman.errors import UserError
from threeman.storage.history import Entry, WithGame

_SAME = "header"  # in place of a rulebook that is as it was in the entry before

T = TypeVar("T")
Teaching = Teach | SetTurnLength


class Sound(Value):
    microphone: str | None = None
    speaker: str | None = None
    voice: str | None = None
    speed: float | None = None


class Original(Value):
    """What a rules file said, before flags and the table changed anything."""

    house: RuleSet
    options: tuple[str, ...]


class Chosen(Value):
    """A table's rules. They are stored whole, so that no later change to a file rewrites an old game."""

    source: str  # a set's name, or a file
    rulebook: Rulebook
    options: tuple[str, ...]
    original: Original | None = None

    @property
    def file(self) -> str:
        """The one in force, if any."""
        return self.source * (self.source not in SETS and self.rulebook.house.name not in SETS)

    @property
    def taught(self) -> list[Teaching]:
        """The house rules, as the calls that would teach them again."""
        house = self.rulebook.lasting.house
        own_turns = house.name in SETS and house.turn != built_in(house.name).house.turn
        lessons = (Teach(lesson, aside=True) for lesson in house.lessons)
        return [*[SetTurnLength(house.turn)] * own_turns, *lessons]

    def changed(self, options: Iterable[str] = (), bathroom_cap: int | None = None) -> "Chosen":
        """With these options on as well."""
        rulebook = self.rulebook
        if bathroom_cap is not None:
            rulebook = rulebook.amended(bathroom_cap=bathroom_cap)
        asked = ["-".join(name.lower().split()) for name in options]
        if unknown := next((name for name in asked if name not in rulebook.options), None):
            raise UserError(f"There is no option {unknown!r}{nearest(unknown, rulebook.options)}")
        chosen = tuple(sorted({*self.options, *asked}))
        playable(rulebook, chosen)
        return replace(self, rulebook=rulebook, options=chosen)


class Header(Value):
    rules: Chosen  # as the game began
    sound: Sound = Sound()
    left_behind: tuple[Teaching, ...] = ()  # the house rules that its opening offered to bring back


encode = msgspec.json.Encoder(enc_hook=lambda rulebook: (rulebook.house, rulebook.options)).encode


def decoder(shape: type[T]) -> Callable[[bytes], T]:
    def rulebook(_: type, stored: Any) -> Rulebook:
        return Rulebook(*msgspec.convert(stored, tuple[RuleSet, dict[str, Option]]))

    return msgspec.json.Decoder(shape, dec_hook=rulebook).decode


_compatible = lru_cache(compatible)


def after_a_loss(entry: Entry) -> Entry:
    """A lost entry may have switched the rules, so later ones may have options that these rules refuse."""
    if not (isinstance(entry, WithGame) and (game := entry.game) and game.options):
        return entry
    return replace(entry, game=replace(game, options=_compatible(game.rulebook, game.options)))


class Codec:
    """Reads and writes one game's entries, in order. A game's rules are written only where they change.

    A new rulebook goes in two entries running, so that damage to one cannot lose it.
    """

    def __init__(self, header: Header) -> None:
        self._rulebook = header.rules.rulebook
        self._copies_due = 0
        self._made: tuple[MadeRule, ...] = ()
        self._encoder = msgspec.json.Encoder(enc_hook=self._write_rulebook)
        self._decoder = msgspec.json.Decoder(Entry, dec_hook=self._read_rulebook)

    def encode(self, entry: Entry) -> bytes:
        if isinstance(entry, WithGame) and (game := entry.game) and (game.made_rules or self._made):
            made, before, self._made = game.made_rules, self._made, game.made_rules
            kept = len(made) if made is before else len([*takewhile(bool, map(eq, made, before))])
            entry = replace(entry, game=replace(game, made_rules=made[kept:]), rules_kept=kept)
        return self._encoder.encode(entry)

    def decode(self, json: bytes) -> Entry:
        entry: Entry = self._decoder.decode(json)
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
