"""Tables: some seats, rules and settings. A saved one has a name and regulars, and holds nobody's care."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from engine.game import MAX_PLAYERS, FinishLine, Seat
from engine.renaming import Renaming
from engine.values import Player, Value
from grammar.commands import Preferences
from grammar.names import BadName, key
from grammar.words import listed, printable
from threeman.errors import UserError
from threeman.storage.format import Chosen, Header, Sound
from threeman.storage.history import History
from threeman.storage.people import SharedCare
from threeman.storage.store import Store

LONGEST_NAME = 40

Seats = tuple[Seat, ...]


class Table(Value):
    """What a game starts from, as the last game, a saved table or a lobby left it."""

    rules: Chosen
    seats: Seats = ()
    three_man: Player | None = None
    six_man: Player | None = None
    preferences: Preferences = Preferences()
    sound: Sound = Sound()
    name: str = ""  # that it is saved under
    finish_line: FinishLine | None = None  # a timed one is counted from the start of each game
    lesson: bool = False
    shared: SharedCare = SharedCare()  # for whoever sits down; it only tightens their care
    other_rules: tuple[Chosen, ...] = ()  # a lobby's sets that have house rules, and are not chosen now

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats if not seat.gone]


def bare(seat: Seat) -> Seat:
    """Without what a game has made of it."""
    return Seat(seat.player, seat.spoken, group=seat.group)


def table_after(header: Header, history: History, name: str | None) -> Table:
    game = history.game
    return Table(
        replace(header.rules, rulebook=game.rulebook.lasting, options=game.options),
        tuple(replace(bare(seat), gone=seat.gone) for seat in game.seats),
        preferences=replace(history.preferences, sips=False),
        sound=header.sound,
        name=name or "",
        finish_line=game.finish_line and game.finish_line.unstarted,
    )


class SavedTable(Value):
    table: Table
    game: str = ""  # that it follows, so that resuming an older one cannot set it back
    earlier: Seats = ()  # of the evening's games before that one
    regulars: Seats = ()  # everyone from its other evenings, latest first

    @property
    def everyone(self) -> Seats:
        return self.table.seats + _missing(self.regulars, self.table.seats)

    def following(self, table: Table) -> "SavedTable":
        """It seats everyone from the evening, whenever they went home."""
        seats = list(table.seats)
        for seat in _missing(self.earlier, seats):
            seats.insert(self.earlier.index(seat), replace(seat, gone=True))
        kept = sorted(seats, key=lambda seat: seat.gone)[:MAX_PLAYERS]
        seated = tuple(replace(seat, gone=False) for seat in seats if seat in kept)
        return replace(self, table=replace(table, seats=seated))

    def reseated(self, change: Callable[[Seat], Seat | None]) -> "SavedTable":
        def changed(seats: Seats) -> Seats:
            return tuple({key(seat.player): seat for seat in filter(None, map(change, seats))}.values())

        table = replace(self.table, seats=changed(self.table.seats))
        return SavedTable(table, self.game, changed(self.earlier), changed(self.regulars))


class Tables:
    def __init__(self, store: Store) -> None:
        self._tables = store.shelf("tables", dict[str, SavedTable], renews_spare=True)

    def names(self) -> list[str]:
        return [saved.table.name for _, saved in sorted((self._tables.get() or {}).items())]

    def find(self, name: str) -> SavedTable | None:
        return (self._tables.get() or {}).get(key(name))

    def require(self, name: str) -> Table:
        if saved := self.find(self.spelling(name)):
            return saved.table
        others = f"There is only {listed(names)}." if (names := self.names()) else "None is saved yet."
        raise UserError(f"There is no table {self.spelling(name)}. {others}")

    def spelling(self, typed: str) -> str:
        """A name as it was first saved, or else tidied. Raises `BadName`."""
        if not 0 < len(name := printable(typed).strip(" \"'“”")) <= LONGEST_NAME:
            raise BadName(f"A table's name needs 1 to {LONGEST_NAME} characters.")
        return (
            saved.table.name if (saved := self.find(name)) else name.capitalize() if name.islower() else name
        )

    def keep(self, table: Table, game: str = "", same_evening: bool = False) -> None:
        """From now on the saved table follows that game."""
        was = self.find(table.name)
        earlier = was.table.seats if was and same_evening else ()
        self.put(SavedTable(table, game, earlier, was.everyone if was else ()).following(table))

    def follow(self, table: Table, game: str) -> None:
        if (saved := self.find(table.name)) and saved.game == game:
            self.put(saved.following(table))

    def put(self, saved: SavedTable) -> None:
        self._tables.change(lambda tables: (tables or {}) | {key(saved.table.name): saved})

    def forget(self, name: str) -> None:
        self._tables.change(lambda tables: {k: v for k, v in (tables or {}).items() if k != key(name)})

    def rename(self, old: Player, new: Seat, keeps_seat: bool = True) -> None:
        def renamed(seat: Seat) -> Seat | None:
            if key(seat.player) != key(old):
                return seat
            return replace(seat, player=new.player, spoken=new.spoken) if keeps_seat else None

        for saved in filter(None, map(self.find, self.names())):
            self.put(Renaming(old, new.player)(saved.reseated(renamed)))


def _missing(seats: Iterable[Seat], among: Sequence[Seat]) -> Seats:
    present = {key(seat.player) for seat in among}
    return tuple(seat for seat in seats if key(seat.player) not in present)
