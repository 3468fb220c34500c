"""Whose turn it is, and the clock that runs while they are away."""

from types import UnionType

from msgspec.structs import replace

from engine.actions import SetTurn, SkipTurn, Tick
from engine.events import ClockRuns, MissesTurn, Overtaken, WillMissTurn
from engine.game import LEFT, RIGHT, Game, Turn
from engine.moves import opening
from engine.moves.finishing import use_last_turn
from engine.questions import BathroomClock, RollForHat, RollOff
from engine.refusals import Reason, Refusal
from engine.rules.effects import StartClock
from engine.step import Step


def settle(step: Step) -> None:
    """Move the dice on until someone has something to do."""
    opening.settle(step)
    use_last_turn(step)
    while not (game := step.game).questions and game.present:
        seat, fresh = game.seat(game.roller), game.turn.rolls == 0
        # After a reverse, the last round passes over those who have had their turn.
        is_passed_over = fresh and game.turns_left and seat.player not in game.turns_left
        if not (game.turn.over or seat.gone or is_passed_over):
            if fresh and seat.misses_turn:
                use_last_turn(step, seat.player)
                step.change_seat(seat.player, misses_turn=False)
                step.tell(MissesTurn(seat.player))
            elif not seat.away:
                return
            elif fresh and not game.short_handed and (clock := _clock(game)):
                step.ask(clock)
                return
        following = game.seats.index(game.seat(game.turn.resumes_after or seat.player)) + (
            LEFT if game.clockwise else RIGHT
        )
        step.change(turn=Turn(game.seats[following % len(game.seats)].player))


def _clock(game: Game) -> BathroomClock | None:
    effects = (effect for rule in game.rules.on("away").values() for effect in rule.then)
    return next((BathroomClock(e.seconds) for e in effects if isinstance(e, StartClock)), None)


def skip(step: Step) -> None:
    if not step.game.questions:
        raise Refusal(Reason.NO_QUESTION)
    if isinstance(step.game.question, BathroomClock):
        step.change_turn(over=True)
    elif isinstance(step.game.question, RollForHat):
        step.move_hat(step.game.draw(avoiding=step.game.six_man))
    step.change(questions=step.game.questions[1:])


def move_on(step: Step) -> None:
    """The table has rolled on, so every open question is dropped."""
    while question := step.game.question:
        step.tell(Overtaken(question))
        skip(step)
        settle(step)


def set_turn(step: Step, action: SetTurn) -> None:
    step.at_table(action.player)
    step.change_seat(action.player, misses_turn=False)
    left = step.game.turns_left
    step.change(turn=Turn(action.player), turns_left=left and (*left, action.player))
    drop_questions(step, but=RollForHat)


def drop_questions(step: Step, but: type | UnionType) -> None:
    step.change(questions=tuple(question for question in step.game.questions if isinstance(question, but)))


def skip_turn(step: Step, action: SkipTurn) -> None:
    """The roller's turn ends now. Anyone else misses theirs when it comes."""
    step.playing(player := action.player or step.game.roller)
    if player == step.game.roller and isinstance(step.game.question, RollOff):
        opening.land(step, 0)
    elif player == step.game.roller and not step.game.turn.over:
        step.change(questions=())
        step.change_turn(over=True)
        use_last_turn(step, player)
        step.tell(MissesTurn(player))
    else:
        step.change_seat(player, misses_turn=True)
        step.tell(WillMissTurn(player))


def tick(step: Step, action: Tick) -> None:
    game, cap = step.game, step.game.rules.bathroom_cap
    if game.paused:
        raise Refusal(Reason.PAUSED)
    clock = step.answer(BathroomClock, Reason.NO_QUESTION)
    seconds = clock.seconds + action.seconds
    before, due = int(clock.seconds // clock.interval), int(seconds // clock.interval)
    if stopped := 0 < cap <= due:
        due = cap
        step.change_turn(over=True)
    else:
        step.follow_up(replace(clock, seconds=seconds))
    if due > before:
        seat = game.seat(game.roller)
        owed = seat.owed if game.care.points else seat.owed + due - before
        step.change_seat(seat.player, drinks=seat.drinks + due - before, owed=owed)
        step.tell(ClockRuns(seat.player, due, stopped))
