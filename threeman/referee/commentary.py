"""What the referee says of the game as a whole: its ending, a warning of the finish, or a remark."""

from collections.abc import Sequence
from functools import cached_property

from engine.actions import Action, DiceCall, GiveDice
from engine.events import Drinks, Event, Owes
from engine.game import Game
from engine.results import Result, result
from grammar.replies import remarks
from grammar.replies.closing import recap
from grammar.replies.finishing import standings, warning
from grammar.replies.history import same_evening
from grammar.replies.remarks import Comment
from threeman.referee.tables import past_games
from threeman.storage.journal import Journal


class Commentary:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._history = journal, journal.history

    def ending(self, states: Sequence[Game]) -> list[str]:
        tonight = same_evening(self._other_games(), self._journal.summary.started)
        return recap(states, self._history.preferences, tonight)

    def finish(self, was: Game, now: Game) -> list[str]:
        """Of a step that is not recorded yet, or else has just been. A repair may change who won."""
        if not now.finish_line and now.turns_left is None:
            return []
        states = [*self._history.states, now]
        if not now.is_over:
            return warning(was, states)
        if not was.is_over:
            return self.ending(states)
        return standings(states) * any(
            a.drinks != b.drinks for a, b in zip(was.seats, now.seats, strict=False)
        )

    def on_step(self, game: Game, actions: Sequence[Action], happened: Sequence[Event]) -> Comment:
        """Of one that is not recorded yet: news of the finish, or else now and then a remark on its dice."""
        history = self._history
        # The table has heard a remark even if its roll is undone, so the next step keeps it.
        undone = next((step.remark for _, call in history.undone for step in call if step.remark), None)
        if (said := self.finish(history.game, game)) or undone:
            return Comment(said, undone)
        if history.preferences.brief or not any(isinstance(each, DiceCall | GiveDice) for each in actions):
            return Comment()
        made = [step.remark for step in history.steps if step.remark]
        if not remarks.is_due(game, made):
            return Comment()
        steps = [(actions, game), *((step.actions, step.game) for _, step in history.backwards())]
        so_far = result(self._journal.summary.started, history.steps[0].game, steps[::-1])
        handed = [event.player for event in happened if isinstance(event, Drinks | Owes)]
        return remarks.comment(game, so_far, self._earlier, made, handed)

    @cached_property
    def _earlier(self) -> remarks.Earlier:
        games = self._other_games()
        runs = (outcome.lucky_run for game in games for outcome in game.outcomes)
        return remarks.Earlier(len(games), max(runs, default=0))

    def _other_games(self) -> list[Result]:
        started, results = self._journal.summary.started, past_games(self._journal.home, self._journal.table)
        return [game for game in results if game.is_final and game.started != started]
