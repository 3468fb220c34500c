"""The referee's side of the conversation. Microphone, recording, keyboard and phone all end up here."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.actions import Action, GiveDice, Join, OffTable, Pick, Roll, RollNumber, SetTurn, Tick
from engine.game import Game
from engine.play import apply
from engine.questions import BathroomClock, HandedDice
from engine.refusals import Reason, Refusal
from grammar import requests as ask
from grammar.announcing import dice_name, prompt
from grammar.answers import answer
from grammar.names import BadName
from grammar.parser import Moment, Parser, topics
from grammar.phrases import Topic
from grammar.refusing import SELF_CONTAINED, explain
from grammar.requests import Command
from grammar.words import printable, sentence
from threeman.call import Call
from threeman.scorer import Scorer

MAX_LINE = 1000
SAME_BREATH = 1.5  # seconds within which a call repeats or amends the one before
DOUBT_LAPSES = 10.0
CONFIRMATION_LAPSES = 30.0

_MANNERS = {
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
    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.proposal: Proposal | None = None
        self.ended = False
        self._parser = Parser(self.game.seats)
        self._now = 0.0
        self._waited = 0.0  # on the bathroom clock, and not yet in the game
        self._last_said = [self.prompt]
        self._last_call: Call | None = None  # if it was spoken, and changed the game
        self._correctable = scorer.journal.history.can_undo  # the last call is the last step

    @property
    def game(self) -> Game:
        return self.scorer.game

    @property
    def parser(self) -> Parser:
        """A new one only when the names change, as the recogniser is rebuilt for each."""
        if {(s.player, s.spoken) for s in self._parser.seats} != {
            (s.player, s.spoken) for s in self.game.seats
        }:
            self._parser = Parser(self.game.seats)
        return self._parser

    @property
    def moment(self) -> Moment:
        now = set(topics(self.game))
        if self.proposal:
            now.add(Topic.YES_OR_NO)
        if self._last_call and isinstance(self._last_call.command, Roll | GiveDice | Pick):
            now.add(Topic.AFTERTHOUGHT)
        earlier = self.scorer.journal.history.before_last_call() if self._correctable else self.game
        return Moment(frozenset(now), topics(earlier), self.scorer.manner.strict)

    @property
    def prompt(self) -> str:
        in_full = replace(self.scorer.manner, brief=False)
        return self.proposal.question if self.proposal else prompt(self.game, in_full)

    def read(self, line: str) -> Reply:
        """A typed line is never doubted, merged or held to strict listening."""
        if len(line) > MAX_LINE:
            return Reply(printable(line[:40]) + "...", [f"A line can have {MAX_LINE:,} characters at most."])
        line, self._last_call = printable(line), None
        moment = self.moment
        command = self.parser.parse(line, replace(moment, topics=moment.topics | {Topic.RULE}, strict=False))
        return Reply(line, self._obey(command, line)) if command else Reply(line, [], understood=False)

    def hear(self, call: Call) -> Reply | None:
        """None when the call turns out to need no answer."""
        last = self._last_call
        if last and call.start - last.end > SAME_BREATH:
            last = None
        command, heard, sure = call.command, call.words, call.sure
        if last and (amended := self._amendment(last.command, call)):
            command, heard = ask.Correction(amended), f"{last.words} {heard}"
        elif last and _same_call(last.command, command):
            self._last_call = last._replace(end=call.end)
            return None
        if isinstance(command, ask.AndAlso | ask.ThatMakes):
            return None
        if isinstance(command, Join):  # a newcomer's name comes from the whole language, so it is read back
            sure = False
        if (
            self.proposal
            and self.proposal.doubt
            and _same_call(_plain(self.proposal.command), _plain(command))
        ):
            command = ask.Yes()  # the call again
        elif not sure:
            return Reply(heard, self._doubt(command, heard)) if self._worth_asking(command) else None
        before = self.game
        done = _plain(self.proposal.command if self.proposal and command == ask.Yes() else command)
        said = self._obey(command, heard)
        played = self.game is not before and isinstance(done, Action)
        self._last_call = call._replace(command=done) if played else None
        return Reply(heard, said)

    def wait(self, seconds: float) -> Reply | None:
        """Time passes: a question may lapse, and the bathroom clock runs."""
        self._now += seconds
        if self.proposal and self._now > self.proposal.lapses:
            self.proposal = None
            return Reply("", [], unprompted=True)
        if not isinstance(clock := self.game.question, BathroomClock):
            self._waited = 0
        elif not self.game.paused:
            self._waited += seconds
            if clock.seconds % clock.interval + self._waited >= clock.interval:
                tick, self._waited = Tick(self._waited), 0
                return Reply("", self.scorer.play([tick], ""), unprompted=True)
        return None

    def _amendment(self, first: Command, call: Call) -> Action | None:
        match first, call.command, self.game.question:
            case Roll(dice, by, None), ask.ThatMakes(total) | Roll(total=int(total)), _:
                same_roll = isinstance(call.command, ask.ThatMakes) or _same_call(first, call.command)
                penalised = total != sum(dice) and self.game.rules.on("wrong-total")
                return Roll(dice, by, total) if call.sure and same_roll and penalised else None
            case GiveDice() | Pick(), ask.AndAlso(player), HandedDice((holder,)) if player != holder:
                return GiveDice((holder, player))
            case Pick(players), ask.AndAlso(player), _ if player not in players:
                return Pick((*players, player))
        return None

    def _worth_asking(self, command: Command) -> bool:
        """Not about an answer, nor about something that the game would refuse anyway."""
        try:
            if isinstance(command, Action) and not isinstance(command, Join):
                apply(self.game, command)
        except Refusal as refusal:
            return refusal.reason in (Reason.OUT_OF_TURN, Reason.WHICH_DICE)
        return not isinstance(command, ask.Yes | ask.No | ask.Hush)

    def _doubt(self, command: Command, heard: str) -> list[str]:
        if isinstance(command, Roll):
            # A doubtful total must never cost a drink.
            return self._propose(
                f"{dice_name(command.dice)}?", heard, replace(command, total=None), doubt=True
            )
        return self._propose(f"did you say: {heard}?", heard, command, doubt=True)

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
        try:
            self._last_said = self._carry_out(command, heard, proposal)
        except BadName as error:
            self._last_said = [str(error)]
        except Refusal as refusal:
            self._last_said = self._refuse(refusal, command, heard)
        return self._last_said

    def _carry_out(self, command: Command, heard: str, proposal: Proposal | None) -> list[str]:
        scorer = self.scorer
        match command, proposal:
            case ask.Yes(), Proposal(doubt=True):
                return self._obey(proposal.command, proposal.heard)
            case ask.Yes(), Proposal(command=ask.NewGame()):
                self._correctable = False
                return scorer.new_game()
            case ask.Yes(), Proposal(command=ask.EndGame()):
                self.ended = True
                return []
            case ask.Yes(), Proposal() if isinstance(
                roll := _plain(proposal.command), Roll | RollNumber | OffTable
            ):
                return self._play([SetTurn(roll.by or ""), roll], proposal.heard, self._corrects(proposal))
            case ask.Correction(Action() as action), _:
                return self._play([action], heard, self._corrects(proposal))
            case ask.Correction(request), _:
                return self._carry_out(request, heard, proposal)
            case Action() as action, _:
                self._correctable = False
                return self._play([action], heard)
            case ask.Undo(calls), None:
                self._correctable = False
                return scorer.undo(calls)
            case ask.Redo(calls), _:
                self._correctable |= bool(scorer.journal.history.undone)
                return scorer.redo(calls)
            case ask.NewGame(), _:
                return self._propose("Start a new game?", heard, command)
            case ask.EndGame(), _:
                return self._propose("End the game?", heard, command)
            case ask.SetManner(setting, on), _:
                scorer.set_manner(setting, on)
                return [_MANNERS[setting][on]]
            case ask.Enquiry() as enquiry, _:
                return answer(enquiry, self.game, scorer.manner)
        return [self.prompt]  # no, or undo with a question open: the question is withdrawn

    def _corrects(self, proposal: Proposal | None) -> bool:
        """A call that was only questioned, refused or undone left no step to replace."""
        return self._correctable and (not proposal or isinstance(proposal.command, ask.Correction))

    def _play(self, actions: list[Action], heard: str, corrects: bool = False) -> list[str]:
        said = self.scorer.play(actions, heard, corrects)
        self._correctable = True
        return said

    def _refuse(self, refusal: Refusal, command: Command, heard: str) -> list[str]:
        if refusal.reason is Reason.OUT_OF_TURN:
            return self._propose(explain(refusal), heard, command)
        return [explain(refusal), *([] if refusal.reason in SELF_CONTAINED else [self.prompt])]


def _plain(command: Command) -> Command:
    return command.command if isinstance(command, ask.Correction) else command


def _same_call(first: Command, second: Command) -> bool:
    """Whether two friends are calling one thing. Two holders of a die each may well both say "four"."""
    if isinstance(first, Roll) and isinstance(second, Roll):
        return sorted(first.dice) == sorted(second.dice)
    if isinstance(first, Roll) and isinstance(second, RollNumber):
        return sum(first.dice) == second.number
    return first == second and not isinstance(first, RollNumber)
