"""The one loop of an evening. Its thread alone touches the game."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grammar.commands import ChangeTable, Command, NewGame
from grammar.names import BadName
from grammar.parsing.finding import prepare
from grammar.replies.closing import recap
from grammar.words import printable
from threeman.evening.inbox import Inbox, Message, Posted, Stop, Trouble, Typed, Wake
from threeman.evening.lobby import LobbyConversation
from threeman.evening.phases import Lobby, Over, Phase, Playing, Resuming, Starting, reopen_game, start_game
from threeman.evening.playing import GameConversation
from threeman.evening.screens import Screens
from threeman.evening.steps import Cause, TurnedAway
from threeman.referee.call import KEYBOARD, VOICE, Call, Source
from threeman.referee.moves import Moves, NewcomerCheck
from threeman.referee.noticed import NearlyHeard, Thrown, Uncalled
from threeman.referee.referee import MAX_LINE, Referee, Reply
from threeman.referee.tap import Tap
from threeman.setup.draft import Draft, Respell
from threeman.setup.new_game import again_at_once
from threeman.setup.saved_lobby import keep_lobby
from threeman.storage.journal import Journal
from threeman.storage.saving import Saving
from threeman.views.buttons import Start

Audience = Callable[[Reply, Referee], None]


class LobbyParts(NamedTuple):
    """Without them, "change the table" is only a new game."""

    tell: Callable[[Reply, Source, Draft], None]
    respell: Respell


class Evening:
    def __init__(
        self,
        inbox: Inbox,
        saving: Saving,
        audience: Sequence[Audience] = (),
        screens: Screens | None = None,
        on_trouble: Callable[[Trouble], None] = lambda _: None,
        check_newcomer: NewcomerCheck | None = None,
        lobby: LobbyParts | None = None,
    ) -> None:
        self._inbox, self._saving, self._audience = inbox, saving, audience
        self._screens = screens or Screens()
        self._on_trouble, self._check_newcomer, self._lobby = on_trouble, check_newcomer, lobby
        self._steps = self._screens.steps
        self._last: Over | None = None
        self._opened_by = Cause()  # the call that ended the phase before this one

    def run(self, first: Phase) -> Over | None:
        """Until the table, the input or a signal ends it. None if no game was ever started."""
        posted = self._posted()
        phase: Phase | None = first
        people = self._saving.people
        while phase and not isinstance(phase, Over):
            match phase:
                case Lobby() if self._lobby:
                    phase = self._gather(phase, self._lobby, posted)
                case Lobby(setup, heard) | Starting(setup, heard):
                    journal = self._saving.begin(setup.header())
                    phase = self._open(journal, start_game(journal, setup, people), heard)
                case Resuming(journal, preferences, lost):
                    opening = reopen_game(journal, preferences, lost, people)
                    phase = self._open(self._saving.add(journal), opening)
                case Playing(referee):
                    phase = self._play(referee, posted)
        self._inbox.close()
        self._screens.over()
        return phase

    def _posted(self) -> Iterator[Posted]:
        """What every phase treats alike is seen to here."""
        for posted in self._inbox:
            at, message, _ = posted
            match message:
                case Stop(error):
                    if error:
                        raise error
                    return
                case Trouble(part, line):
                    self._screens.troubles[part] = line
                    self._on_trouble(message)
                    self._screens.refresh(at)
                case Thrown():
                    self._screens.tumble(at)
                case NearlyHeard(words):
                    self._screens.nearly_heard(words, at)
                case Wake():
                    self._screens.refresh(at)
            yield posted

    def _in_time(self, posted: Iterator[Posted], game: GameConversation | None = None) -> Iterator[Posted]:
        """With each tap as a call. One that must not be played is answered here, to its own page alone."""
        for at, message, answer in posted:
            if isinstance(message, Tap):
                try:
                    message = self._steps.admit(game.parsed(message) if game else message, at)
                except (TurnedAway, BadName) as why:
                    replace_at = why.replace_at if isinstance(why, TurnedAway) else None
                    answer.set_result(Reply(message.words, [str(why)], False, replace_at=replace_at))
                    continue
            yield at, message, answer

    def _gather(self, phase: Lobby, parts: LobbyParts, posted: Iterator[Posted]) -> Starting | Over | None:
        seats = tuple(seat for seat in phase.setup.seats if not seat.away)
        draft = Draft(phase.setup._replace(seats=seats), parts.respell, self._saving.people)
        lobby = LobbyConversation(draft)

        def tell(reply: Reply, source: Source, cause: Cause) -> None:
            reply = self._saved(reply)
            if reply.heard and self._saving.to_disk:  # an untouched lobby is not worth resuming
                keep_lobby(draft.setup())
            self._steps.note(lobby.position, cause)
            parts.tell(reply, source, draft)
            self._screens.lobby(lobby, reply.said * (source == KEYBOARD and not reply.understood))

        tell(Reply(phase.heard, ["The lobby is open.", *lobby.news]), VOICE, self._opened_by)
        for _, message, answer in self._in_time(posted):
            reply = None
            if isinstance(message, Call | Typed):
                reply = lobby.hear(message) if isinstance(message, Call) else lobby.read(message.line)
                if reply and not lobby.started:
                    tell(reply, message.source, _cause(message))
            answer.set_result(reply)
            if reply and lobby.started:
                self._opened_by = _cause(message)
                return Starting(draft.setup(), reply.heard)
        return self._last

    def _open(self, journal: Journal, opening: list[str], heard: str = "") -> Playing:
        referee = Referee(Moves(journal, self._check_newcomer, self._saving.people), self._inbox.clock())
        self._tell(Reply(heard, opening), GameConversation(referee), self._opened_by)
        if self._saving.to_disk:
            keep_lobby(None)
        return Playing(referee)

    def _play(self, referee: Referee, posted: Iterator[Posted]) -> Lobby | Starting | Over:
        reply, game = None, GameConversation(referee)
        for _, message, answer in self._in_time(self._timed(posted, game), game):
            earlier = referee.moves.latest
            reply = _handle(message, game)
            played = referee.moves.latest
            cause = _cause(message, played.actions if played and played is not earlier else ())
            if referee.ending not in (NewGame(), ChangeTable()):  # whose answer is what they open with
                self._tell(reply, game, cause, cause.source)
            answer.set_result(reply)
            if referee.ending:
                self._opened_by = cause
                break
        self._tell(game.hand_out(), game, Cause())
        self._screens.keep_result(referee)
        moves = referee.moves
        self._saving.note_result(moves.journal)
        self._last = Over(referee, recap(moves.history.states, moves.preferences))
        if referee.ending in (NewGame(), ChangeTable()):
            setup = again_at_once(moves.at_table.table)
            return (Starting if referee.ending == NewGame() else Lobby)(setup, reply.heard if reply else "")
        return self._last

    def _timed(self, posted: Iterator[Posted], game: GameConversation) -> Iterator[Posted]:
        """The game's clock catches up before each message."""
        for each in posted:
            self._tell(game.wait_until(each[0]), game, Cause())
            yield each

    def _tell(self, reply: Reply | None, game: GameConversation, cause: Cause, source: Source = "") -> None:
        if reply is None:
            return
        referee = game.referee
        self._steps.note(game.position, cause)
        reply = self._saved(reply)
        for listener in self._audience:
            listener(reply, referee)
        self._screens.game(referee, reply, source)

    def _saved(self, reply: Reply) -> Reply:
        """Saves before anything is announced, and adds any news of the disk."""
        troubles = self._screens.troubles
        if (disk := self._saving.sync()) == troubles.get("disk", ""):
            return reply
        troubles["disk"] = disk
        return reply._replace(said=[*reply.said, disk or "The game is saved again."])


def _cause(message: Message, played: Sequence[Command] = ()) -> Cause:
    match message:
        case Call(command, words, source):
            return Cause(source, words, message.speaker, (command, *played), message.at)
        case Typed(line, source):
            return Cause(source, printable(line[:MAX_LINE]), None, tuple(played))
    return Cause()


def _handle(message: Message, game: GameConversation) -> Reply | None:
    match message:
        case Call(command) if command != Start():
            return game.hear(message)
        case Typed(line, source):
            return game.read(line, source)
        case Uncalled():
            return game.referee.ask_for_roll()
        case Wake():
            prepare()
    return None
