"""Doing what a call asks, or asking back first."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.actions import Join, NoDrink, Roll, RollNumber, SetTurn, SetWater
from engine.play import apply
from engine.refusals import Reason, Refusal
from engine.values import Player
from grammar import commands as ask
from grammar.names import BadName
from grammar.phrases.phrase import SOMEONE
from grammar.replies.care import WHO_NEEDS_WATER, is_on_water
from grammar.replies.checks import did_you_mean, which_roll
from grammar.replies.prompts import prompt
from grammar.replies.refusals import SELF_CONTAINED, explain
from grammar.replies.teaching import doubtful_words, drink_question, kept_as_a_drink, read_back
from grammar.words import number, sentence
from threeman.referee import pending as waiting
from threeman.referee.call import VOICE, Call, Outcome
from threeman.referee.caring import check_lift, lacks_name, questions_last
from threeman.referee.enquiries import Enquiry, reply_to
from threeman.referee.moves import Move, Moves
from threeman.referee.parts import MoveOrRequest, parts
from threeman.referee.pending import Pending, YesOrNo
from threeman.referee.repairing import aimed, repair
from threeman.referee.tables import NOTHING_TO_RESTORE
from threeman.referee.throwing import throw
from threeman.referee.undoing import ends_in_news, last_undone, redo, reroll, undo
from threeman.storage.history import Questioned

_ENDINGS: dict[type[ask.Request], str] = {
    ask.NewGame: "Start a new game?",
    ask.ChangeTable: "End this game and change the table?",
    ask.EndGame: "End the game?",
}
_INCOMPLETE = (Reason.WHICH_DICE, Reason.OTHER_DIE)


class Response(NamedTuple):
    said: list[str]
    outcome: Outcome = Outcome.PLAYED
    prompt: str = ""  # said only after a call's last part


class Conversation:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self.pending: Pending | None = None
        self.ending: ask.Request | None = None  # of this game, once the table has said yes
        self.last_said = [self.prompt]

    @property
    def prompt(self) -> str:
        """Who is to do what, in full."""
        if self.pending and self.pending.question:
            return self.pending.question
        return prompt(self._moves.game, replace(self._moves.preferences, brief=False))

    def obey(self, wanted: Sequence[MoveOrRequest], call: Call, confirmed: bool = False) -> Response:
        asked = self.pending
        if wanted == [ask.Repeat()]:
            return Response([asked.question] if asked and asked.question else self.last_said)
        if wanted == [ask.Hush()]:
            return Response([])
        if isinstance(asked, YesOrNo):  # any other call answers it or overtakes it
            self.wait_for(None)
        match wanted, asked:
            case [ask.No(plain=True) | Move((NoDrink(),))], waiting.IsItADrink(words=words):
                return self.obey([Move((NoDrink(words),))], call, confirmed=True)
            case [ask.Yes()], waiting.IsItADrink():
                return Response([kept_as_a_drink(self._moves.preferences), self._moves.prompt])
            case [ask.No()], waiting.IsOnWater(players=players):
                self._moves.offer_water(players, offer=False)
                return Response([self._moves.prompt])
            case [ask.Undo()], waiting.IsItADrink() | waiting.IsOnWater():
                pass  # it is the call before the question that is undone
            case [ask.Yes(), *more], YesOrNo() as asked:
                call = call._replace(words=asked.call.words)
                return self.obey([*asked.parts, *more], call, isinstance(asked, waiting.Confirmation))
            case [ask.Undo(1) | ask.No()], YesOrNo() | waiting.HalfRoll() | waiting.WhoIsIt():
                self.wait_for(None)
                return Response([self._moves.prompt])
        said, outcomes, last = list[str](), set[Outcome](), Response([])
        for part in questions_last([*aimed(wanted, self._moves.history)], self._moves.game):
            if isinstance(part, Move):
                last = self._play(part, call, confirmed)
            else:
                last = self._grant(part, call, confirmed)
            said += last.said
            outcomes.add(last.outcome)
            if isinstance(self.pending, YesOrNo):
                break
        self.last_said = [*said, last.prompt] if last.prompt else said
        return Response(self.last_said, Outcome.PLAYED if Outcome.PLAYED in outcomes else last.outcome)

    def doubt(self, wanted: Sequence[MoveOrRequest], call: Call) -> Response:
        """One short question, but not about an answer, nor about something that the game would refuse."""
        first, game = wanted[0], self._moves.game
        if isinstance(first, ask.Yes | ask.No | ask.Hush | ask.AskBack | ask.Impossible):
            return Response([], Outcome.IGNORED)
        if isinstance(first, Move):
            try:
                if any(map(lacks_name, first.actions)) or self._check(first, call):  # question enough
                    return self.obey([first], call)
                if not (first.corrects or isinstance(first.actions[0], Join)):
                    apply(game, first.actions[0])
            except Refusal as refusal:
                if refusal.reason not in (Reason.OUT_OF_TURN, *_INCOMPLETE):
                    return Response([], Outcome.IGNORED)
            if isinstance(first.main, Roll):  # a doubtful total must never cost a drink
                if call.rival:
                    question = which_roll(first.main.dice, call.rival)
                    return self._ask(waiting.WhichRoll((first,), call, question))
                first = first.with_main(replace(first.main, total=None))
        actions = first.actions if isinstance(first, Move) else ()
        question = did_you_mean(actions, call.words, game, self._moves.preferences)
        return self._ask(waiting.Doubt((first, *wanted[1:]), call, question))

    def ask_about_water(self, players: tuple[Player, ...], call: Call) -> Response:
        """A name alone is no answer about the speaker while the game is waiting for one too."""
        water = Move(tuple(SetWater(player, True) for player in players))
        if players != (SOMEONE,):
            return self._ask(waiting.IsOnWater((water,), call, is_on_water(players), players))
        if self._moves.game.question:
            return Response([WHO_NEEDS_WATER, "Say the name, and: is on water."], Outcome.ASKED)
        return self._ask(waiting.WhoIsIt((water,), call, WHO_NEEDS_WATER))

    def wait_for(self, pending: Pending | None) -> None:
        """The journal notes a call that waits on a question, in case of a crash."""
        self.pending = pending
        questioned = pending.call.words if pending and pending.question and pending.move else ""
        if questioned != self._moves.history.questioned:
            self._moves.journal.record(Questioned(questioned))

    def _check(self, move: Move, call: Call, confirmed: bool = False) -> str | None:
        """The question to ask first, if the move needs a yes. One to something else never lifts care."""
        game, preferences = self._moves.game, self._moves.preferences
        read_backs = () if confirmed else (read_back(action, game, preferences) for action in move.actions)
        return next(filter(None, read_backs), None) or check_lift(move, call, game, preferences)

    def _play(self, move: Move, call: Call, confirmed: bool) -> Response:
        if any(map(lacks_name, move.actions)):
            return self._ask(waiting.WhoIsIt((move,), call, "Who?"))
        try:
            if question := self._check(move, call, confirmed):
                return self._ask(waiting.Confirmation((move._replace(agreed=True),), call, question))
            said, next_up, refused = self._moves.play(move, call.words)
        except BadName as error:
            return Response([str(error)], Outcome.REFUSED)
        except Refusal as refusal:
            return self._refuse(refusal, move, call)
        if self.pending and not self.pending.outlasts(move):
            self.wait_for(None)
        if refused.actions:  # a roll still counts when what was said after it is refused
            why = self._play(refused, call, confirmed)
            return why._replace(said=said + why.said, outcome=Outcome.PLAYED)
        words = () if call.exact else doubtful_words(move.actions)
        if words and (question := drink_question(self._moves.game, self._moves.preferences)):
            return self._ask(waiting.IsItADrink((), call, question, words), *said, played=True)
        return Response(said, prompt=next_up)

    def _refuse(self, refusal: Refusal, move: Move, call: Call) -> Response:
        why = explain(refusal)
        if refusal.reason is Reason.OUT_OF_TURN:
            moved = move.with_main(SetTurn(str(refusal.about[0])), move.main)
            return self._ask(waiting.Confirmation((moved,), call, why))
        if refusal.reason in _INCOMPLETE and isinstance(half := move.main, RollNumber):
            return self._ask(waiting.HalfRoll((move,), call, why), sentence(number(half.number)))
        self.wait_for(waiting.Unplayed((move,), call))
        return Response([why], Outcome.REFUSED, "" if refusal.reason in SELF_CONTAINED else self.prompt)

    def _ask(self, pending: Pending, *first: str, played: bool = False) -> Response:
        self.wait_for(pending)
        return Response([*first, pending.question], Outcome.PLAYED if played else Outcome.ASKED)

    def _grant(self, request: ask.Request, call: Call, confirmed: bool) -> Response:
        try:
            if not confirmed and (question := self._question_first(request, spoken=call.source == VOICE)):
                return self._ask(waiting.Confirmation((request,), call, question))
            return self._carry_out(request, call, confirmed)
        except (Refusal, BadName) as error:
            why = explain(error) if isinstance(error, Refusal) else str(error)
            return Response([why], Outcome.REFUSED, self.prompt * isinstance(request, ask.RepairRoll))

    def _question_first(self, request: ask.Request, spoken: bool) -> str | None:
        """Speech can be misheard, which must never misname a player or bring drink into a game for points."""
        moves = self._moves
        match request:
            case ask.NewGame() | ask.ChangeTable() if moves.game.is_over:
                return None
            case ask.Rename(player, name) if spoken:
                return f"Rename {player} to {name}?"
            case ask.SetPreference("points", False) if spoken and moves.preferences.points:
                return "Stop playing for points?"
            case ask.AboutTable():
                return moves.at_table.question(request, spoken)
        return _ENDINGS.get(type(request))

    def _carry_out(self, request: ask.Request, call: Call, confirmed: bool) -> Response:
        moves = self._moves
        match request:
            case _ if isinstance(request, Enquiry):
                return Response(reply_to(request, moves))
            case _ if type(request) in _ENDINGS:
                self.ending = request
                moves.end()
                is_news = not moves.game.is_over and (moves.game.rolls or request == ask.EndGame())
                return Response(moves.commentary.ending(moves.history.states) if is_news else [])
            case ask.Undo():
                return self._undo(request, call)
            case ask.Redo(calls):
                return self._changed(redo(moves, calls))
            case ask.RepairRoll():
                done = repair(moves, request, call.words)
                return self._play(done, call, confirmed) if isinstance(done, Move) else self._changed(done)
            case ask.RolledBy(player) if (last := moves.game.last) and last.dice:
                return self._play(
                    Move((Roll(last.dice, player),), corrects=True, agreed=True), call, confirmed
                )
            case ask.RollFor(player):
                return self._play(Move((throw(moves.game, player, call.speaker),)), call, confirmed)
            case ask.Rename(player, name):
                return self._changed(moves.rename(player, name))
            case ask.SetPreference(setting, on):
                return Response(moves.set_preference(setting, on))
            case ask.Impossible(like, refusal):
                self.wait_for(waiting.Unplayed(tuple(parts(like)), call))
                return Response([explain(refusal)], Outcome.REFUSED)
            case ask.AskBack(question):
                return Response([question], Outcome.ASKED)
            case ask.Doubles(by):
                half = Move((Roll((1, 1), by),), corrects=isinstance(call.command, ask.Correction))
                return self._ask(waiting.WhichDoubles((half,), call, "Double what?"))
            case ask.RestoreRules() if teaching := tuple(moves.at_table.restoring()):
                return self._play(Move(teaching, agreed=True), call._replace(exact=True), confirmed=True)
            case ask.RestoreRules():
                return Response([NOTHING_TO_RESTORE], Outcome.REFUSED)
            case ask.AboutTable():
                return Response([moves.at_table.grant(request)])
        return Response([], prompt=self.prompt)

    def _undo(self, request: ask.Undo, call: Call) -> Response:
        moves = self._moves
        if request.reroll and isinstance(self.pending, waiting.Unplayed) and self.pending.is_a_roll:
            return Response([], prompt=self.prompt)  # a second player agrees, and the roll has gone already
        if request.reroll and not (request.or_news and ends_in_news(moves.history)):
            said, gone = reroll(moves, call.words)
            if gone:
                self.wait_for(waiting.Unplayed(gone, call))
            return Response(said, prompt=moves.prompt if said else self.prompt)
        said = undo(moves, request.steps)
        return self._changed(said, waiting.Unplayed(last_undone(moves.history), call))

    def _changed(self, said: list[str], pending: Pending | None = None) -> Response:
        """The game is another now, so whatever was waited for no longer is."""
        self.wait_for(pending)
        return Response(said, prompt=self._moves.prompt)
