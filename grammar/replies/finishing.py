"""The finish line: where it is, how near, and who is winning."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.game import FinishLine, Game
from engine.standings import winners
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.terms import amount, doing
from grammar.words import counted, number, sentence

FOR_POINTS = "We play for points."
NO_FINISH_LINE = "There is no finish line."
NEAR = 0.8  # of the losing score


def stakes(game: Game, preferences: Preferences) -> Iterator[str]:
    """What a game is played for, and until when, unless it is the usual."""
    if preferences.points:
        yield FOR_POINTS
    if game.finish_line:
        yield finish_line(game.finish_line, preferences)


def finish_line(line: FinishLine, preferences: Preferences) -> str:
    match line.kind:
        case "score":
            return f"The first to be handed {amount(line.amount, preferences)} loses."
        case "rounds":
            return f"The game lasts {counted(line.amount, 'round')}."
        case "minutes":
            return f"The game lasts {counted(line.amount, 'minute')}."
    return f"The game ends at {_time(line)}."


def _time(line: FinishLine) -> str:
    hour, minute = divmod(line.amount, 60)
    if line.from_midnight and not minute and hour in (0, 12):
        return "noon" if hour else "midnight"
    past = f"{'oh ' * (minute < 10)}{number(minute)}" if minute else "o'clock"
    parts = {0: "at night", 5: "in the morning", 12: "in the afternoon", 18: "in the evening", 21: "at night"}
    part = f" {parts[max(start for start in parts if start <= hour)]}" * line.from_midnight
    return f"{number(hour % 12 or 12)} {past}{part}"


def finish_line_label(line: FinishLine) -> str:
    """For a screen."""
    if line.kind == "time":
        hour, minute = divmod(line.amount, 60)
        return f"Until {hour:02}:{minute:02}" if line.from_midnight else f"Until {hour or 12}:{minute:02}"
    unit = line.kind.removesuffix("s" * (line.amount == 1))
    return f"To {line.amount}" if line.kind == "score" else f"{line.amount} {unit}"


def progress(game: Game) -> str:
    """For a screen."""
    if game.turns_left is not None:
        return "Last round"
    if not (line := game.finish_line):
        return ""
    if line.kind == "rounds":
        return f"Round {min(game.rounds_played + 1, line.amount)} of {line.amount}"
    return finish_line_label(line)


def time_left(minutes: int) -> str:
    return sentence(f"{counted(minutes, 'minute')} left") if minutes else "Time is up."


def how_long_is_left(game: Game, now: float, preferences: Preferences) -> list[str]:
    if game.turns_left is not None and not game.is_over:
        return ["This is the last round."]
    if not (line := game.finish_line):
        return [NO_FINISH_LINE]
    if line.deadline:
        return [time_left(0 if game.is_over else max(ceil((line.deadline - now) / 60), 0))]
    return [finish_line(line, preferences), *[f"{progress(game)}."] * (line.kind == "rounds")]


def warning(was: Game, states: Sequence[Game]) -> list[str]:
    """If the step from `was` to the last of the states has brought the finish near."""
    now, line = states[-1], states[-1].finish_line
    if now.turns_left is not None:
        near = ["Last round! One more turn each."] * (was.turns_left is None)
    elif line and line.kind == "rounds":
        near = ["Last round!"] * (was.rounds_played < now.rounds_played == line.amount - 1)
    elif line and line.kind == "score":
        score = int(line.amount * NEAR)
        close = [player for player in now.reaching(score) if player not in was.reaching(score)]
        near = [f"{doing(close)} close to {number(line.amount)}."] * bool(close)
    else:
        near = []
    return near and [*near, *standings(states)]


def standings(states: Sequence[Game]) -> list[str]:
    """Who is winning, or has won."""
    game, ahead = states[-1], winners(states)
    if game.is_over:
        return [who_won(ahead)]
    return [f"{doing(ahead)} winning."] if ahead else ["It's all level."] * bool(game.rolls)


def who_won(won: tuple[Player, ...]) -> str:
    return f"{doing(won, 'wins')}!" if won else "It's a draw."
