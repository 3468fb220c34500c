"""The finish line: where it is, how near, and who won."""

from collections.abc import Iterator, Sequence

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
    hour, minute = divmod(line.amount, 60)
    past = f"{'oh ' * (minute < 10)}{number(minute)}" if minute else "o'clock"
    return f"The game ends at {number(hour or 12)} {past}."


def finish_line_label(line: FinishLine) -> str:
    """For a screen."""
    if line.kind == "time":
        return f"Until {line.amount // 60 or 12}:{line.amount % 60:02}"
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


def news_of_the_finish(was: Game, states: Sequence[Game]) -> Iterator[str]:
    """What the step from `was` to the last of the states adds: the result, a warning or the standings."""
    now = states[-1]
    if not (line := now.finish_line) or was.is_over:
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
    is_level, is_alone = set(ahead) >= set(game.players), len(ahead) == 1
    if game.is_over:
        return ["It's a draw." if is_level or not ahead else f"{listed(ahead)} win{'s' * is_alone}!"]
    if is_level:
        return ["It's all level."]
    return [f"{listed(ahead)} {'is' if is_alone else 'are'} winning."] * bool(ahead)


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
