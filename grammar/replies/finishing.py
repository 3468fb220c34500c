"""The finish line: where it is, how near, and who won."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.game import FinishLine, Game
from engine.standings import winners
from grammar.commands import Preferences
from grammar.replies.terms import amount
from grammar.words import counted, listed, number, sentence

FOR_POINTS = "We play for points."
NO_FINISH_LINE = "There is no finish line."
STANDINGS_EVERY = 3  # rounds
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
    if not (line := game.finish_line):
        return ""
    if line.kind == "rounds":
        return f"Round {min(game.rounds_played + 1, line.amount)} of {line.amount}"
    return finish_line_label(line)


def time_left(minutes: int) -> str:
    return sentence(f"{counted(minutes, 'minute')} left") if minutes else "Time is up."


def how_long_is_left(game: Game, now: float, preferences: Preferences) -> list[str]:
    if not (line := game.finish_line):
        return [NO_FINISH_LINE]
    if line.deadline:
        return [time_left(0 if game.is_over else max(ceil((line.deadline - now) / 60), 0))]
    return [finish_line(line, preferences), *[f"{progress(game)}."] * (line.kind == "rounds")]


def news_of_the_finish(was: Game, states: Sequence[Game], repaired: bool = False) -> Iterator[str]:
    """What the step from `was` to the last of the states adds: the result, a warning or the standings.

    A step that repaired a finished game gives the result again, as it may have changed.
    """
    now = states[-1]
    if not (line := now.finish_line) or (was.is_over and not repaired):
        return
    if now.is_over:
        yield from _result(line, states)
    elif warning := _warning(line, was, now):
        yield from (warning, *standings(states))
    elif now.rounds_played > was.rounds_played and now.rounds_played % STANDINGS_EVERY == 0:
        yield from (f"That's {number(now.rounds_played)} rounds.", *standings(states))


def standings(states: Sequence[Game]) -> list[str]:
    """Who is winning, or has won."""
    game, ahead = states[-1], winners(states)
    is_alone = len(ahead) == 1
    if game.is_over:
        return [f"{listed(ahead)} win{'s' * is_alone}!" if ahead else "It's a draw."]
    if not ahead:
        return ["It's all level."] * bool(game.rolls)
    return [f"{listed(ahead)} {'is' if is_alone else 'are'} winning."]


def _result(line: FinishLine, states: Sequence[Game]) -> Iterator[str]:
    game, won = states[-1], winners(states)
    if line.kind == "rounds":
        yield "That was the last round."
    elif line.kind == "score":
        lost = game.reaching(line.amount)
        fate = ("loses" if len(lost) == 1 else "lose") * set(lost).isdisjoint(won)
        reached = f"{listed(lost)} {'has' if len(lost) == 1 else 'have'} reached {number(line.amount)}"
        yield f"{reached}, and {fate}." if fate else f"{reached}."
    yield from standings(states)


def _warning(line: FinishLine, was: Game, now: Game) -> str:
    if line.kind == "rounds" and was.rounds_played < now.rounds_played == line.amount - 1:
        return "Last round!"
    if line.kind == "score":
        near = int(line.amount * NEAR)
        if close := [player for player in now.reaching(near) if player not in was.reaching(near)]:
            return f"{listed(close)} {'is' if len(close) == 1 else 'are'} close to {number(line.amount)}."
    return ""
