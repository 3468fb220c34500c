"""The entries of a journal, and the game that they add up to."""

from msgspec import field

from engine.game import Game
from engine.values import Value
from grammar.commands import Preferences


class Entry(Value, tag_field="entry"):
    pass


class Played(Entry, tag="played"):
    """A step, with the whole game after it: reading it back needs no engine, so no later one can differ."""

    heard: str
    said: str
    game: Game
    corrects: bool = False  # it stands in for the call before
    automatic: bool = False  # the clock did it


class Undone(Entry, tag="undone"):
    calls: int


class Redone(Entry, tag="redone"):
    calls: int


class PreferencesSet(Entry, tag="manner"):
    preferences: Preferences = field(name="manner")


Line = Played | Undone | Redone | PreferencesSet


class History:
    def __init__(self) -> None:
        self.steps: list[Played] = []
        self.undone: list[list[Played]] = []  # each a call, and the clock's steps after it
        self.preferences = Preferences()
        self._just_undid = False

    @property
    def game(self) -> Game:
        return self.steps[-1].game

    @property
    def night(self) -> list[Game]:
        return [step.game for step in self.steps]

    def add(self, line: Line) -> None:
        if not (isinstance(line, PreferencesSet) or (isinstance(line, Played) and line.automatic)):
            self._just_undid = isinstance(line, Undone)
        match line:
            case Played():
                self.steps.append(line)
                self.undone.clear()
            case Undone(calls):
                for _ in range(calls):
                    if place := self._last_call(len(self.steps)):
                        self.undone.append(self.steps[place:])
                        del self.steps[place:]
            case Redone(calls):
                for _ in range(min(calls, len(self.undone))):
                    self.steps += self.undone.pop()
            case PreferencesSet(preferences):
                self.preferences = preferences

    @property
    def can_undo(self) -> bool:
        return self._last_call(len(self.steps)) > 0

    @property
    def correctable(self) -> bool:
        """After an undo, the call to correct is the one that has just gone."""
        return self.can_undo and not self._just_undid

    @property
    def last_call(self) -> Played:
        return self.steps[self._last_call(len(self.steps))]

    def before_last_call(self) -> Game:
        """The game on which a correction is played, however often the call has been corrected already."""
        place = self._last_call(len(self.steps))
        while self.steps[place].corrects:
            place = self._last_call(place)
        return self.steps[max(place - 1, 0)].game

    def _last_call(self, before: int) -> int:
        """Its place among the steps. Place 0 is the start of the game, which no one called."""
        return next((place for place in range(before - 1, 0, -1) if not self.steps[place].automatic), 0)
