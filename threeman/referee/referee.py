"""The referee's side of the conversation. Microphone, recording, keyboard and phone all end up here."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.actions import Join, Roll, RollNumber, SetTurn, Tick
from engine.game import Game, Seat
from engine.play import apply
from engine.questions import BathroomClock
from engine.refusals import Reason, Refusal
from grammar import commands as ask
from grammar.names import BadName
from grammar.parsing.parser import Moment, Parser, topics
from grammar.parsing.phrases import Topic
from grammar.parsing.typed import read_line
from grammar.replies.answers import answer
from grammar.replies.checks import did_you_mean, last_roll
from grammar.replies.events import prompt
from grammar.replies.refusals import SELF_CONTAINED, explain
from grammar.words import number, printable, sentence
from threeman.referee.call import KEYBOARD, Call, Source
from threeman.referee.corrections import same_kind, this_roll
from threeman.referee.follow_ups import FollowUps, same_call
from threeman.referee.move import Move, parts
from threeman.referee.moves import Moves
from threeman.referee.pending import Confirmation, Doubt, HalfRoll, Pending, Unplayed, WhichDoubles, YesOrNo
from threeman.storage.history import Questioned

MAX_LINE = 1000
ASLEEP = 3.0  # seconds: a longer gap between two looks at the clock was the computer sleeping
REMEMBERED = 20  # actions whose questions a short correction may still answer

_PREFERENCES = {
    "brief": ("Full announcements.", "Brief it is."),
    "sips": ("Drinks it is.", "Sips it is."),
    "strict": ("A bare pair counts again.", 'Strict: start each call with "rolled".'),
}
_ENDINGS = {ask.NewGame(): "Start a new game?", ask.EndGame(): "End the game?"}
_INCOMPLETE = (Reason.WHICH_DICE, Reason.OTHER_DIE)

Part = Move | ask.Request


class Reply(NamedTuple):
    heard: str
    said: list[str]
    understood: bool = True
    unprompted: bool = False  # time did it
    repeat: bool = False  # the call had been counted already


class Referee:
    def __init__(self, moves: Moves, now: float = 0) -> None:
        self.moves = moves
        self.pending: Pending | None = None
        self.ending: ask.Request | None = None  # a new game or the end, once the table has said yes
        self._parser = Parser(self.game.seats)
        self.now = now
        self._waited = 0.0  # on the bathroom clock, and not yet in the game
        self._last_said = [self.prompt]
        self._follow_ups = FollowUps()

    @property
    def game(self) -> Game:
        return self.moves.game

    @property
    def parser(self) -> Parser:
        """A new one only when the names change, as the recogniser is rebuilt for each."""
        if _names(self._parser.seats) != _names(self.game.seats):
            self._parser = Parser(self.game.seats)
        return self._parser

    @property
    def moment(self) -> Moment:
        now = set(topics(self.game))
        if self.pending and self.pending.topic:
            now.add(self.pending.topic)
        if self._follow_ups.may_go_on:
            now.add(Topic.AFTERTHOUGHT)
        earlier = now.union(
            *(topics(past.before) for past in islice(this_roll(self.moves.history), REMEMBERED))
        )
        return Moment(frozenset(now), frozenset(earlier), self.moves.preferences.strict, self.game)

    @property
    def awaits_yes(self) -> bool:
        return isinstance(self.pending, YesOrNo)

    @property
    def prompt(self) -> str:
        """Who is to do what, in full."""
        return (self.pending and self.pending.question) or prompt(
            self.game, replace(self.moves.preferences, brief=False)
        )

    def read(self, line: str, source: Source = KEYBOARD) -> Reply:
        """A typed line is never doubted or held to strict listening."""
        if len(line) > MAX_LINE:
            return Reply(printable(line[:40]) + "...", [f"A line can have {MAX_LINE:,} characters at most."])
        line, now = printable(line), self.now
        try:
            command = read_line(line, self.parser, self.moment)
        except Refusal as refusal:
            command = ask.Impossible(Roll((6, 6)), refusal)
        reply = command and self.hear(Call(command, line, source, now, now, now))
        return reply or Reply(line, [], understood=False)

    def hear(self, call: Call) -> Reply | None:
        """None when the call turns out to need no answer."""
        call = self._follow_ups.amended(call, self.game)
        if isinstance(call.command, ask.AndAlso | ask.ThatMakes):
            return None
        if first := self._follow_ups.repeated(call):
            if call.source == first.source:
                return None
            return Reply(call.words, ["Counted already.", *self._last_said], repeat=True)
        if isinstance(call.command, ask.Guess):
            call = call._replace(command=call.command.command, sure=False)
        wanted = [
            self.pending.continued(p) if self.pending and isinstance(p, Move) else p
            for p in parts(call.command)
        ]
        if isinstance(self.pending, Doubt) and _alike(self.pending.parts[0], wanted[0]):
            call, wanted = call._replace(sure=True), [ask.Yes()]  # the call again
        if not call.sure:
            return self._doubt(wanted, call)
        return Reply(call.words, self._obey(wanted, call))

    def wait_until(self, now: float) -> Reply | None:
        """Time passes: a question may lapse, and the bathroom clock runs."""
        seconds, self.now = max(now - self.now, 0), max(now, self.now)
        if (pending := self.pending) and now > pending.since + pending.LASTS:
            self._await(None)
            return Reply("", [], unprompted=True)
        if not isinstance(clock := self.game.question, BathroomClock):
            self._waited = 0
        elif not self.game.paused and seconds < ASLEEP:
            self._waited += seconds
            if clock.seconds % clock.interval + self._waited >= clock.interval:
                turn, tick, self._waited = self.game.turn, Tick(self._waited), 0
                said = self.moves.play(Move((tick,)), "")
                return Reply("", said + self._next() * (self.game.turn != turn), unprompted=True)
        return None

    def _doubt(self, wanted: list[Part], call: Call) -> Reply | None:
        """One short question, but not about an answer, nor about something that the game would refuse."""
        first, game = wanted[0], self.game
        if isinstance(first, ask.Yes | ask.No | ask.Hush | ask.Impossible):
            return None
        if isinstance(first, Move):
            try:
                if question := self.moves.read_back(first):  # which is question enough
                    return Reply(
                        call.words, self._await(Confirmation((first,), call.words, self.now, question))
                    )
                if not (first.corrects or isinstance(first.actions[0], Join)):
                    apply(game, first.actions[0])
            except Refusal as refusal:
                if refusal.reason not in (Reason.OUT_OF_TURN, *_INCOMPLETE):
                    return None
            if isinstance(first.main, Roll):  # a doubtful total must never cost a drink
                first = first.with_main(replace(first.main, total=None))
        question = did_you_mean(
            first.actions if isinstance(first, Move) else (), call.words, game, self.moves.preferences
        )
        return Reply(call.words, self._await(Doubt((first, *wanted[1:]), call.words, self.now, question)))

    def _obey(self, wanted: Sequence[Part], call: Call, confirmed: bool = False) -> list[str]:
        match wanted, self.pending:
            case [ask.Repeat()], pending:
                return [pending.question] if pending and pending.question else self._last_said
            case [ask.Hush()], _:
                return []
            case [ask.Yes(), *more], YesOrNo() as asked:
                self._await(None)
                return self._obey(
                    [*asked.parts, *more], call._replace(words=asked.heard), isinstance(asked, Confirmation)
                )
            case [ask.Undo(1) | ask.No()], YesOrNo() | HalfRoll():
                return self._await(None) + self._next()
        if self.awaits_yes:
            self._await(None)
        said: list[str] = []
        for part in wanted:
            if said[-1:] == self._next():
                said.pop()
            said += (
                self._play(part, call, confirmed)
                if isinstance(part, Move)
                else self._grant(part, call, confirmed)
            )
            if self.awaits_yes:
                break
        self._last_said = said
        return said

    def _grant(self, request: ask.Request, call: Call, confirmed: bool) -> list[str]:
        moves, heard = self.moves, call.words
        match request:
            case ask.Undo(calls) | ask.Redo(calls):
                return self._go_back_or_on(calls, isinstance(request, ask.Undo))
            case ask.NewGame() | ask.EndGame() if confirmed:
                self.ending = request
                return []
            case ask.NewGame() | ask.EndGame():
                return self._await(Confirmation((request,), heard, self.now, _ENDINGS[request]))
            case ask.Impossible(like, refusal):
                self._await(Unplayed(tuple(parts(like)), heard, self.now))
                return [explain(refusal)]
            case ask.Doubles():
                half = Move((Roll((1, 1)),), isinstance(call.command, ask.Correction))
                return self._await(WhichDoubles((half,), heard, self.now, "Double what?"))
            case ask.SetPreference(setting, on):
                moves.set_preference(setting, on)
                return [_PREFERENCES[setting][on]]
            case ask.LastCall():
                *_, before = [self.game, *(past.before for past in this_roll(moves.history))]
                return last_roll(before, self.game, moves.preferences) + self._next()
            case ask.Enquiry():
                try:
                    return answer(request, self.game, moves.preferences)
                except Refusal as refusal:
                    return [explain(refusal)]
        return [self.prompt]

    def _go_back_or_on(self, calls: int, back: bool) -> list[str]:
        history = self.moves.history
        self._follow_ups.last = None
        said = self.moves.undo(calls) if back else self.moves.redo(calls)
        gone = history.undone[-1][0] if back and history.undone else None
        unplayed = (
            gone and gone.actions and Unplayed((Move(gone.actions, bool(gone.replaces)),), "", self.now)
        )
        return said + self._await(unplayed or None) + self._next()

    def _play(self, move: Move, call: Call, confirmed: bool) -> list[str]:
        if (
            len(move.actions) > 1
            and not move.corrects
            and 0 < (count := self.moves.allowed(move)) < len(move.actions)
        ):
            # A roll still counts when what was said after it is refused.
            first, rest = Move(move.actions[:count]), Move(move.actions[count:])
            return self._play(first, call, confirmed)[:-1] + self._play(rest, call, confirmed)
        try:
            if not confirmed and (question := self.moves.read_back(move)):
                return self._await(Confirmation((move,), call.words, self.now, question))
            said = self.moves.play(move, call.words)
        except BadName as error:
            return [str(error)]
        except Refusal as refusal:
            return self._refuse(refusal, move, call.words)
        self._follow_ups.last = call._replace(command=move.main)
        waiting = self.pending and self.pending.move
        if (
            not waiting
            or same_kind(move.main, waiting.main)
            or (isinstance(self.pending, HalfRoll) and not waiting.corrects)
        ):
            self._await(None)
        return said + self._next()

    def _refuse(self, refusal: Refusal, move: Move, heard: str) -> list[str]:
        why = explain(refusal)
        if refusal.reason is Reason.OUT_OF_TURN:
            moved = move.with_main(SetTurn(str(refusal.about[0])), move.main)
            return self._await(Confirmation((moved,), heard, self.now, why))
        if refusal.reason in _INCOMPLETE and isinstance(half := move.main, RollNumber):
            return [sentence(number(half.number)), *self._await(HalfRoll((move,), heard, self.now, why))]
        self._await(Unplayed((move,), heard, self.now))
        return [why] if refusal.reason in SELF_CONTAINED else [why, self.prompt]

    def _await(self, pending: Pending | None) -> list[str]:
        """Gives the question to ask. The journal notes a call that waits on one, in case of a crash."""
        self.pending = pending
        questioned = pending.heard if pending and pending.question and pending.move else ""
        if questioned != self.moves.history.questioned:
            self.moves.journal.record(Questioned(questioned))
        return [pending.question] if pending and pending.question else []

    def _next(self) -> list[str]:
        return [prompt(self.game, self.moves.preferences)]


def _alike(doubted: Part, said: Part) -> bool:
    if isinstance(doubted, Move) and isinstance(said, Move):
        return same_call(doubted.main, said.main)
    return doubted == said


def _names(seats: Iterable[Seat]) -> set[tuple[str, str]]:
    return {(seat.player, seat.spoken) for seat in seats}
