"""Players coming, going and changing places."""

from msgspec.structs import replace

from engine import care
from engine.actions import ComeBack, GoAway, Join, Leave, MoveSeat, Swap
from engine.game import MAX_PLAYERS, Seat
from engine.moves.enforcing import Enforcer
from engine.moves.turns import drop_questions
from engine.questions import BathroomClock, HandedDice, RollOff
from engine.refusals import Reason, Refusal
from engine.rules.schema import prevailing
from engine.step import Step
from engine.values import Player


def go_away(step: Step, action: GoAway) -> None:
    step.at_table(action.player)
    step.change_seat(action.player, away=True)
    _excuse(step, action.player)


def come_back(step: Step, action: ComeBack) -> None:
    player = action.player
    if any(seat.gone and seat.player == player for seat in step.game.seats):
        _check_room(step)
        step.change_seat(player, gone=False, away=True)
    step.playing(player)
    if not (seat := step.game.seat(player)).away:
        raise Refusal(Reason.NOT_AWAY, player)
    _return_to_table(step, seat)
    if player == step.game.roller and isinstance(step.game.question, BathroomClock):
        step.change(questions=())


def _return_to_table(step: Step, seat: Seat) -> None:
    step.change_seat(seat.player, away=False, gone=False, owed=0)
    if seat.owed:
        step.tell(step.serve(seat.player, seat.owed))


def leave(step: Step, action: Leave) -> None:
    step.playing(player := action.player)
    if step.game.players == [player]:
        raise Refusal(Reason.LAST_PLAYER, player)
    step.change_seat(player, gone=True)  # the seat stays, and so does its tally
    _excuse(step, player)
    step.change(roles=tuple(role for role in step.game.roles if role[1] != player))
    if step.game.three_man == player:
        step.move_hat(step.game.draw(avoiding=step.game.six_man))
    if step.game.six_man == player:
        step.move_hat(step.game.draw(avoiding=step.game.three_man), "six-man")


def _excuse(step: Step, player: Player) -> None:
    """Withdraw the questions that cannot be answered without this player."""
    game, handed = step.game, step.game.question
    if player in game.holders and isinstance(handed, HandedDice):
        step.change(questions=game.questions[1:])
        if not handed.forced:
            step.follow_up(handed.offer)
    if game.short_handed:
        drop_questions(step, but=RollOff)
    elif game.roller not in game.present and (player == game.roller or player in game.holders):
        drop_questions(step, but=RollOff | HandedDice)  # dice that are handed over stay in play


def join(step: Step, action: Join) -> Join:
    game, player = step.game, action.player
    if player in game.players:
        raise Refusal(Reason.ALREADY_PLAYING, player)
    _check_room(step)
    step.playing(after := action.after or game.players[-1])
    seats = [seat for seat in game.seats if seat.player != player]
    newcomer, others_care = care.claim(player, game.care)
    seat = next((seat for seat in game.seats if seat.player == player), newcomer)
    seats.insert(seats.index(game.seat(after)) + 1, replace(seat, spoken=action.spoken or seat.spoken))
    step.change(seats=tuple(seats), care=others_care)
    _return_to_table(step, seat)
    step.from_roll = False
    Enforcer(step, player).enforce(prevailing(game.rules.on("join")))
    return replace(action, after=after)


def _check_room(step: Step) -> None:
    if len(step.game.players) >= MAX_PLAYERS:
        raise Refusal(Reason.TOO_MANY_PLAYERS, MAX_PLAYERS)


def move_seat(step: Step, action: MoveSeat) -> None:
    step.playing(action.player, action.after)
    seats = [seat for seat in step.game.seats if seat.player != action.player]
    seats.insert(seats.index(step.game.seat(action.after)) + 1, step.game.seat(action.player))
    step.change(seats=tuple(seats))


def swap(step: Step, action: Swap) -> None:
    step.playing(action.first, action.second)
    places = {action.first: step.game.seat(action.second), action.second: step.game.seat(action.first)}
    step.change(seats=tuple(places.get(seat.player, seat) for seat in step.game.seats))
