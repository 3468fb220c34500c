"""An evening's phases, and the words that open a game."""

from typing import NamedTuple

from engine.care import for_points
from engine.game import Game, Seat
from grammar.commands import Preferences
from grammar.replies.care import A_SIP, care_and_its_end
from grammar.replies.events import prompt
from grammar.replies.learning import HOW_TO_ROLL, OFFER, introduction
from grammar.replies.rules import briefing
from grammar.replies.terms import wearer
from threeman.referee.referee import Referee
from threeman.referee.tables import NO_NEWS, TableNews, open_table
from threeman.setup.new_game import GameSetup
from threeman.storage.history import Played, PreferencesSet, Questioned, Redone
from threeman.storage.journal import Journal
from threeman.storage.people import People
from threeman.storage.results import Results
from threeman.storage.tables import Table


class Lobby(NamedTuple):
    setup: GameSetup  # so far
    heard: str = ""  # the call that led here

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The names to listen for, as a recogniser cannot be built with none."""
        return self.setup.seats or (Seat("Sam"),)


class Starting(NamedTuple):
    setup: GameSetup
    heard: str = ""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.setup.seats


class Resuming(NamedTuple):
    journal: Journal
    preferences: Preferences
    lost: list[str]  # to damage, in words for the table

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.journal.history.game.seats


class Playing(NamedTuple):
    referee: Referee


class Over(NamedTuple):
    referee: Referee  # as the game ended
    closing: list[str]


Opening = Lobby | Starting | Resuming
Phase = Opening | Playing | Over


def start_game(journal: Journal, setup: GameSetup, people: People) -> list[str]:
    game = setup.game(people)
    news = open_table(Table(journal.header, game, setup.preferences), Results(people.store), journal.name)
    return open_game(journal, game, setup.preferences, people.welcome(game.seats), news)


def open_game(
    journal: Journal, game: Game, preferences: Preferences, first: bool = False, news: TableNews = NO_NEWS
) -> list[str]:
    """`first` if it is the first game of anyone at the table."""
    said = [*news.first, *briefing(game, preferences), *[A_SIP] * (first and preferences.unit == "drink")]
    if game.explained is not None:
        said += introduction(preferences)
    elif first:
        said += [HOW_TO_ROLL, OFFER]
    said += [f"{seat.player} is away." for seat in game.seats if seat.away]
    said += [*care_and_its_end(game, preferences), *news.last, prompt(game, preferences)]
    journal.record(Played("", " ".join(said), game))
    if preferences != Preferences():
        journal.record(PreferencesSet(preferences))
    return said


def reopen_game(journal: Journal, preferences: Preferences, lost: list[str], people: People) -> list[str]:
    people.begin_game()
    history, game = journal.history, people.over(for_points(journal.history.game, preferences.points))
    if preferences != history.preferences:
        journal.record(PreferencesSet(preferences))
    if game != history.game:
        journal.record(Redone(0, game))  # no step, so that undo and redo are as they were
    said = ["Welcome back.", *lost, wearer(game.three_man), *care_and_its_end(game, preferences)]
    if history.questioned:
        said.append(f'I had not counted "{history.questioned}". Please call it again.')
        journal.record(Questioned(""))
    return [*said, prompt(game, preferences)]
