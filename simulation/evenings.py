"""A whole typed evening in this process, with its saves and its pad, beside any others."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from threeman.cli import parser
from threeman.commands.play import opening
from threeman.evening.inbox import Inbox, Stop, Typed, Wake
from threeman.evening.loop import Evening
from threeman.evening.phases import Resuming
from threeman.evening.screens import Screens
from threeman.storage.home import on_disk
from threeman.storage.journal import Journal


class Running:
    """`threeman play` with these flags, or `threeman resume` of the game with that number.

    `--web` serves no page, but gives the evening its lobby and its endings.
    """

    def __init__(self, *flags, resume=None):
        self._inbox, self._said, self._thread = Inbox(lambda: 0), [], ThreadPoolExecutor(1)
        self._run = self._thread.submit(self._referee, flags, resume)
        self.opening = self.say()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def game(self):
        return self.referee.game

    def say(self, *lines):
        """All that it says to the last line, or with none, since it last spoke."""
        for message in [*map(Typed, lines)] or [Wake()]:
            self._inbox.post(message)
            wait([self._inbox.post(Wake()), self._run], return_when=FIRST_COMPLETED)
            if self._run.done():
                self._run.result()  # for its error
            said, self._said = " ".join(self._said), []
        return said

    def close(self):
        self._inbox.post(Stop())
        self._thread.shutdown()
        return self._run.result()

    def _referee(self, flags, resume):
        with on_disk() as home:
            if resume:
                first = Resuming(Journal.resume(home, home.games.numbered(resume)))
            else:
                args = parser().parse_args(["play", *map(str, flags)])
                first = opening(home, args, opens_lobby=args.web and not args.players)
            lobby = self._hear_lobby if "--web" in flags else None
            screens = Screens([self._see], home=home)
            return Evening(self._inbox, home, [self._hear], screens, lobby=lobby).run(first)

    def _hear_lobby(self, reply, *_):
        self._said += reply.said

    def _hear(self, reply, referee):
        self.referee = referee
        self._said += reply.said

    def _see(self, snapshot):
        self.pad = snapshot.pad


def opened(*flags, lines=(), resume=None):
    """A referee that has heard those lines, and closed."""
    with Running(*flags, resume=resume) as running:
        running.last = running.say(*lines) if lines else running.opening
    return running
