"""A game's side of the conversation: the referee, and what only a page can send it."""

from collections import Counter

from engine import actions as do
from engine.game import Game
from engine.play import apply
from engine.questions import HandedDice, WhoDrinks
from engine.refusals import Refusal
from engine.values import Player
from grammar import commands as ask
from grammar.commands import Command
from grammar.parsing.typed import read_line
from grammar.replies.refusals import explain
from threeman.evening.steps import Position, TurnedAway
from threeman.referee.call import VOICE, Call, Source
from threeman.referee.parts import is_care, parts
from threeman.referee.referee import MAX_LINE, Referee, Reply
from threeman.referee.tap import Line, OnSeat, Tap
from threeman.storage.history import Questioned
from threeman.views.controls import picking, shares_in_words

DEALING_SECONDS = 5  # drinks on seats are announced after so long a pause
NO_CALL = "That is no call that I know. More has a list of what to say."


class GameConversation:
    """Drinks that are tapped onto seats add up here, and count before any other call but care."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self._dealt: list[Call] = []  # each gives one drink

    @property
    def position(self) -> Position:
        referee, history = self.referee, self.referee.moves.history
        last_call = history.last_calls(1)
        return Position(referee, referee.game, history.preferences, last_call, referee.pending, self._seats)

    def parsed(self, tap: Tap) -> Tap:
        """With the command that its line means, if it was typed. Raises `TurnedAway`."""
        if not isinstance(tap.command, Line):
            return tap
        parser, moment = self.referee.parser, self.referee.moment
        command = read_line(tap.words, parser, moment)
        if tap.command.is_rule and not (command and _may_interrupt_a_rule(command)):
            command = read_line(f"the rule is {tap.words}", parser, moment)
        if not command:
            raise TurnedAway(NO_CALL)
        return tap._replace(command=command)

    def hear(self, call: Call) -> Reply | None:
        match call.command:
            case OnSeat(player, rest) if isinstance(question := self.referee.game.question, WhoDrinks):
                return self._deal(call, player, question.count, rest)
            case OnSeat() if not picking(self.referee.game):  # one tap too many
                return None
            case OnSeat(player):
                call = call._replace(command=_answer(self.referee.game, player))
            case ask.Undo(1, False) if self._dealt:
                self._keep_dealt([])
                return Reply(call.words, [self.referee.prompt])
        handed, before = self._hand_out_before(call.command), self.referee.game
        reply = self.referee.hear(call)
        self._keep_waiting()
        if reply and call.source != VOICE and isinstance(call.command, do.Action | ask.Several):
            refused = self.referee.game is before and not self.referee.awaits_yes
            reply = reply._replace(understood=not refused)  # so that a form on the page stays open
        return _joined(handed, reply)

    def read(self, line: str, source: Source) -> Reply | None:
        referee, handed = self.referee, None
        if self._dealt:
            handed = self._hand_out_before(read_line(line[:MAX_LINE], referee.parser, referee.moment))
        reply = referee.read(line, source)
        self._keep_waiting()
        return _joined(handed, reply)

    def wait_until(self, now: float) -> Reply | None:
        is_due = self._dealt and now > self._dealt[-1].at + DEALING_SECONDS and not self.referee.awaits_yes
        if is_due and (handed := self.hand_out()):
            return handed._replace(unprompted=True)
        return self.referee.wait_until(now)

    def hand_out(self) -> Reply | None:
        """Plays the drinks that are on seats, as one call."""
        if not self._dealt:
            return None
        seats, last = self._seats, self._dealt[-1]
        self._keep_dealt([])
        given = do.GiveDrinks(tuple(Counter(seats).items()))
        return self.referee.hear(last._replace(command=given, words=shares_in_words(seats)))

    def _hand_out_before(self, command: Command | None) -> Reply | None:
        """Care goes first, and so does the answer to a question about it."""
        meant = command.command if isinstance(command, ask.Guess) else command
        is_answer = self.referee.awaits_yes and isinstance(meant, ask.Yes | ask.No)
        return None if is_answer or (meant and any(map(is_care, parts(meant)))) else self.hand_out()

    def _keep_waiting(self) -> None:
        """The drinks that have let a call go first stay on their seats, unless it closed their question."""
        if self._dealt:
            self._keep_dealt(self._dealt * isinstance(self.referee.game.question, WhoDrinks))

    def _keep_dealt(self, dealt: list[Call]) -> None:
        """The journal notes them, so that a resume after a crash says that they were not counted."""
        self._dealt = dealt
        self.referee.moves.journal.record(Questioned(shares_in_words(self._seats)))

    @property
    def _seats(self) -> tuple[Player, ...]:
        return tuple(call.command.player for call in self._dealt if isinstance(call.command, OnSeat))

    def _deal(self, call: Call, player: Player, count: int, rest: bool) -> Reply | None:
        try:
            apply(self.referee.game, do.GiveDrinks(((player, 1),)))
        except Refusal as refusal:
            return Reply(call.words, [explain(refusal)], understood=False)
        self._keep_dealt(self._dealt + [call] * (count - len(self._dealt) if rest else 1))
        return self.hand_out() if len(self._dealt) == count else Reply("", [], unprompted=True)


def _answer(game: Game, player: Player) -> do.Action:
    """A second seat gets one of the dice that the first was given."""
    if isinstance(handed := game.question, HandedDice):
        return do.GiveDice(tuple(dict.fromkeys([*handed.holders, player]))[-handed.offer.most_holders :])
    return do.Pick((player,))


def _may_interrupt_a_rule(command: Command) -> bool:
    return isinstance(command, do.MakeRule | do.Teach | do.Skip | ask.Undo) or any(
        map(is_care, parts(command))
    )


def _joined(first: Reply | None, second: Reply | None) -> Reply | None:
    """One announcement, without the prompt that the second call has answered."""
    if not (first and second):
        return first or second
    said = [*first.said[:-1], *second.said] if second.said else first.said
    return second._replace(said=said, events=first.events + second.events)
