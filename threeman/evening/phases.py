"""The ways into an evening's next phase."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.care import for_points
from engine.game import Game, Seat
from grammar.commands import Preferences, SetPreference
from grammar.replies.care import A_SIP
from grammar.replies.opening import Background, opening, reopening
from threeman.referee.referee import Referee
from threeman.referee.tables import left_behind, remark
from threeman.setup.new_game import GameSetup
from threeman.storage.format import Header
from threeman.storage.history import Played, PreferencesSet, Questioned, Redone
from threeman.storage.home import Home
from threeman.storage.journal import Journal


class Gathering(NamedTuple):
    """In a lobby."""

    setup: GameSetup  # so far

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The names to listen for, as a recogniser cannot be built with none."""
        return self.setup.seats or (Seat("Sam"),)


class Starting(NamedTuple):
    setup: GameSetup

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.setup.seats


class Resuming(NamedTuple):
    journal: Journal
    asked: tuple[SetPreference, ...] = ()  # by flags

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.journal.history.game.seats


class Over(NamedTuple):
    referee: Referee  # as the game ended
    closing: list[str]
    is_told: bool = False  # the table has had the closing words


Opening = Gathering | Starting | Resuming


def start_game(home: Home, setup: GameSetup, same_evening: bool = False) -> tuple[Journal, list[str]]:
    """`same_evening` if its table has just played another game."""
    game, table = setup.game(home.people), setup.table
    preferences = replace(table.preferences, sips=home.people.shared(game.seats).sips)
    missing, left = left_behind(home, table)
    journal = Journal.begin(home, Header(table.rules, table.sound, tuple(missing)), table.name)
    greeting = []
    if table.name:
        greeting.append(
            f"Table {table.name}." if home.tables.find(table.name) else f"A new table: {table.name}."
        )
        home.keep_table(table, journal.id, same_evening)
    sip = [A_SIP] * (preferences.unit == "drink" and home.people.explain_sips(game.seats))
    has_newcomer = home.people.welcome(game.seats)
    said = opening(
        game, preferences, Background(greeting, left, remark(home, table, game), sip, has_newcomer)
    )
    open_game(journal, game, preferences, said)
    home.lobby.put(None)
    return journal, said


def open_game(journal: Journal, game: Game, preferences: Preferences, said: list[str]) -> None:
    journal.record(Played("", " ".join(said), game))
    if preferences != Preferences():
        journal.record(PreferencesSet(preferences))


def reopen_game(journal: Journal, asked: tuple[SetPreference, ...]) -> list[str]:
    history, people = journal.history, journal.home.people
    preferences = replace(history.preferences, muted=False, **{each.setting: each.on for each in asked})
    people.begin_game()
    game = people.over(for_points(history.game, preferences.points))
    people.change([each for each in asked if each.setting == "sips"], game.seats)
    preferences = replace(preferences, sips=people.shared(game.seats).sips)
    if preferences != history.preferences:
        journal.record(PreferencesSet(preferences))
    if game != history.game:
        journal.record(Redone(0, game))  # no step, so that undo and redo are as they were
    said = reopening(game, preferences, journal.lost, history.questioned)
    if history.questioned:
        journal.record(Questioned(""))
    journal.note_open()
    journal.home.games.update(journal.id, lost=())
    journal.home.lobby.put(None)
    return said
