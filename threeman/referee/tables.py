"""A game's or a lobby's dealings with its saved table and its history."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from msgspec.structs import replace

from engine.actions import SetTurnLength
from engine.game import Game, Seat
from engine.results import Result
from grammar import commands as ask
from grammar.names import BadName, check_seat, key
from grammar.replies.history import look_back, opening_remark
from grammar.words import number
from threeman.storage.format import Chosen, Teaching
from threeman.storage.home import Home
from threeman.storage.journal import Journal
from threeman.storage.tables import Table

MOST_REGULARS = 12  # who are listened for while they have no seat
NOTHING_TO_RESTORE = "I have no house rules to bring back."


class GameAtTable:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._home = journal, journal.home
        self._regulars: tuple[object, list[Seat]] = None, []

    @property
    def name(self) -> str:
        return self._journal.summary.table or ""

    @property
    def regulars(self) -> list[Seat]:
        seats = self._journal.history.game.seats
        if (names := [seat.player for seat in seats]) != self._regulars[0]:
            self._regulars = names, regulars(self._home, self.name, seats)
        return self._regulars[1]

    def question(self, request: ask.AboutTable, spoken: bool) -> str | None:
        """What to ask first. A spoken name is read back, as it may be misheard. Raises `BadName`."""
        own, tables = self.name, self._home.tables
        match request:
            case ask.SaveTable(typed):
                name = tables.spelling(typed)
                if key(name) != key(own) and tables.find(name):
                    return f"There is a table {name} already. Replace its players and rules with these?"
                return f"Save this table as {name}?" if spoken else None
            case ask.ForgetTable() if own:
                return f"Forget the table {own}, and all its results?"
            case ask.ForgetResults(player):
                return f"Forget {player}'s results in all earlier games?"
        return None

    def grant(self, request: ask.AboutTable) -> str:
        home, game, table = self._home, self._journal.id, self._journal.table
        match request:
            case ask.SaveTable(typed):
                name = home.tables.spelling(typed)
                home.games.update(game, table=name)
                home.keep_table(replace(table, name=name), game, same_evening=name == table.name)
                return f"Saved as {name}."
            case ask.ForgetTable() if home.tables.find(table.name):
                home.forget_table(table.name, but=game)
                return f"I have forgotten the table {table.name}. This game goes on."
            case ask.ForgetTable():
                return "This table isn't saved."
            case ask.ForgetResults(player):
                home.forget_results(player, but=game)
                return f"I have forgotten {player}'s results."
            case ask.LookBack(about):
                return look_back(about, past_games(home, table))
        return 'To play as another table, first say "change the table".'

    def restoring(self) -> list[Teaching]:
        return restoring(self._home, self._journal.table)


def past_games(home: Home, table: Table) -> list[Result]:
    return home.games.results(table.name, table.players)


def regulars(home: Home, table: str, seats: Sequence[Seat]) -> list[Seat]:
    """Those of a saved table who have no seat, and could be told from all who have."""
    saved, found = home.tables.find(table), list[Seat]()
    for seat in saved.everyone if saved else ():
        with suppress(BadName):
            found.append(check_seat(home.people.pronounced(seat), [*seats, *found]))
    return found[:MOST_REGULARS]


def restoring(home: Home, table: Table) -> list[Teaching]:
    """What brings back the latest house rules that the table lacks: its own, or else any game's."""

    def earlier() -> Iterator[Sequence[Teaching]]:
        summaries = home.games.summaries.all()
        games = [game for game in home.games.latest_first() if summaries[game].house_rules]
        games.sort(key=lambda game: bool(table.name) and summaries[game].table != table.name)
        if saved := home.tables.find(table.name):
            yield saved.table.rules.taught
        for last in home.games.readable(games[:1]):
            yield from (last.header.left_behind, last.table.rules.taught)
        for before in home.games.readable(games[1:2]):
            yield before.table.rules.taught

    return next(filter(None, (_missing(taught, table.rules) for taught in earlier())), [])


def left_behind(home: Home, table: Table) -> tuple[list[Teaching], list[str]]:
    """The house rules that a new game does without, and what its opening says of them."""
    saved, last = home.tables.find(table.name), home.games.last()
    before = [saved.table.rules] if saved else []
    if last and not (saved and home.tables.find(last.table.name)):  # a saved table keeps its own
        before.append(last.table.rules)
    for rules in before:
        said, missing = [], _missing(rules.taught, table.rules)
        if rules.file not in ("", table.rules.file):
            file = PurePath(rules.file).name
            said.append(f"The rules in {file} are left behind: --rules gets them back.")
        if count := len(missing):
            subject = "One house rule is" if count == 1 else f"{number(count).capitalize()} house rules are"
            said.append(f'{subject} left behind. Say "bring back the house rules".')
        if said:
            return missing, said
    return [], []


def remark(home: Home, table: Table, game: Game) -> list[str]:
    if not table.name or table.preferences.brief:
        return []
    return opening_remark(past_games(home, table), game.three_man, game.players)


def _missing(taught: Sequence[Teaching], rules: Chosen) -> list[Teaching]:
    in_force = [SetTurnLength(rules.rulebook.house.turn), *rules.taught]
    return [rule for rule in taught if rule not in in_force]
