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
from grammar.replies.teaching import doubtful_words, drink_question, kept_as_a_drink
from grammar.words import number, sentence
from threeman.referee.call import VOICE, Call, Outcome
from threeman.referee.caring import check_lift, lacks_name, questions_last
from threeman.referee.enquiries import Enquiry, reply_to
from threeman.referee.moves import Move, Moves
from threeman.referee.parts import MoveOrRequest, parts
from threeman.referee.pending import (
    Confirmation,
    Doubt,
    HalfRoll,
    IsItADrink,
    IsOnWater,
    Pending,
    Unplayed,
    WhichDoubles,
    WhichRoll,
    WhoIsIt,
    YesOrNo,
)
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


class Answer(NamedTuple):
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

    def obey(self, wanted: Sequence[MoveOrRequest], call: Call, confirmed: bool = False) -> Answer:
        match wanted, self.pending:
            case [ask.Repeat()], pending:
                return Answer([pending.question] if pending and pending.question else self.last_said)
            case [ask.Hush()], _:
                return Answer([])
            case [ask.No(plain=True) | Move((NoDrink(),))], IsItADrink(words=words):
                self.wait_for(None)
                return self.obey([Move((NoDrink(words),))], call, confirmed=True)
            case [ask.Yes()], IsItADrink():
                self.wait_for(None)
                return Answer([kept_as_a_drink(self._moves.preferences), self._moves.prompt])
            case [ask.No()], IsOnWater(players=players):
                self.wait_for(None)
                self._moves.offer_water(players, offer=False)
                return Answer([self._moves.prompt])
            case [ask.Undo()], IsItADrink() | IsOnWater():  # of the call before the question
                self.wait_for(None)
            case [ask.Yes(), *more], YesOrNo() as asked:
                self.wait_for(None)
                call = call._replace(words=asked.heard)
                return self.obey([*asked.parts, *more], call, confirmed=isinstance(asked, Confirmation))
            case [ask.Undo(1) | ask.No()], YesOrNo() | HalfRoll() | WhoIsIt():
                self.wait_for(None)
                return Answer([self._moves.prompt])
            case _, YesOrNo():
                self.wait_for(None)
        said, outcomes, last = list[str](), set[Outcome](), Answer([])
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
        return Answer(self.last_said, Outcome.PLAYED if Outcome.PLAYED in outcomes else last.outcome)

    def doubt(self, wanted: Sequence[MoveOrRequest], call: Call) -> Answer:
        """One short question, but not about an answer, nor about something that the game would refuse."""
        first, game = wanted[0], self._moves.game
        if isinstance(first, ask.Yes | ask.No | ask.Hush | ask.AskBack | ask.Impossible):
            return Answer([], Outcome.IGNORED)
        if isinstance(first, Move):
            try:
                if any(map(lacks_name, first.actions)) or self._check(first, call):  # question enough
                    return self.obey([first], call)
                if not (first.corrects or isinstance(first.actions[0], Join)):
                    apply(game, first.actions[0])
            except Refusal as refusal:
                if refusal.reason not in (Reason.OUT_OF_TURN, *_INCOMPLETE):
                    return Answer([], Outcome.IGNORED)
            if isinstance(first.main, Roll):  # a doubtful total must never cost a drink
                if call.rival:
                    question = which_roll(first.main.dice, call.rival)
                    return self._ask(WhichRoll((first,), call.words, call.at, question))
                first = first.with_main(replace(first.main, total=None))
        actions = first.actions if isinstance(first, Move) else ()
        question = did_you_mean(actions, call.words, game, self._moves.preferences)
        return self._ask(Doubt((first, *wanted[1:]), call.words, call.at, question))

    def ask_about_water(self, players: tuple[Player, ...], call: Call) -> Answer:
        """A name alone is no answer about the speaker while the game is waiting for one too."""
        water = Move(tuple(SetWater(player, True) for player in players))
        if players != (SOMEONE,):
            return self._ask(IsOnWater((water,), call.words, call.at, is_on_water(players), players))
        if self._moves.game.question:
            return Answer([WHO_NEEDS_WATER, "Say the name, and: is on water."], Outcome.ASKED)
        return self._ask(WhoIsIt((water,), call.words, call.at, WHO_NEEDS_WATER))

    def wait_for(self, pending: Pending | None) -> None:
        """The journal notes a call that waits on a question, in case of a crash."""
        self.pending = pending
        questioned = pending.heard if pending and pending.question and pending.move else ""
        if questioned != self._moves.history.questioned:
            self._moves.journal.record(Questioned(questioned))

    def _check(self, move: Move, call: Call, confirmed: bool = False) -> str | None:
        """The question to ask first, if the move needs a yes. One to something else never lifts care."""
        moves = self._moves
        question = None if confirmed else moves.read_back(move)
        return question or check_lift(move, call, moves.game, moves.preferences)

    def _play(self, move: Move, call: Call, confirmed: bool) -> Answer:
        if any(map(lacks_name, move.actions)):
            return self._ask(WhoIsIt((move,), call.words, call.at, "Who?"))
        try:
            if question := self._check(move, call, confirmed):
                return self._ask(Confirmation((move._replace(agreed=True),), call.words, call.at, question))
            said, next_up, refused = self._moves.play(move, call.words)
        except BadName as error:
            return Answer([str(error)], Outcome.REFUSED)
        except Refusal as refusal:
            return self._refuse(refusal, move, call)
        if self.pending and not self.pending.outlasts(move):
            self.wait_for(None)
        if refused.actions:  # a roll still counts when what was said after it is refused
            why = self._play(refused, call, confirmed)
            return why._replace(said=said + why.said, outcome=Outcome.PLAYED)
        words = () if call.exact else doubtful_words(move.actions)
        if words and (question := drink_question(self._moves.game, self._moves.preferences)):
            return self._ask(IsItADrink((), call.words, call.at, question, words), *said, played=True)
        return Answer(said, prompt=next_up)

    def _refuse(self, refusal: Refusal, move: Move, call: Call) -> Answer:
        why = explain(refusal)
        if refusal.reason is Reason.OUT_OF_TURN:
            moved = move.with_main(SetTurn(str(refusal.about[0])), move.main)
            return self._ask(Confirmation((moved,), call.words, call.at, why))
        if refusal.reason in _INCOMPLETE and isinstance(half := move.main, RollNumber):
            return self._ask(HalfRoll((move,), call.words, call.at, why), sentence(number(half.number)))
        self.wait_for(Unplayed((move,), call.words, call.at))
        return Answer([why], Outcome.REFUSED, "" if refusal.reason in SELF_CONTAINED else self.prompt)

    def _ask(self, pending: Pending, *first: str, played: bool = False) -> Answer:
        self.wait_for(pending)
        return Answer([*first, pending.question], Outcome.PLAYED if played else Outcome.ASKED)

    def _grant(self, request: ask.Request, call: Call, confirmed: bool) -> Answer:
        try:
            if not confirmed and (question := self._question_first(request, spoken=call.source == VOICE)):
                return self._ask(Confirmation((request,), call.words, call.at, question))
            return self._carry_out(request, call, confirmed)
        except (Refusal, BadName) as error:
            why = explain(error) if isinstance(error, Refusal) else str(error)
            return Answer([why], Outcome.REFUSED, self.prompt * isinstance(request, ask.RepairRoll))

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

    def _carry_out(self, request: ask.Request, call: Call, confirmed: bool) -> Answer:
        moves = self._moves
        match request:
            case _ if isinstance(request, Enquiry):
                return Answer(reply_to(request, moves))
            case _ if type(request) in _ENDINGS:
                self.ending = request
                moves.end()
                is_news = not moves.game.is_over and (moves.game.rolls or request == ask.EndGame())
                return Answer(moves.commentary.ending(moves.history.states) if is_news else [])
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
                return Answer(moves.set_preference(setting, on))
            case ask.Impossible(like, refusal):
                self.wait_for(Unplayed(tuple(parts(like)), call.words, call.at))
                return Answer([explain(refusal)], Outcome.REFUSED)
            case ask.AskBack(question):
                return Answer([question], Outcome.ASKED)
            case ask.Doubles(by):
                half = Move((Roll((1, 1), by),), corrects=isinstance(call.command, ask.Correction))
                return self._ask(WhichDoubles((half,), call.words, call.at, "Double what?"))
            case ask.RestoreRules() if teaching := tuple(moves.at_table.restoring()):
                return self._play(Move(teaching, agreed=True), call._replace(exact=True), confirmed=True)
            case ask.RestoreRules():
                return Answer([NOTHING_TO_RESTORE], Outcome.REFUSED)
            case ask.AboutTable():
                return Answer([moves.at_table.grant(request)])
        return Answer([], prompt=self.prompt)

    def _undo(self, request: ask.Undo, call: Call) -> Answer:
        moves = self._moves
        if request.reroll and isinstance(self.pending, Unplayed) and self.pending.is_a_roll:
            return Answer([], prompt=self.prompt)  # a second player agrees, and the roll has gone already
        if request.reroll and not (request.or_news and ends_in_news(moves.history)):
            said, gone = reroll(moves, call.words)
            if gone:
                self.wait_for(Unplayed(gone, call.words, call.at))
            return Answer(said, prompt=moves.prompt if said else self.prompt)
        said = undo(moves, request.steps)
        return self._changed(said, Unplayed(last_undone(moves.history), call.words, call.at))

    def _changed(self, said: list[str], pending: Pending | None = None) -> Answer:
        """The game is another now, so whatever was waited for no longer is."""
        self.wait_for(pending)
        return Answer(said, prompt=self._moves.prompt)
