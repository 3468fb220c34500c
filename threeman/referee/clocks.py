"""Running the game's clocks: the countdown to a finish, and the one for a player who is away."""

import time

from engine.actions import Tick
from engine.questions import BathroomClock
from threeman.referee.deadline import countdown
from threeman.referee.moves import Move, Moves

ASLEEP = 3.0  # seconds: a longer gap between two looks at the clock was the computer sleeping


class Clocks:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._waited = 0.0  # on the bathroom clock, and not yet in the game

    def set_time_of_day(self, seconds_passed: float) -> None:
        """A recording runs ahead of the computer's clock, and a computer that sleeps falls behind it."""
        self._moves.time_of_day = max(time.time(), self._moves.time_of_day + seconds_passed)

    def count_down(self) -> list[str]:
        moves = self._moves
        if not (due := countdown(moves.game, moves.time_of_day)):
            return []
        told = moves.play(Move((due,)), "")
        return told.said + [told.prompt] * moves.game.is_over

    def run_bathroom_clock(self, seconds: float) -> list[str]:
        was = self._moves.game
        if not isinstance(clock := was.question, BathroomClock):
            self._waited = 0
        elif not (was.paused or was.is_over) and seconds < ASLEEP:
            self._waited += seconds
            if clock.seconds % clock.interval + self._waited >= clock.interval:
                tick, self._waited = Tick(self._waited), 0
                told, now = self._moves.play(Move((tick,)), ""), self._moves.game
                return told.said + [told.prompt] * (now.turn != was.turn or now.is_over)
        return []
