"""Keeping the time for a timed finish line, as the engine has no clock."""

import time
from itertools import count
from math import ceil

from msgspec.structs import replace

from engine.actions import Countdown
from engine.game import FinishLine, Game

WARNINGS = (0, 1, 5)  # minutes before the end


def started(line: FinishLine | None, now: float) -> FinishLine | None:
    """The line with its deadline, counted from now. Times are seconds since 1970."""
    if not line or line.kind in ("score", "rounds"):
        return line
    deadline = now + 60 * line.amount if line.kind == "minutes" else _next_time(line, now)
    return replace(line, deadline=deadline, minutes_left=ceil(round(deadline - now) / 60) or 1)


def countdown(game: Game, now: float) -> Countdown | None:
    """The warning that is due, or the end."""
    line = game.finish_line
    if not (line and line.deadline and line.minutes_left):
        return None
    due = (left for left in WARNINGS if left < line.minutes_left and now >= line.deadline - 60 * left)
    return next(map(Countdown, due), None)


def _next_time(line: FinishLine, now: float) -> float:
    """When the clock next shows it, or springs past it."""
    dial = 60 * (24 if line.from_midnight else 12)

    def minutes_to_go(at: float) -> int:
        shown = time.localtime(at)
        return (line.amount - 60 * shown.tm_hour - shown.tm_min) % dial

    def is_reached(at: float) -> bool:
        moved = (
            minutes_to_go(at - 60) - minutes_to_go(at)
        ) % dial  # as good as the whole dial, if it fell back
        return not minutes_to_go(at) or 0 < minutes_to_go(at - 60) < moved < dial / 2

    return next(filter(is_reached, count(now - now % 60 + 60, 60)))
