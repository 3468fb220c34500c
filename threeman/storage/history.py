"""The entries of a journal, and the game that they add up to."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeVar, Union

from msgspec import field
from msgspec.structs import replace

from engine.actions import Action, Join
from engine.game import Game, Seat
from engine.renaming import Renaming
from engine.values import Player, Value
from grammar.commands import Preferences
from grammar.replies.remarks import Remark
from grammar.words import spelling

if TYPE_CHECKING:
    AnyAction = Action
else:
    AnyAction = Union[*Action.__subclasses__()]

_Named = TypeVar("_Named", Seat, Join)


class Tagged(Value, tag_field="entry"):
    pass


class WithGame(Tagged, kw_only=True):
    rules_kept: int = 0  # on disk, the made-up rules that are left out because the line before has them


class Played(WithGame, tag="played"):
    """A step, with the whole game after it: reading it back needs no engine, so no later one can differ."""

    heard: str
    said: str
    game: Game
    automatic: bool = False  # nobody called it
    actions: tuple[AnyAction, ...] = ()  # for a correction to play again
    replaces: int = 0  # how many of the steps before it a correction stands in for
    remark: Remark | None = None  # so that the referee does not repeat itself, even after a resume


class Undone(WithGame, tag="undone"):
    calls: int
    game: Game | None = None  # as it then stands, since care outlives an undo


class Redone(WithGame, tag="redone"):
    calls: int
    game: Game | None = None


class Questioned(Tagged, tag="questioned"):
    """A call that waits on an answer, or with no words, the end of that wait."""

    heard: str


class PreferencesSet(Tagged, tag="manner"):
    preferences: Preferences = field(name="manner")


class Renamed(Tagged, tag="renamed"):
    """It is no step: it holds for all those before it, so undo leaves it alone."""

    player: Player
    name: Player
    spoken: str = ""

    def rewriting(self, steps: list[Played]) -> Callable[[Played], Played]:
        """For any of these steps. Its words may have the name as it is written or as it is said."""
        renaming = Renaming(self.player, self.name)
        forms = {s.spoken for step in steps for s in step.game.seats if s.player == self.player and s.spoken}
        either = "|".join(map(re.escape, {self.player, " ".join(spelling(self.player)), *forms} - {""}))
        reword = partial(re.compile(rf"(?<!\w)({either})(?!\w)", re.IGNORECASE).sub, lambda _: self.name)

        def rewritten(step: Played) -> Played:
            step = renaming(step)
            seats = tuple(map(respoken, step.game.seats))
            actions = tuple(respoken(each) if isinstance(each, Join) else each for each in step.actions)
            game = replace(step.game, seats=seats)
            return replace(step, heard=reword(step.heard), said=reword(step.said), game=game, actions=actions)

        def respoken(named: _Named) -> _Named:
            return replace(named, spoken=self.spoken) if named.player == self.name else named

        return rewritten


Entry = Played | Undone | Redone | Questioned | PreferencesSet | Renamed


class History:
    def __init__(self) -> None:
        self.steps: list[Played] = []  # the first is the start of the game, which no one called
        # For each call, its place, and then it and the automatic steps after it.
        self.undone: list[tuple[int, list[Played]]] = []
        self.preferences = Preferences()
        self.questioned = ""

    @property
    def game(self) -> Game:
        return self.steps[-1].game

    @property
    def states(self) -> list[Game]:
        """Those that the game went through, leaving out any that a correction replaced."""
        return [self.steps[0].game, *reversed([step.game for _, step in self.backwards()])]

    @property
    def all_steps(self) -> list[Played]:
        """With those that a redo would bring back."""
        return [*self.steps, *(step for _, call in self.undone for step in call)]

    def rewrite(self, change: Callable[[Played], Played]) -> None:
        self.steps = [*map(change, self.steps)]
        self.undone = [(place, [*map(change, call)]) for place, call in self.undone]

    def add(self, entry: Entry) -> None:
        match entry:
            case Played():
                self.steps.append(entry)
                if not entry.automatic:
                    self.undone.clear()
            case Undone(calls):
                for _ in range(min(calls, len(self.steps))):
                    if place := self.last_calls(1):
                        self.undone.append((place, self.steps[place:]))
                        del self.steps[place:]
            case Redone(calls):
                for _ in range(min(calls, len(self.undone))):
                    place, steps = self.undone.pop()
                    self.steps[place:] = steps
            case Questioned(heard):
                self.questioned = heard
            case PreferencesSet(preferences):
                self.preferences = preferences
            case Renamed():
                self.rewrite(entry.rewriting(self.all_steps))
                self.questioned = ""
        if isinstance(entry, Undone | Redone) and entry.game and self.steps:
            self.steps[-1] = replace(self.steps[-1], game=entry.game)

    def entries(self) -> Iterator[Entry]:
        """Enough to make this history again."""
        steps = list(self.steps)
        for place, call in reversed(self.undone):
            steps[place:] = call
        yield from steps
        yield from (Undone(len(self.undone), self.game), Questioned(self.questioned))
        yield PreferencesSet(self.preferences)

    def last_calls(self, count: int) -> int:
        """The place among the steps at which that many calls begin, or all if there are fewer. 0 if none."""
        found = 0
        for place in range(len(self.steps) - 1, 0, -1):
            if not self.steps[place].automatic:
                found, count = place, count - 1
            if not count:
                break
        return found

    def backwards(self) -> Iterator[tuple[int, Played]]:
        """The steps that stand uncorrected, latest first, each with the place that it was played on."""
        place = len(self.steps) - 1
        while place > 0:
            step = self.steps[place]
            place = max(place - 1 - step.replaces, 0)
            yield place, step
