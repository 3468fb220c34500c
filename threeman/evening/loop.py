"""The one loop of an evening: lobby, game, ending, and round again. Its thread alone touches the game."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from grammar.commands import ChangeTable, EndGame
from grammar.parsing.finding import prepare
from threeman.evening.inbox import Inbox, Message, Stop, Trouble, Typed, Wake
from threeman.evening.lobby import Ending, Lobby
from threeman.evening.phases import Gathering, Opening, Over, Resuming, Starting, reopen_game, start_game
from threeman.evening.screens import Screens
from threeman.referee.call import KEYBOARD, VOICE, Call, Line, Outcome, Reply, Source
from threeman.referee.moves import Moves
from threeman.referee.noticed import NearlyHeard, Thrown, Uncalled
from threeman.referee.referee import Referee
from threeman.setup.draft import Draft
from threeman.setup.new_game import again_at_once
from threeman.storage.home import Home

ENDING_SECONDS = 600  # with no call for so long, an ending closes the evening
_NO_REPLY = Reply("", [])

OnReply = Callable[[Reply, Referee], None]
OnLobbyReply = Callable[[Reply, Source, Draft], None]
Phase = Referee | Lobby


class Evening:
    """With no `lobby` to tell, "change the table" is only a new game, and there is no ending."""

    def __init__(
        self,
        inbox: Inbox,
        home: Home,
        on_reply: Sequence[OnReply] = (),
        screens: Screens | None = None,
        on_trouble: Callable[[Trouble], None] = lambda _: None,
        lobby: OnLobbyReply | None = None,
    ) -> None:
        self._inbox, self._home, self._on_reply, self._lobby = inbox, home, on_reply, lobby
        self._screens, self._on_trouble = screens or Screens(), on_trouble
        self._steps = self._screens.steps
        self._last: Over | None = None
        self._called_at = 0.0

    def run(self, first: Opening) -> Over | None:
        """Until the table, the input or a signal ends it. None if no game was ever started."""
        self._screens.recall_last_game(but=first.journal.id if isinstance(first, Resuming) else "")
        phase = self._open(first)
        for at, message, answer in self._inbox:
            if isinstance(message, Stop):
                if message.error:
                    raise message.error
                break
            reply = self._handle(phase, message, at)
            following = self._following(phase, reply or _NO_REPLY, at)
            answer.set_result(reply)
            if not following:
                break
            phase = following
        if isinstance(phase, Referee) and not phase.ending:
            self._close(phase)
        self._inbox.close()
        self._screens.over()
        return self._last

    def _handle(self, phase: Phase, message: Message, at: float) -> Reply | None:
        if isinstance(phase, Referee):
            self._tell(phase, phase.wait_until(at))
        match message:
            case Typed(line, source):
                return self._hear(phase, Call(Line(), line, source).made_at(at))
            case Call():
                return self._hear(phase, message if message.source == VOICE else message.made_at(at))
            case Trouble(part, line):
                self._screens.troubles[part] = line
                self._on_trouble(message)
                self._screens.refresh(at)
            case Thrown():
                self._screens.tumble(at)
            case NearlyHeard(words):
                self._screens.nearly_heard(words, at)
            case Uncalled() if isinstance(phase, Referee):
                self._tell(phase, phase.ask_for_roll())
            case Wake():
                prepare()
                if news := self._save():
                    self._tell(phase, Reply("", news, unprompted=True))
                self._screens.refresh(at)
        return None

    def _hear(self, phase: Phase, call: Call) -> Reply:
        if reply := self._steps.earlier_reply(call):
            return reply
        self._steps.answered(call, reply := phase.hear(call))
        if reply.outcome is not Outcome.IGNORED:
            self._called_at = call.at
        elif call.tap or (call.source == VOICE and not reply.said):  # a tap's own page is told
            return reply
        if not phase.ending or (phase.ending == EndGame() and not self._lobby):
            self._tell(phase, reply, call.source)  # or else the next phase opens with its answer
        return reply

    def _following(self, phase: Phase, reply: Reply, at: float) -> Phase | None:
        """The reply that ends a game leads the next phase's opening."""
        if isinstance(phase, Lobby):
            is_idle = isinstance(phase, Ending) and at > self._called_at + ENDING_SECONDS
            if is_idle or isinstance(phase.ending, EndGame):
                return None
            return self._open(phase.ending, Reply(reply.heard, [])) if phase.ending else phase
        if not phase.ending:
            return phase
        over, journal = self._close(phase), phase.moves.journal
        setup = again_at_once(journal.table, phase.game)
        if phase.ending != EndGame():
            opens_lobby = phase.ending == ChangeTable() and self._lobby
            return self._open(Gathering(setup) if opens_lobby else Starting(setup), reply)
        if not self._lobby:
            return None
        ending = Ending(Draft(setup, self._home), self._steps, over.closing, journal.id)
        return self._enter(ending, reply)

    def _open(self, opening: Opening, reply: Reply = _NO_REPLY) -> Phase:
        match opening:
            case Gathering(setup):
                return self._enter(Lobby(Draft(setup, self._home), self._steps), reply)
            case Starting(setup):
                same_evening = bool(self._last and self._last.referee.moves.at_table.name == setup.name)
                journal, said = start_game(self._home, setup, same_evening)
            case Resuming(journal, asked):
                said = reopen_game(journal, asked)
        referee = Referee(Moves(journal), self._inbox.clock(), self._steps)
        self._steps.note(referee.position)
        self._tell(referee, reply._replace(said=[*reply.said, *said]))
        return referee

    def _enter(self, lobby: Lobby, reply: Reply) -> Lobby:
        self._steps.note(lobby.position)
        self._tell(lobby, reply._replace(said=[*reply.said, *lobby.opening]), VOICE)
        return lobby

    def _close(self, referee: Referee) -> Over:
        self._tell(referee, referee.finish())
        moves = referee.moves
        moves.journal.close()
        self._screens.keep_result(moves.history)
        is_told = moves.game.is_over or referee.ending is not None
        self._last = Over(referee, moves.commentary.ending(moves.history.states), is_told)
        return self._last

    def _tell(self, phase: Phase, reply: Reply | None, source: Source = "") -> None:
        """Nothing is announced before it is saved."""
        if reply is None:
            return
        reply = reply._replace(said=[*reply.said, *self._save()])
        self._screens.mark(reply.events)
        if isinstance(phase, Referee):
            for tell in self._on_reply:
                tell(reply, phase)
            self._screens.game(phase, reply, source)
        elif self._lobby:
            self._lobby(reply, source, phase.draft)
            self._screens.lobby(phase, reply.said * (source == KEYBOARD and not reply.accepted))

    def _save(self) -> list[str]:
        """Gives any news of the disk."""
        store, troubles = self._home.store, self._screens.troubles
        with suppress(OSError):
            store.save()
        said = []
        if recovery := store.news.get():
            store.news.put(None)
            said.append(recovery)
        disk = store.failure and f"I can't save the game: {store.failure}. We can still play."
        if disk != troubles.get("disk", ""):
            troubles["disk"] = disk
            said.append(disk or "The game is saved again.")
        return said
