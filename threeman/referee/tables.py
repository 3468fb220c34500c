"""A game's dealings with its saved table and its history."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from engine.actions import SetTurnLength
from engine.results import Result
from grammar import commands as ask
from grammar.replies.history import look_back, opening_remark
from grammar.words import number
from threeman.storage.history import PreferencesSet
from threeman.storage.journal import Journal
from threeman.storage.people import key
from threeman.storage.results import RECENT, Results, result_of
from threeman.storage.tables import Table, Teaching

NOTHING_TO_RESTORE = "I have no house rules to bring back."


class GameAtTable:
    def __init__(self, journal: Journal, results: Results) -> None:
        self._journal, self._results = journal, results

    @property
    def table(self) -> Table:
        return Table.after(self._journal.header, self._journal.history)

    def question(self, request: ask.AboutTable, spoken: bool) -> str | None:
        """What to ask first. A spoken name is read back, as it may be misheard. Raises `BadName`."""
        own, tables = self.table.name, self._results.tables
        match request:
            case ask.SaveTable(typed):
                name = tables.spelling(typed)
                if key(name) != key(own) and name in tables.names():
                    return f"There is a table {name} already. Replace its players and rules with these?"
                return f"Save this table as {name}?" if spoken else None
            case ask.ForgetTable() if own:
                return f"Forget the table {own}, and all its results?"
            case ask.ForgetResults(player):
                return f"Forget {player}'s results in all earlier games?"
        return None

    def grant(self, request: ask.AboutTable) -> str:
        journal, results, table = self._journal, self._results, self.table
        match request:
            case ask.SaveTable(typed):
                name = results.tables.spelling(typed)
                journal.record(PreferencesSet(table.preferences, name))
                results.tables.keep(self.table, journal.name)
                return f"Saved as {name}."
            case ask.ForgetTable() if table.name:
                results.forget_table(table.name)
                journal.record(PreferencesSet(table.preferences, ""))
                return f"I have forgotten the table {table.name}. This game goes on."
            case ask.ForgetTable():
                return "This table isn't saved."
            case ask.ForgetResults(player):
                results.forget_players([player])
                return f"I have forgotten {player}'s results."
            case ask.LookBack(about):
                past, now = (
                    past_games(table, results, journal.name),
                    result_of(journal.header, journal.history),
                )
                if table.game.is_over and now.rolls:
                    return look_back(about, [*past, now])
                return look_back(about, past, [now])
        return 'To play as another table, first say "change the table".'

    def restoring(self) -> list[Teaching]:
        return restoring(self.table, self._results, self._journal.name)


class TableNews(NamedTuple):
    """What an opening says before the rules, and after them."""

    first: Sequence[str] = ()
    last: Sequence[str] = ()


NO_NEWS = TableNews()


def open_table(table: Table, results: Results, file: str) -> TableNews:
    """Saves a new game's table, if it has a name."""
    results.catch_up(RECENT)
    saved = results.tables.find(table.name)
    last = results.last_house_rules(file, only_the_last=True)
    if saved and last and results.tables.find(last.name):
        last = None  # from one saved table to another, nothing is lost
    left = _left_behind(saved, table) or _left_behind(last, table)
    if not table.name:
        return TableNews(last=left)
    results.tables.keep(table, file)
    game, quiet = table.game, table.preferences.brief or left
    remark = (
        [] if quiet else opening_remark(results.of(table.name, game.players), game.three_man, game.players)
    )
    return TableNews([f"Table {table.name}." if saved else f"A new table: {table.name}."], [*remark, *left])


def past_games(table: Table, results: Results, file: str = "") -> list[Result]:
    """Without the game in that file, which is being played."""
    results.catch_up()
    return results.of(table.name, table.game.players, but=file)


def restoring(table: Table, results: Results, file: str = "") -> list[Teaching]:
    """What brings back the house rules that the table had before, or else those of the last game with any."""
    results.catch_up(RECENT)
    own = _missing(results.tables.find(table.name, earlier=bool(file)), table)
    return own or _missing(results.last_house_rules(file, only_the_last=False), table)


def _left_behind(earlier: Table | None, table: Table) -> list[str]:
    said = []
    if earlier and earlier.rules_file not in ("", table.rules_file):
        file = PurePath(earlier.rules_file).name
        said.append(f"The house rules in {file} are left behind. Give that file to --rules to get them back.")
    if count := len(_missing(earlier, table)):
        rules = "One house rule is" if count == 1 else f"{number(count).capitalize()} house rules are"
        said.append(f'{rules} left behind. Say "bring back the house rules".')
    return said


def _missing(earlier: Table | None, table: Table) -> list[Teaching]:
    in_force = [SetTurnLength(table.game.rules.turn), *table.taught]
    return [rule for rule in earlier.taught if rule not in in_force] if earlier else []
