"""A whole typed evening in this process, with its saves and its pad, beside any others."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from threeman.cli import parser
from threeman.commands.table_flags import game_setup
from threeman.evening.inbox import Inbox, Stop, Typed, Wake
from threeman.evening.loop import Evening
from threeman.evening.phases import Resuming, Starting
from threeman.evening.screens import Screens
from threeman.setup.new_game import usual_setup
from threeman.storage import games
from threeman.storage.journal import Journal
from threeman.storage.saving import Saving


class Running:
    """`threeman play` with these flags, or `threeman resume` of the game with that number."""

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
        if resume:
            journal, lost = Journal.resume(games.numbered(resume))
            first = Resuming(journal, journal.history.preferences, lost)
        else:
            args = parser().parse_args(["play", *map(str, flags)])
            first = Starting(game_setup(args, usual_setup(args.table, or_the_last=not args.players)))
        with Saving() as saving:
            return Evening(self._inbox, saving, [self._hear], Screens([self._see])).run(first)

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
