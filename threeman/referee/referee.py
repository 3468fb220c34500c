"""The referee's side of the conversation. Microphone, recording, keyboard and phone all end up here."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from engine.actions import Action, Join, OffTable, Roll, RollNumber, SetTurn, Tick
from engine.game import Game, Seat
from engine.play import apply
from engine.questions import BathroomClock
from engine.refusals import Reason, Refusal
from engine.values import ways_to_make
from grammar import commands as ask
from grammar.commands import Command
from grammar.names import BadName
from grammar.parsing.parser import Moment, Parser, topics
from grammar.parsing.phrases import Topic
from grammar.parsing.typed import read_line
from grammar.replies.answers import answer
from grammar.replies.events import dice_name, prompt
from grammar.replies.refusals import SELF_CONTAINED, explain
from grammar.words import printable, sentence
from threeman.referee.call import Call
from threeman.referee.follow_ups import FollowUps, same_call
from threeman.referee.moves import Moves

MAX_LINE = 1000
DOUBT_LAPSES = 10.0
CONFIRMATION_LAPSES = 30.0

_PREFERENCES = {
    "brief": ("Full announcements.", "Brief it is."),
    "sips": ("Drinks it is.", "Sips it is."),
    "strict": ("A bare pair counts again.", 'Strict: start each call with "rolled".'),
}


class Reply(NamedTuple):
    heard: str
    said: list[str]
    understood: bool = True
    unprompted: bool = False  # time did it


class Proposal(NamedTuple):
    """What will be done on a yes."""

    question: str
    command: Command
    heard: str
    lapses: float
    doubt: bool  # about the hearing, so a yes only gets as far as a clear call would have


class Referee:
    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self.proposal: Proposal | None = None
        self.ended = False
        self._parser = Parser(self.game.seats)
        self._now = 0.0
        self._waited = 0.0  # on the bathroom clock, and not yet in the game
        self._last_said = [self.prompt]
        self._follow_ups = FollowUps()
        self._dropped: Command | None = None  # the last call, if it was questioned or refused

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
        if self.proposal:
            now.add(Topic.YES_OR_NO)
        if self._follow_ups.may_go_on:
            now.add(Topic.AFTERTHOUGHT)
        earlier = self.moves.journal.history.before_last_call() if self._corrects else self.game
        return Moment(frozenset(now), topics(earlier), self.moves.preferences.strict)

    @property
    def prompt(self) -> str:
        in_full = replace(self.moves.preferences, brief=False)
        return self.proposal.question if self.proposal else prompt(self.game, in_full)

    def read(self, line: str) -> Reply:
        """A typed line is never doubted, merged or held to strict listening."""
        if len(line) > MAX_LINE:
            return Reply(printable(line[:40]) + "...", [f"A line can have {MAX_LINE:,} characters at most."])
        line, self._follow_ups.last = printable(line), None
        try:
            command = read_line(line, self.parser, self.moment)
        except Refusal as refusal:
            self._dropped = ask.No()
            return Reply(line, [explain(refusal)])
        return Reply(line, self._obey(command, line)) if command else Reply(line, [], understood=False)

    def hear(self, call: Call) -> Reply | None:
        """None when the call turns out to need no answer."""
        if not (merged := self._follow_ups.merge(call, self.game)):
            return None
        command, before = merged.command, self.game
        meant = _plain(command)
        if (doubted := self.proposal) and doubted.doubt:
            if same_call(_plain(doubted.command), meant):
                command, merged = ask.Yes(), merged._replace(sure=True)  # the call again
            meant = _plain(doubted.command) if command == ask.Yes() else meant
        if not merged.sure:
            return (
                Reply(merged.words, self._doubt(command, merged.words))
                if self._worth_asking(command)
                else None
            )
        said = self._obey(command, merged.words)
        played = self.game is not before and isinstance(meant, Action)
        self._follow_ups.last = merged._replace(command=meant) if played else None
        return Reply(merged.words, said)

    def wait(self, seconds: float) -> Reply | None:
        """Time passes: a question may lapse, and the bathroom clock runs."""
        self._now += seconds
        if self.proposal and self._now > self.proposal.lapses:
            self.proposal = self._dropped = None
            return Reply("", [], unprompted=True)
        if not isinstance(clock := self.game.question, BathroomClock):
            self._waited = 0
        elif not self.game.paused:
            self._waited += seconds
            if clock.seconds % clock.interval + self._waited >= clock.interval:
                tick, self._waited = Tick(self._waited), 0
                return Reply("", self.moves.play([tick], ""), unprompted=True)
        return None

    def _worth_asking(self, command: Command) -> bool:
        """Not about an answer, nor about something that the game would refuse anyway."""
        try:
            if isinstance(command, Action) and not isinstance(command, Join):
                apply(self.game, command)
        except Refusal as refusal:
            return refusal.reason in (Reason.OUT_OF_TURN, Reason.WHICH_DICE, Reason.OTHER_DIE)
        return not isinstance(command, ask.Yes | ask.No | ask.Hush)

    def _doubt(self, command: Command, heard: str) -> list[str]:
        question, self._dropped = f"did you say: {heard}?", command
        if isinstance(command, Roll):  # a doubtful total must never cost a drink
            question, command = f"{dice_name(command.dice)}?", replace(command, total=None)
        return self._propose(question, heard, command, doubt=True)

    def _propose(self, question: str, heard: str, command: Command, doubt: bool = False) -> list[str]:
        lapses = self._now + (DOUBT_LAPSES if doubt else CONFIRMATION_LAPSES)
        self.proposal = Proposal(sentence(question), command, heard, lapses, doubt)
        return [self.proposal.question]

    def _obey(self, command: Command, heard: str) -> list[str]:
        if isinstance(command, ask.Repeat):
            return [self.prompt] if self.proposal else self._last_said
        if isinstance(command, ask.Hush):
            return []
        proposal, self.proposal = self.proposal, None
        command = self._completing(command)
        try:
            self._last_said = self._carry_out(command, heard, proposal)
        except BadName as error:
            self._last_said = [str(error)]
        except Refusal as refusal:
            self._last_said = self._refuse(refusal, command, heard)
        return self._last_said

    def _completing(self, command: Command) -> Command:
        """The answer to "Which two dice?" keeps the first call's name, and goes on with its correction."""
        if (
            self._dropped
            and isinstance(half := _plain(self._dropped), RollNumber)
            and isinstance(command, Roll)
        ):
            command = replace(command, by=command.by or half.by)
            return ask.Correction(command) if isinstance(self._dropped, ask.Correction) else command
        return command

    def _carry_out(self, command: Command, heard: str, proposal: Proposal | None) -> list[str]:
        moves = self.moves
        match command:
            case ask.Yes() if proposal:
                return self._confirm(proposal)
            case ask.Correction(Action() as action):
                return self._play([action], heard, self._corrects)
            case ask.Correction(request):
                return self._carry_out(request, heard, proposal)
            case Action():
                return self._play([command], heard)
            case ask.Undo(calls) if not proposal:
                return moves.undo(calls)
            case ask.Redo(calls):
                self._dropped = None
                return moves.redo(calls)
            case ask.NewGame():
                return self._propose("Start a new game?", heard, command)
            case ask.EndGame():
                return self._propose("End the game?", heard, command)
            case ask.SetPreference(setting, on):
                moves.set_preference(setting, on)
                return [_PREFERENCES[setting][on]]
            case ask.Enquiry():
                return answer(command, self.game, moves.preferences)
        # No, or undo with a question open: the question is withdrawn, and its call is not to be completed.
        if self._dropped:
            self._dropped = None if isinstance(self._dropped, ask.Correction) else command
        return [self.prompt]

    def _confirm(self, proposal: Proposal) -> list[str]:
        match _plain(proposal.command):
            case _ if proposal.doubt:
                return self._obey(proposal.command, proposal.heard)
            case RollNumber(total, str(player)) if len(ways_to_make(total)) > 1:
                self._play([SetTurn(player)], proposal.heard, self._corrects)
                return self._obey(RollNumber(total), proposal.heard)
            case Roll(by=str(player)) | RollNumber(by=str(player)) | OffTable(by=str(player)) as call:
                return self._play([SetTurn(player), call], proposal.heard, self._corrects)
            case ask.NewGame():
                return self.moves.new_game()
        self.ended = True
        return []

    @property
    def _corrects(self) -> bool:
        """A call that was only questioned, refused or undone left no step to replace."""
        return self.moves.journal.history.correctable and isinstance(self._dropped, ask.Correction | None)

    def _play(self, actions: list[Action], heard: str, corrects: bool = False) -> list[str]:
        said, self._dropped = self.moves.play(actions, heard, corrects), None
        return said

    def _refuse(self, refusal: Refusal, command: Command, heard: str) -> list[str]:
        self._dropped = command
        if refusal.reason is Reason.OUT_OF_TURN:
            return self._propose(explain(refusal), heard, command)
        return [explain(refusal), *([] if refusal.reason in SELF_CONTAINED else [self.prompt])]


def _plain(command: Command) -> Command:
    return command.command if isinstance(command, ask.Correction) else command


def _names(seats: Iterable[Seat]) -> set[tuple[str, str]]:
    return {(seat.player, seat.spoken) for seat in seats}
