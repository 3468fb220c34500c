"""The one import of what earlier releases stored: saved games 1 and 2, `care.json`, and stores 1 and 2.

Their files stay in the folder `games` until all of it is in the store, so a killed import is done again.
"""

import re
import sqlite3
import time
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from anyascii import anyascii
from msgspec.structs import replace

from engine.actions import Roll
from engine.game import Care, Game, Seat
from engine.results import Result
from engine.rules.file import SETS
from engine.rules.rulebook import Rulebook
from engine.rules.schema import Option, RuleSet
from engine.values import FACES, Value
from grammar.names import key
from grammar.words import printable
from threeman.errors import notify
from threeman.storage import database, links, paths
from threeman.storage.format import Chosen, Codec, Header, Original, Sound, after_a_loss
from threeman.storage.games import Summary, result_of
from threeman.storage.history import Entry, History, Played, Undone
from threeman.storage.home import Home
from threeman.storage.locks import exclusively
from threeman.storage.people import EVENING_SECONDS, Person, SharedCare, Tonight
from threeman.storage.store import Store
from threeman.storage.tables import Table, table_after

BATCH = 200  # games to a transaction, to bound the memory
MOST_NAMED = 3  # damaged steps

_CHECKSUM = b',"crc":"%08x"}\n'
_CHECKSUM_AT = -len(_CHECKSUM % 0)
_HEARD = re.compile(rb'"heard":"([^"\\]{1,200})","')
_BESIDE = ("link.json", "lobby.json", "pad.json", "ending.json", "store.damaged")  # the old store
_UNREADABLE = (ValueError, RecursionError, OSError)  # msgspec's errors are of the first kind

T = TypeVar("T")


class _Store(Value):
    """The rows of each of its tables. Version 1 lacks the last two."""

    people: tuple[tuple[str, str, str, int, int | None, int], ...] = ()
    table_care: tuple[tuple[int, int | None, int | None], ...] = ()
    evening: tuple[tuple[int, float, float], ...] = ()
    drinks_tonight: tuple[tuple[str, str, int], ...] = ()
    played: tuple[tuple[int, str], ...] = ()
    saved_tables: tuple[tuple[str, str, str, bytes, object], ...] = ()
    results: tuple[tuple[str, int, object, object, bytes | None], ...] = ()


class _Header(Value):
    version: int
    started: datetime
    house: RuleSet
    options: dict[str, Option]
    source: str
    sound: Sound = Sound()
    original: Original | None = None
    table: str | None = None

    def converted(self, options: tuple[str, ...] = ()) -> Header:
        # Format 1 kept no original of a rules file, but only the cap and the options could be changed then.
        unchanged = Original(replace(self.house, bathroom_cap=RuleSet("").bathroom_cap), ())
        original = None if self.source in SETS else self.original or unchanged
        rules = Chosen(self.source, Rulebook(self.house, self.options), options, original)
        return Header(rules, self.sound)


class _Ending(NamedTuple):
    """What a game or `care.json` last showed of people."""

    at: float
    seats: tuple[Seat, ...]
    shared: SharedCare
    by_key: bool = False  # its release took all spellings of a name for one person
    game: str = ""


class _Game(NamedTuple):
    started: datetime
    header: Header
    history: History
    name: str | None  # of its table; None before tables had names
    lost: tuple[str, ...]

    @property
    def table(self) -> Table:
        return table_after(self.header, self.history, self.name)

    def summary(self, place: int, played: float) -> Summary:
        names = tuple(dict.fromkeys(s.player for step in self.history.all_steps for s in step.game.seats))
        result, has_rules = result_of(self.started, self.history), bool(self.table.rules.taught)
        return Summary(
            self.started, place, played, self.name, names, has_rules, result=result, lost=self.lost
        )

    def ending(self, at: float, file: str) -> _Ending:
        game = self.history.game
        shared = SharedCare(game.care.limit, game.care.cap, self.history.preferences.sips)
        return _Ending(at, game.care.absent + game.seats, shared, by_key=self.name is not None, game=file)


def upgraded_home() -> Home:
    """The home, with all that earlier releases left imported."""
    if not (_unmoved() or _moved()):
        return Home(Store(paths.store()))
    with exclusively("import"):
        with suppress(OSError):
            paths.move(_unmoved(), _folder())
        home = Home(Store(paths.store()))
        if _moved():  # another program may have finished meanwhile
            _import(home)
        return home


def _unmoved() -> list[Path]:
    """An old store has the new one's name, so it has to join the old games before a new one is made."""
    is_old = "people" in (_query(paths.store(), _table_names) or ())
    return [path for name in _BESIDE + paths.STORE_FILES * is_old if (path := paths.data() / name).exists()]


def _moved() -> list[Path]:
    others = (_folder() / name for name in ("care.json", *_BESIDE, *paths.STORE_FILES))
    return [*filter(Path.is_file, (*_folder().glob("*.jsonl"), *others))]


def _import(home: Home) -> None:
    files = [path for path in _moved() if path.suffix == ".jsonl"]
    found = _query(_folder() / "store.db", _old_store) or _query(paths.store(), _old_store)
    if (_folder() / "store.db").exists() and not found:
        home.store.news.put(
            "My earlier store was damaged, so its care may be missing: check who is on water."
        )
    rows = found or _Store()
    places = {file: place for place, file in rows.played}
    files.sort(key=lambda path: (places.get(path.name, 0), path.stat().st_mtime_ns, path))
    if len(files) > BATCH:
        notify(f"Importing {len(files):,} saved games. This happens once.")
    endings, tables = _import_games(home, files, rows)
    people, tonight = _people(sorted([*endings, *_care_file()], key=lambda ending: ending.at), rows)
    _import_tables(home, tables, people, rows)
    ids = {summary.started.isoformat(): game for game, summary in home.games.summaries.all().items()}
    drinks = {p: {ids.get(game, game): n for game, n in games.items()} for p, games in tonight.drinks.items()}
    home.people.add(people, replace(tonight, drinks=drinks))
    _import_evening(home)
    with suppress(OSError):  # the next command imports them again
        home.store.save()
        paths.set_aside([*(path.with_suffix(".lock") for path in files), *_moved()])
        _folder().rmdir()


def _folder() -> Path:
    return paths.data() / "games"


def _query(path: Path, query: Callable[[sqlite3.Connection], T]) -> T | None:
    """None if the file cannot be read. On a full disk it can be read only without its log."""
    for read_only in "", "immutable=1":
        with suppress(*database.Failure), closing(database.connect(path, read_only, wait_s=0)) as db:
            return query(db)
    return None


def _table_names(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _old_store(db: sqlite3.Connection) -> _Store | None:
    """None if it is a new one, or is damaged."""
    if "people" in (names := _table_names(db)) and db.execute("PRAGMA integrity_check").fetchone() == ("ok",):
        with suppress(msgspec.ValidationError):
            return msgspec.convert({n: db.execute(f'SELECT * FROM "{n}"').fetchall() for n in names}, _Store)
    return None


def _import_games(home: Home, files: list[Path], rows: _Store) -> tuple[list[_Ending], dict[str, Table]]:
    """Gives what they show of people, and by game the tables that the old store had not caught up with."""
    endings, tables = list[_Ending](), dict[str, Table]()
    results = {(file, size): stored for file, size, _, _, stored in rows.results}
    for place, path in enumerate(files, home.games.next_place()):
        try:
            with path.open("rb") as file:
                game, stat = _read(file), path.stat()
        except _UNREADABLE as error:
            notify(f"The saved game {path.name} can't be imported, and is kept in {paths.aside()}: {error}.")
            continue
        name, summary = paths.storable(path.name), game.summary(place, stat.st_mtime)
        endings.append(game.ending(stat.st_mtime, name))
        if (name, stat.st_size) in results:
            summary = _less_the_forgotten(summary, results[name, stat.st_size], rows)
        elif game.name:
            tables[name] = game.table
        if not home.games.summaries.get(name):
            game.history.rewrite(_without_the_absent)
            home.games.write(name, summary, game.header, game.history)
        if place % BATCH == 0:
            with suppress(OSError):
                home.store.save()
    return endings, tables


def _less_the_forgotten(summary: Summary, stored_result: bytes | None, rows: _Store) -> Summary:
    """The old store had caught up with this game, so any table or player that it lacks was forgotten."""
    if summary.table and _old_key(summary.table) not in (each for each, *_ in rows.saved_tables):
        summary = replace(summary, table="")
    if summary.result and summary.result.rolls:
        with suppress(*_UNREADABLE):
            kept = msgspec.json.decode(stored_result, type=Result).outcomes if stored_result else ()
            gone = {each.player for each in summary.result.outcomes} - {each.player for each in kept}
            summary = replace(summary, uncounted=tuple(gone))
    return summary


def _without_the_absent(step: Played) -> Played:
    """A game once carried the care of everyone known, with their names and spoken forms."""
    return replace(step, game=replace(step.game, care=replace(step.game.care, absent=())))


def _import_tables(home: Home, newer: dict[str, Table], people: dict[str, Person], rows: _Store) -> None:
    tables = {key(table.name): (game, table, False) for game, table in newer.items()}
    for _, name, game, setup, _ in rows.saved_tables:
        with suppress(*_UNREADABLE):
            stored = _read(iter(setup.splitlines(keepends=True)))
            tables[key(name)] = game, newer.get(game, stored.table), stored.history.preferences.sips
    for game, table, sips in tables.values():
        if not home.tables.find(table.name):
            played = home.games.chosen(table.name, table.players).values()
            known = (people.get(key(name)) for summary in played for name in summary.names)
            regulars = dict.fromkeys(Seat(person.name, person.spoken) for person in known if person)
            home.tables.keep(replace(table, seats=tuple(reversed(regulars))))
            home.tables.keep(table, game)
        for each in people.keys() & map(key, table.players if sips else ()):
            people[each] = replace(people[each], shared=replace(people[each].shared, sips=True))


def _people(endings: list[_Ending], rows: _Store) -> tuple[dict[str, Person], Tonight]:
    """The table's limit, cap and sips were everyone's then, so they hold for everyone known."""
    shared = endings[-1].shared if endings else SharedCare()
    if not rows.evening:
        return _people_in_games(endings, shared)
    shared = next((SharedCare(limit, cap, shared.sips) for _, limit, cap in rows.table_care), shared)
    stored = {
        old: Person(name, spoken, bool(water), limit, shared, bool(welcomed))
        for old, name, spoken, water, limit, welcomed in rows.people
    }
    # Names such as 张伟 and 张薇 had one key. Either may have asked for its care, so each keeps it.
    names = [
        *(seat.player for ending in endings for seat in ending.seats),
        *(p.name for p in stored.values()),
    ]
    people = {key(n): replace(stored[old], name=n) for n in names if (old := _old_key(n)) in stored}
    counts = dict[str, dict[str, int]]()
    for old, game, count in rows.drinks_tonight:
        counts.setdefault(old, {})[game] = count
    drinks = {
        each: counts[old] for each, person in people.items() if (old := _old_key(person.name)) in counts
    }
    _, last, latest = rows.evening[0]
    return people, Tonight(last, latest, drinks)


def _people_in_games(endings: list[_Ending], shared: SharedCare) -> tuple[dict[str, Person], Tonight]:
    """The last word on each name. Where two spellings were two people, the stricter care holds."""
    at = endings[-1].at if endings else time.time()
    spellings = dict[str, dict[str, tuple[Seat, _Ending]]]()
    for ending in endings:
        for seat in ending.seats:
            known = spellings.get(key(seat.player), {})
            spoken = seat.spoken or next((each.spoken for each, _ in known.values() if each.spoken), "")
            latest = {seat.player.casefold(): (replace(seat, spoken=spoken), ending)}
            spellings[key(seat.player)] = latest if ending.by_key else known | latest
    people, drinks = dict[str, Person](), {each: Counter[str]() for each in spellings}
    for each, seats in spellings.items():
        for seat, ending in seats.values():
            person = Person(seat.player, seat.spoken, seat.water, seat.limit, shared)
            people[each] = person.merged(people.get(each, person))
            if at - ending.at < EVENING_SECONDS:  # by game, so that an undo in it takes a drink off
                drinks[each] += Counter({"": seat.earlier}) + Counter({ending.game: seat.taken})
    return people, Tonight(at, at, {each: dict(games) for each, games in drinks.items()})


def _care_file() -> Iterator[_Ending]:
    """It has the care of a lobby or of deleted games."""
    with suppress(*_UNREADABLE, KeyError):
        path = _folder() / "care.json"
        care = msgspec.convert(_fields(path.read_bytes())["game"].get("care", {}), Care)
        yield _Ending(path.stat().st_mtime, care.absent, SharedCare(care.limit, care.cap))


def _import_evening(home: Home) -> None:
    link, lobby = _folder() / "link.json", _folder() / "lobby.json"
    with suppress(*_UNREADABLE):
        if time.time() - link.stat().st_mtime < EVENING_SECONDS:
            links.kept_in(home).put(msgspec.json.decode(link.read_bytes(), type=links.Link))
    with suppress(*_UNREADABLE, KeyError):
        if time.time() - lobby.stat().st_mtime < EVENING_SECONDS:
            fields = msgspec.json.decode(lobby.read_bytes(), type=dict)
            old = msgspec.convert(fields.pop("header"), _Header)
            rules = old.converted(tuple(fields.pop("options"))).rules
            fields |= zip(("three_man", "six_man"), fields.pop("wearers"), strict=True)
            home.lobby.put(
                msgspec.convert(fields | {"rules": rules, "sound": old.sound, "name": old.table or ""}, Table)
            )


def _old_key(name: str) -> str:
    letters = "".join(each for each in name if unicodedata.category(each)[0] != "S")
    return " ".join(re.findall("[a-z0-9]+", re.sub("['`]", "", anyascii(letters)).lower())) or name


def _read(lines: Iterator[bytes]) -> _Game:
    """JSON lines: a header, then the entries. As many as are whole are read."""
    if not (first := next(lines, b"")):
        raise ValueError("it is empty")
    if (old := msgspec.convert(_fields(first), _Header)).version > 2:
        raise ValueError(f"it has format version {old.version}")
    header, name = old.converted(), old.table
    history, codec = History(), Codec(header)
    damaged, overtaken = list[str](), 0  # what each such line held, and how many a whole step follows
    for line in lines:
        try:
            fields = _fields(line)
            new_name, corrects = fields.pop("table", None), fields.pop("corrects", False)
            entry = codec.decode(msgspec.json.encode(fields))
            entry = entry if _is_signed(line) else _from_format_1(entry, corrects, old, history)
        except _UNREADABLE:
            damaged.append(_named(line, history))
            continue
        if damaged:
            entry = after_a_loss(entry)
            overtaken = len(damaged) if isinstance(entry, Played | Undone) else overtaken
        history.add(entry)
        name = name if new_name is None else new_name
    if not history.steps:
        raise ValueError("none of its steps can be read")
    lost = []
    if earlier := ", ".join(damaged[:overtaken][-MOST_NAMED:]):
        lost.append(
            f"An earlier step in the save is damaged, and lost with any rule that it made: {earlier}."
        )
    if last := ", ".join(damaged[overtaken:][:MOST_NAMED]):
        lost.append(f"The last step in the save is damaged, and lost: {last}. Please call it again.")
    return _Game(old.started, header, history, name, tuple(lost))


def _is_signed(line: bytes) -> bool:
    return line.startswith(_CHECKSUM[:7], _CHECKSUM_AT)


def _fields(line: bytes) -> dict[str, Any]:
    """In format 2, a line ends with a checksum of the rest."""
    if line.endswith(_CHECKSUM % zlib.crc32(json := line[:_CHECKSUM_AT])):
        line = json + b"}"
    elif _is_signed(line) or not line.endswith(b"\n"):
        raise ValueError("it is not as it was written")
    return msgspec.json.decode(line, type=dict[str, Any])


def _named(line: bytes, history: History) -> str:
    """A damaged line's call, if that part can be read, and otherwise the call before it."""
    if heard := _HEARD.search(line):
        return f'"{printable(heard[1].decode(errors="replace"))}"'
    before = next((step.heard for step in reversed(history.steps) if step.heard), "")
    return f'the one after "{printable(before)}"' if before else "the first"


def _from_format_1(entry: Entry, corrects: bool, header: _Header, history: History) -> Entry:
    """Its lines have no checksum, and its steps no actions. A roll's can be told from the dice."""
    if header.version != 1 or (isinstance(entry, Played) and not _holds_together(entry.game)):
        raise ValueError("it is not as it was written")
    if not (isinstance(entry, Played) and history.steps):
        return entry
    history.undone.clear()  # there, even a step of the clock ended the chance to redo
    place = len(history.steps)
    if corrects and (wrong := history.last_calls(1)):
        place = wrong - history.steps[wrong].replaces
    throw, before = entry.game.last, history.steps[place - 1].game
    is_new = (throw, entry.game.rolls) != (before.last, before.rolls)
    rolled = (Roll(throw.dice),) if throw and throw.dice and is_new else ()
    return replace(entry, actions=rolled, replaces=len(history.steps) - place)


def _holds_together(game: Game) -> bool:
    seated = {None, *(seat.player for seat in game.seats)}
    return (
        seated.issuperset((game.roller, game.three_man, game.six_man, *game.holders))
        and all(option in game.rulebook.options for option in game.options)
        and all(face in FACES for face in (game.last and game.last.dice) or ())
    )
