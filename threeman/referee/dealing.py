"""Tapped seats. Drinks add up on them, and are played as one call."""

from collections import Counter
from collections.abc import Sequence

from engine import actions as do
from engine import questions
from engine.game import Game
from engine.play import apply
from engine.refusals import Refusal
from engine.values import Player
from grammar.replies.refusals import explain
from threeman.referee.call import Call, OnSeat, Outcome, Reply
from threeman.referee.conversation import Conversation
from threeman.referee.moves import Moves
from threeman.referee.parts import parts
from threeman.storage.history import Questioned

DEALING_SECONDS = 5  # drinks on seats are announced after so long a pause


class Dealer:
    def __init__(self, moves: Moves, conversation: Conversation) -> None:
        self._moves, self._conversation = moves, conversation
        self.dealt: tuple[Player, ...] = ()  # a name for each drink that is on a seat, and not yet announced
        self._tapped_at = 0.0

    def tap(self, call: Call, seat: OnSeat) -> Reply | Call:
        """Its reply; or, if the question is not about drinks, the call that it amounts to."""
        game = self._moves.game
        if not isinstance(question := game.question, questions.WhoDrinks):
            if not pickable(game):  # one tap too many
                return Reply(call.words, [], Outcome.IGNORED)
            return call._replace(command=picked(game, seat.player))
        try:
            apply(game, shares([seat.player]))
        except Refusal as refusal:
            return Reply(call.words, [explain(refusal)], Outcome.REFUSED)
        self._tapped_at = call.at
        self._deal(self.dealt + (seat.player,) * (question.count - len(self.dealt) if seat.rest else 1))
        if len(self.dealt) < question.count:
            return Reply("", [], unprompted=True)
        return Reply(shares_in_words(self.dealt), self.hand_out(call.at))

    def has_paused(self, now: float) -> bool:
        return now > self._tapped_at + DEALING_SECONDS

    def hand_out(self, now: float) -> list[str]:
        if not (dealt := self.dealt):
            return []
        self.clear()
        call = Call(shares(dealt), shares_in_words(dealt), "").made_at(now)
        return self._conversation.obey(parts(call.command), call).said

    def clear(self) -> None:
        self._deal(())

    def keep_if_still_due(self) -> None:
        self._deal(self.dealt if isinstance(self._moves.game.question, questions.WhoDrinks) else ())

    def _deal(self, dealt: tuple[Player, ...]) -> None:
        """The journal notes them, so that a resume after a crash says that they were not counted."""
        self.dealt = dealt
        self._moves.journal.record(Questioned(shares_in_words(dealt)))


def pickable(game: Game) -> tuple[Player, ...]:
    """The seats that answer the open question."""
    match None if game.paused or game.is_over else game.question:
        case questions.WhoGetsHat() | questions.WhoWasLast():
            return tuple(game.present)
        case questions.WhoGetsDice() | questions.WhoDrinks():
            pass
        case questions.HandedDice((_,), forced=False) as handed if handed.offer.most_holders == 2:
            pass
        case _:
            return ()
    return tuple(player for player in game.present if player != game.roller)


def picked(game: Game, player: Player) -> do.Action:
    """A second seat gets one of the dice that the first was given."""
    if isinstance(handed := game.question, questions.HandedDice):
        return do.GiveDice(tuple(dict.fromkeys([*handed.holders, player]))[-handed.offer.most_holders :])
    return do.Pick((player,))


def shares(dealt: Sequence[Player]) -> do.GiveDrinks:
    """`dealt` has a name for each drink."""
    return do.GiveDrinks(tuple(Counter(dealt).items()))


def shares_in_words(dealt: Sequence[Player]) -> str:
    return ", ".join(f"{count} to {player}" for player, count in shares(dealt).shares)
