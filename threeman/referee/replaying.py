"""Playing again all that came after a roll, with the right call in its place or with none."""

from contextlib import suppress
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from engine import actions as do
from engine import care
from engine.events import Event, Overtaken
from engine.game import Game
from engine.play import apply
from engine.questions import WhoGetsHat
from engine.refusals import Reason, Refusal
from engine.step import Step
from engine.values import Player
from threeman.referee.rolls import Past, PastRoll, past_actions
from threeman.storage.history import History, Played


def replay(history: History, roll: PastRoll, right: do.DiceCall | None) -> tuple[list[Played], list[Event]]:
    """The steps from that roll's on, with the right call or with none, and what the table must now be told.

    Nobody called them, so one undo takes them all back. Raises `Refusal` if a later roll could not stand.
    """
    wrong = roll.calls[0]
    since = [*takewhile(lambda p: (p.place, p.led_up) != (wrong.place, wrong.led_up), past_actions(history))]
    later = [past for past in reversed(since) if past not in roll.calls]
    playing = _Replay(wrong)
    if right:
        playing.play(right, wrong)
    else:
        answers = takewhile(lambda past: not past.begins_a_roll, later)
        gone = [past for past in answers if past.answered_the_roll]
        later = [past for past in later if past not in gone]
    for past in later:
        playing.again(past)
    if any(past.begins_a_roll for past in later):
        playing.keep_the_turn(history.game, later[-1])
    return playing.steps(history.game)


class _Replayed(NamedTuple):
    action: do.Action | None
    game: Game
    instead_of: Past


class _Replay:
    def __init__(self, wrong: Past) -> None:
        self._wrong = wrong
        self._played = [_Replayed(None, wrong.before, wrong)]
        self._unanswered: list[Event] = []

    @property
    def _game(self) -> Game:
        return self._played[-1].game

    def play(self, action: do.Action, past: Past) -> None:
        game, events = apply(care.copied(past.before, to=self._game), action)
        self._played.append(_Replayed(action, game, past))
        if not past.before.questions:
            self._unanswered += (event for event in events if isinstance(event, Overtaken))

    def again(self, past: Past) -> None:
        """A roll has to stand as it was made. An answer to a question that is no longer asked goes."""
        action = past.action
        if isinstance(action, do.DiceCall):
            if _is_scored(past) and not self._stands(past):
                self._give_turn(past.throwers[0], past)
            if not self._stands(past):
                raise Refusal(Reason.LATER_ROLL, getattr(action, "by", None) or past.throwers[0])
            self.play(action, past)
        elif not (
            isinstance(action, do.GiveHat)
            and past.answered_the_roll
            and WhoGetsHat() not in self._game.questions
        ):
            with suppress(Refusal):
                self.play(action, past)

    def _stands(self, past: Past) -> bool:
        """Whether the same players would have thrown it, as the same kind of roll."""
        try:
            anew = past._replace(before=self._game, after=apply(self._game, past.action)[0])
        except Refusal:
            return False
        return (anew.throwers, _is_scored(anew)) == (past.throwers, _is_scored(past))

    def _give_turn(self, player: Player, past: Past) -> None:
        """The dice went to this player, wherever the right call would have sent them."""
        asked = () if past.before.questions else self._game.questions
        with suppress(Refusal):
            self.play(do.SetTurn(player), past)
            self._unanswered += (Overtaken(each) for each in asked if each not in self._game.questions)

    def keep_the_turn(self, now: Game, last: Past) -> None:
        if self._game.roller != now.roller:
            self._give_turn(now.roller, last)
        if self._game.roller != now.roller:
            raise Refusal(Reason.TURN_WOULD_MOVE, now.roller)

    def steps(self, now: Game) -> tuple[list[Played], list[Event]]:
        """What was drunk stays drunk, and counts towards a limit. Only what is new is asked for."""
        served, drinks = _with_new_drinks(_as_drunk(self._game, now), now)
        extra = {seat.player: seat.taken - now.seat(seat.player).taken for seat in served.seats}
        steps = []
        for place, group in groupby(self._played, key=lambda each: each.instead_of.place):
            *_, last = played = list(group)
            led_up = self._wrong.led_up if place == self._wrong.place else ()
            actions = (*led_up, *(each.action for each in played if each.action))
            game = _as_drunk(last.game, last.instead_of.after, extra)
            steps.append(Played("", "", game, automatic=True, actions=actions))
        steps[-1] = replace(steps[-1], game=served)
        return steps, [*self._unanswered, *drinks]


def _is_scored(past: Past) -> bool:
    return past.after.rolls > past.before.rolls


def _as_drunk(game: Game, real: Game, extra: dict[Player, int] | None = None) -> Game:
    """The game with the care and the drinking that there really were, and with any extra drinks."""
    seats = {seat.player: seat for seat in real.seats}
    drunk = (
        replace(seat, taken=was.taken + (extra or {}).get(seat.player, 0), may_need_water=was.may_need_water)
        for seat in game.seats
        if (was := seats.get(seat.player, seat))
    )
    return care.copied(real, to=replace(game, seats=tuple(drunk)))


def _with_new_drinks(game: Game, was: Game) -> tuple[Game, list[Event]]:
    """Whatever a player has been handed beyond what they had is served as a penalty is."""
    step = Step(game)
    step.from_roll = False
    for seat in game.seats:
        if not seat.gone and seat.drinks > (old := was.seat(seat.player)).drinks:
            step.change_seat(seat.player, drinks=old.drinks, owed=old.owed)
            step.penalties[seat.player] = seat.drinks - old.drinks
    return step.finish()
