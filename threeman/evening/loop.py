"""The one loop of an evening. Its thread alone touches the game."""

from collections.abc import Callable, Iterator, Sequence

from grammar.commands import NewGame
from grammar.replies.closing import recap
from threeman.evening.inbox import Inbox, Message, Posted, Stop, Trouble, Typed
from threeman.evening.phases import Lobby, Over, Phase, Playing, Resuming, open_game
from threeman.referee.call import Call
from threeman.referee.moves import Moves, NewcomerCheck
from threeman.referee.referee import Referee, Reply
from threeman.setup.new_game import Table
from threeman.storage.journal import Journal
from threeman.storage.saving import Saving
from threeman.views.pad import Pad, pad

Audience = Callable[[Reply, Referee], None]
Screen = Callable[[Pad], None]


class Evening:
    def __init__(
        self,
        inbox: Inbox,
        saving: Saving,
        audience: Sequence[Audience] = (),
        screens: Sequence[Screen] = (),
        on_trouble: Callable[[Trouble], None] = lambda _: None,
        check_newcomer: NewcomerCheck | None = None,
    ) -> None:
        self._inbox, self._saving, self._audience, self._screens = inbox, saving, audience, screens
        self._on_trouble, self._check_newcomer = on_trouble, check_newcomer
        self._troubles: dict[str, str] = {}
        self._shown = Reply("", [])
        self._step = 0
        self._standing: object = None  # the game and question that `_step` counts

    def run(self, phase: Phase) -> Over:
        """Until the table, the input or a signal ends it."""
        posted = iter(self._inbox)
        while True:
            match phase:
                case Lobby(setup):
                    journal = self._saving.begin(setup.header())
                    phase = self._open(journal, open_game(journal, setup.game(), setup.preferences))
                case Resuming(journal, opening):
                    phase = self._open(self._saving.add(journal), opening)
                case Playing(referee):
                    phase = self._play(referee, posted)
                case Over():
                    self._inbox.close()
                    return phase

    def _open(self, journal: Journal, opening: list[str]) -> Playing:
        referee = Referee(Moves(journal, self._check_newcomer), self._inbox.clock())
        self._tell(Reply("", opening), referee)
        return Playing(referee)

    def _play(self, referee: Referee, posted: Iterator[Posted]) -> Lobby | Over:
        for at, message, answer in posted:
            self._tell(referee.wait_until(at), referee)
            if isinstance(message, Stop):
                if message.error:
                    raise message.error
                break
            reply = self._handle(message, referee)
            if referee.ending == NewGame():
                answer.set_result(reply)
                return Lobby(Table(referee.moves.journal.header, referee.moves.history).again())
            self._tell(reply, referee)
            answer.set_result(reply)
            if referee.ending:
                break
        closing = recap(referee.moves.history.night, referee.moves.preferences)
        self._shown = Reply("", closing)
        self._refresh(referee)
        return Over(referee, closing)

    def _handle(self, message: Message, referee: Referee) -> Reply | None:
        match message:
            case Call():
                return referee.hear(message)
            case Typed(line, source, step) if step in (None, self._step):
                return referee.read(line, source)
            case Trouble(part, line):
                self._troubles[part] = line
                self._on_trouble(message)
                self._refresh(referee)
        return None

    def _tell(self, reply: Reply | None, referee: Referee) -> None:
        if reply is None:
            return
        if (disk := self._saving.sync()) != self._troubles.get("disk", ""):  # before anything is announced
            self._troubles["disk"] = disk
            reply = reply._replace(said=[*reply.said, disk or "The game is saved again."])
        for listener in self._audience:
            listener(reply, referee)
        if reply.said or (reply.heard and reply.understood):
            self._shown = reply
        self._refresh(referee)

    def _refresh(self, referee: Referee) -> None:
        if (standing := (referee.game, referee.awaits_yes and referee.pending)) != self._standing:
            self._step, self._standing = self._step + 1, standing
        if self._screens:
            shown = pad(referee, self._step, self._shown, " ".join(filter(None, self._troubles.values())))
            for show in self._screens:
                show(shown)
