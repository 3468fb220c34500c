"""Keeping the time for a timed finish line, as the engine has no clock."""

from datetime import datetime, timedelta
from math import ceil

from engine.actions import Countdown
from engine.game import FinishLine, Game

WARNINGS = (0, 1, 5)  # minutes before the end


def started(line: FinishLine | None, now: float) -> FinishLine | None:
    """The line with its deadline, counted from now. Times are seconds since 1970."""
    if not line or line.kind in ("score", "rounds"):
        return line
    deadline = now + 60 * line.amount if line.kind == "minutes" else _next_time(line.amount, now)
    return FinishLine(line.kind, line.amount, deadline, ceil(round(deadline - now) / 60) or 1)


def countdown(game: Game, now: float) -> Countdown | None:
    """The warning that is due, or the end."""
    line = game.finish_line
    if not (line and line.deadline and line.minutes_left):
        return None
    due = (left for left in WARNINGS if left < line.minutes_left and now >= line.deadline - 60 * left)
    return next(map(Countdown, due), None)


def _next_time(minutes_past_twelve: int, now: float) -> float:
    """When a twelve-hour clock next shows it."""
    midnight = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
    times = (midnight + timedelta(hours=hours, minutes=minutes_past_twelve) for hours in (0, 12, 24))
    return next(time.timestamp() for time in times if time.timestamp() > now)
