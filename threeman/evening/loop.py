"""The one loop of an evening. Its thread alone touches the game."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grammar.commands import ChangeTable, NewGame
from grammar.parsing.finding import prepare
from grammar.replies.closing import recap
from threeman.evening.inbox import Inbox, Posted, Stop, Trouble, Typed, Wake
from threeman.evening.lobby import LobbyConversation
from threeman.evening.phases import Lobby, Over, Phase, Playing, Resuming, Starting, reopen_game, start_game
from threeman.evening.screens import Screens
from threeman.referee.call import KEYBOARD, VOICE, Call, Outcome, Reply, Source
from threeman.referee.moves import Moves, NewcomerCheck
from threeman.referee.noticed import NearlyHeard, Thrown, Uncalled
from threeman.referee.referee import Referee
from threeman.referee.tap import Line
from threeman.setup.draft import Draft, Respell
from threeman.setup.new_game import again_at_once
from threeman.setup.saved_lobby import keep_lobby
from threeman.storage.journal import Journal
from threeman.storage.saving import Saving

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

    def _calls(self, posted: Iterator[Posted]) -> Iterator[Posted]:
        """With each typed line as a call. A tap that is sent again gets the reply that it had."""
        for at, message, answer in posted:
            if isinstance(message, Typed):
                message = Call(Line(), message.line, message.source)
            if isinstance(message, Call) and (reply := self._steps.earlier_reply(message)):
                answer.set_result(reply)
                continue
            is_untimed = isinstance(message, Call) and message.source != VOICE
            yield at, message.made_at(at) if is_untimed and isinstance(message, Call) else message, answer

    def _gather(self, phase: Lobby, parts: LobbyParts, posted: Iterator[Posted]) -> Starting | Over | None:
        seats = tuple(seat for seat in phase.setup.seats if not seat.away)
        draft = Draft(phase.setup._replace(seats=seats), parts.respell, self._saving.people)
        lobby = LobbyConversation(draft, self._steps)

        def tell(reply: Reply, source: Source) -> None:
            reply = self._saved(reply)
            if reply.heard and self._saving.to_disk:  # an untouched lobby is not worth resuming
                keep_lobby(draft.setup())
            parts.tell(reply, source, draft)
            self._screens.lobby(lobby, reply.said * (source == KEYBOARD and not reply.accepted))

        self._steps.note(lobby.position)
        tell(Reply(phase.heard, ["The lobby is open.", *lobby.news]), VOICE)
        for _, message, answer in self._calls(posted):
            reply = None
            if isinstance(message, Call):
                self._steps.answered(message, reply := lobby.hear(message))
                if _is_public(message, reply) and not lobby.started:
                    tell(reply, message.source)
            answer.set_result(reply)
            if reply and lobby.started:
                return Starting(draft.setup(), reply.heard)
        return self._last

    def _open(self, journal: Journal, opening: list[str], heard: str = "") -> Playing:
        moves = Moves(journal, self._check_newcomer, self._saving.people)
        referee = Referee(moves, self._inbox.clock(), self._steps)
        self._steps.note(referee.position)
        self._tell(Reply(heard, opening), referee)
        if self._saving.to_disk:
            keep_lobby(None)
        return Playing(referee)

    def _play(self, referee: Referee, posted: Iterator[Posted]) -> Lobby | Starting | Over:
        reply = None
        for at, message, answer in self._calls(posted):
            self._tell(referee.wait_until(at), referee)
            reply = None
            match message:
                case Call():
                    self._steps.answered(message, reply := referee.hear(message))
                    if _is_public(message, reply) and referee.ending not in (NewGame(), ChangeTable()):
                        self._tell(reply, referee, message.source)
                case Uncalled():
                    self._tell(referee.ask_for_roll(), referee)
                case Wake():
                    prepare()
            answer.set_result(reply)
            if referee.ending:
                break
        self._tell(referee.finish(), referee)
        self._screens.keep_result(referee)
        moves = referee.moves
        self._saving.note_result(moves.journal)
        self._last = Over(referee, recap(moves.history.states, moves.preferences))
        if referee.ending in (NewGame(), ChangeTable()):
            setup = again_at_once(moves.at_table.table)
            return (Starting if referee.ending == NewGame() else Lobby)(setup, reply.heard if reply else "")
        return self._last

    def _tell(self, reply: Reply | None, referee: Referee, source: Source = "") -> None:
        if reply is None:
            return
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


def _is_public(call: Call, reply: Reply) -> bool:
    """A tap that is turned away is answered to its own page alone. Every typed line has an answer."""
    return reply.outcome is not Outcome.IGNORED or (not call.tap and bool(reply.said or call.source != VOICE))
