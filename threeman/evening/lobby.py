"""The conversation between games: in a lobby, and at an ending."""

import re

from engine import care
from engine.actions import Explain, Join, SetPaused
from engine.game import Seat
from engine.refusals import Refusal
from grammar import commands as ask
from grammar.commands import Command, Guess, Impossible, NewGame, SetPreference
from grammar.names import BadName, read_seats
from grammar.parsing.parser import Moment, Parser
from grammar.parsing.typed import read_line
from grammar.phrases.phrase import singles
from grammar.replies.care import care_in_force
from grammar.replies.finishing import stakes
from grammar.replies.history import look_back
from grammar.replies.refusals import explain
from grammar.words import listed, printable
from threeman.errors import UserError
from threeman.evening.phases import Gathering, Opening, Resuming, Starting
from threeman.referee.call import KEYBOARD, VOICE, Call, Line, Outcome, Reply
from threeman.referee.caring import lacks_name, named
from threeman.referee.referee import MAX_LINE
from threeman.referee.steps import Position, Steps
from threeman.referee.tables import NOTHING_TO_RESTORE, past_games, restoring
from threeman.setup.draft import Draft
from threeman.storage.journal import Journal
from threeman.views.buttons import Start

LONGEST_NAME = 2  # words: a longer one is likelier to be a command that was not understood
UNFINISHED = "The last game was not finished. To go on with it, say: resume the game."
WHAT_NEXT = "Say: new game, change the table, or history."
_START = re.compile(r"(start|play|let.?s play)(( the)? game)?[.!]?", re.IGNORECASE)


class Lobby:
    """Speech that it refuses gets silence, unless it is about drink."""

    NOT_NOW = "The game hasn't started."

    def __init__(self, draft: Draft, steps: Steps | None = None) -> None:
        self.draft, self.steps = draft, steps or Steps()
        self.ending: Opening | ask.EndGame | None = None  # what the table has asked for next
        self.unfinished = draft.home.games.crashed()  # a game that could go on
        self.answer = ""  # to the last call, if it was a question

    @property
    def opening(self) -> list[str]:
        return ["The lobby is open.", *[UNFINISHED] * bool(self.unfinished), *self.news]

    @property
    def news(self) -> list[str]:
        game = self.draft.game
        seated = [f"At the table: {listed(game.players)}."] * bool(game.seats)
        preferences = self.draft.preferences
        return [
            *([f"Table {name}."] if (name := self.draft.name) else []),
            *seated,
            *stakes(game, preferences),
            *care_in_force(game, preferences),
            *self.set_aside,
            self.prompt,
        ]

    @property
    def set_aside(self) -> list[str]:
        """House rules belong to the set that they were added to."""
        draft = self.draft
        others = (name for name, rules in draft.sets.items() if rules.rulebook.house.lessons)
        return [
            f"Your own rules stay with {name}: choose it to get them back."
            for name in others
            if name != draft.game.rules.name
        ]

    @property
    def prompt(self) -> str:
        return self.draft.lacks or "Ready to start."

    @property
    def position(self) -> Position:
        return Position(self, self.draft.game, self.draft.preferences)

    def hear(self, call: Call) -> Reply:
        if isinstance(new := self.steps.judge(call), Reply):
            return new
        reply = self.read(call.words) if isinstance(call.command, Line) else self._hear(call)
        if reply.outcome is not Outcome.IGNORED:
            self.steps.note(self.position, call if reply.accepted else None)
        return reply

    def _hear(self, call: Call) -> Reply:
        """The room is full of talk before a game, so speech is never questioned or corrected."""
        if call.source == VOICE and call.sure and self._ends_points(call.command):
            return Reply(
                call.words, ["Tap or type that, as we would no longer play for points."], Outcome.ASKED
            )
        is_tap = call.source not in (VOICE, KEYBOARD)
        reply = self._care(call) or (self._obey([call.command], call.words, is_tap) if call.sure else None)
        if reply and (reply.accepted or call.source != VOICE):
            return reply
        return Reply(call.words, [], Outcome.IGNORED)

    def read(self, line: str) -> Reply:
        """A line that is no command is the names of players."""
        line = printable(line[:MAX_LINE])
        if _START.fullmatch(line):
            return self._obey([Start()], line)
        seats = self.draft.game.seats
        if seats:
            command = read_line(line, Parser([*self.draft.regulars, *seats]), Moment(game=self.draft.game))
        elif not isinstance(command := Parser([Seat("Sam")]).parse(line, Moment()), ask.AboutTable):
            command = None  # it is only the parser that needs a name
        if command and (reply := self._care(Call(command, line, KEYBOARD))):
            return reply
        if isinstance(command, Guess):  # of a newcomer, which is just what a lobby is for
            command = command.command
        if command and not isinstance(command, Impossible):
            return self._obey([command], line)
        return self._names(line, command)

    def _names(self, line: str, command: Command | None) -> Reply:
        try:
            newcomers = read_seats(line)
        except BadName as error:
            return Reply(line, [str(error)], Outcome.REFUSED)
        if any(len(seat.player.split()) > LONGEST_NAME for seat in newcomers):
            why = explain(command.refusal) if isinstance(command, Impossible) else "Type names, with commas."
            return Reply(line, [why], Outcome.REFUSED)
        return self._obey([Join(f"{seat.player}={seat.spoken}") for seat in newcomers], line)

    def _ends_points(self, command: Command) -> bool:
        """A misheard word must never bring drink into a game for points."""
        return self.draft.preferences.points and SetPreference("points", False) in singles(command)

    def _care(self, call: Call) -> Reply | None:
        """With no questions to settle a doubt, care is given, and is not lifted."""
        game, meant = (
            self.draft.game,
            call.command.command if isinstance(call.command, Guess) else call.command,
        )
        asked = [command for command in singles(meant) if isinstance(command, care.Change)]
        changes: list[Command] = [each for one in asked for each in named(one, call.speaker, game)]
        plain = call.sure and call.source != VOICE and meant is call.command
        if any(map(lacks_name, changes)):
            why = "Who? Say it again, with the name."
        elif not plain and any(care.loosens(change, game) for change in changes):
            why = "That can be lifted with a tap, or once the game has started."
        else:
            return self._obey(changes, call.words) if len(asked) == len(singles(meant)) else None
        return Reply(call.words, [why], Outcome.ASKED if call.source == VOICE else Outcome.REFUSED)

    def _about_table(self, request: ask.AboutTable) -> list[str]:
        draft = self.draft
        match request:
            case ask.LookBack(about):
                self.answer = look_back(about, past_games(draft.home, draft.setup()))
                return [self.answer]
            case ask.ChooseTable(name):
                draft.choose(name)
            case ask.SaveTable(name):
                draft.save_as(name)
            case ask.RestoreRules():
                if not (teaching := restoring(draft.home, draft.setup())):
                    raise UserError(NOTHING_TO_RESTORE)
                draft.obey(ask.Several(tuple(teaching)))
            case _:
                raise UserError("That needs a yes, so ask once the game has started.")
        draft.keep()
        return self.news

    def _obey(self, commands: list[Command], heard: str, is_tap: bool = False) -> Reply:
        self.answer = ""
        try:
            return Reply(heard, self._carry_out(commands, is_tap))
        except Refusal as refusal:
            return Reply(heard, [explain(refusal)], Outcome.REFUSED)
        except (BadName, UserError) as error:
            return Reply(heard, [str(error)], Outcome.REFUSED)

    def _carry_out(self, commands: list[Command], is_tap: bool) -> list[str]:
        draft = self.draft
        match commands:
            case [Start() | NewGame()]:
                if draft.lacks:
                    raise UserError(draft.lacks)
                self.ending = Starting(draft.setup())
            case [SetPaused(False)] if self.unfinished:
                self.ending = Resuming(Journal.resume(draft.home, self.unfinished))
            case [ask.AboutTable() as request]:
                return self._about_table(request)
            case _:
                if not all(map(draft.obey, commands)):
                    raise UserError(self.NOT_NOW)
                draft.keep()
                asks_to_be_taught = commands == [Explain(True)] and not is_tap  # and so is ready
                if asks_to_be_taught and not draft.lacks:
                    self.ending = Starting(draft.setup())
        return self.news


class Ending(Lobby):
    """The score is on show, and the same players are seated for another game."""

    NOT_NOW = f"The game is over. {WHAT_NEXT}"

    def __init__(self, draft: Draft, steps: Steps, closing: list[str], game: str) -> None:
        super().__init__(draft, steps)
        self.closing, self.unfinished = [*closing, WHAT_NEXT], game

    @property
    def opening(self) -> list[str]:
        return [WHAT_NEXT]

    @property
    def prompt(self) -> str:
        return WHAT_NEXT

    def _names(self, line: str, command: Command | None) -> Reply:
        return Reply(line, [self.NOT_NOW], Outcome.REFUSED)

    def _carry_out(self, commands: list[Command], is_tap: bool) -> list[str]:
        match commands:
            case [ask.EndGame() as end]:
                self.ending = end
            case [ask.ChangeTable()]:
                self.ending = Gathering(self.draft.setup())
            case [NewGame()] if self.draft.lacks:
                self.ending = Gathering(self.draft.setup())
            case [ask.Score() | ask.Repeat()]:
                return self.closing
            case _:
                return super()._carry_out(commands, is_tap)
        return []
