"""Evenings for a page to join, and a pad that is hard to draw."""

import re
import subprocess
import sys
from contextlib import contextmanager
from os import environ
from random import Random
from threading import Thread

from engine import actions as do
from engine.game import Seat
from simulation.devices import PATIENCE_SECONDS
from simulation.table import new_referee
from threeman.evening.inbox import Inbox, Stop, Typed, Wake
from threeman.evening.loop import Evening
from threeman.evening.phases import Gathering, Starting
from threeman.evening.screens import Screens
from threeman.referee.call import VOICE, Call
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from threeman.storage.home import Home
from threeman.storage.links import Link
from threeman.web.server import WebPad

CROWD = (
    *("Sam", "Alex", "Christopher", "Alexander", "Alexandra", "Nguyen", "José", "Mary-Jane", "DJ", "Priya"),
    *("Wolfeschlegelsteinhausenbergerdorff Jnr.", "Olu", "Kate", "Bartholomew", "Ines", "Yusuf"),
    *("Maximiliana Featherstonehaugh-Cholmondel", "Zoe", "Hank", "Lucy"),
)
TEN_OPTIONS = (
    *("sloppy-hat", "snake-eyes", "six-man", "bathroom", "arithmophobia"),
    *("social", "triple-doubles", "opposite-sex", "virgin", "high-five"),
)


def busy_evening(players=CROWD, rolls=90):
    """Everything at once: ten options, both hats, water, someone away, trouble, and drinks to give out.

    Gives the snapshots of the game and of its ending.
    """
    referee, shown, dice = new_referee("hatman", *TEN_OPTIONS, players=players), [], Random(0)
    screens = Screens([shown.append])
    screens.troubles["microphone"] = "The microphone is silent."

    def call(command, words):
        screens.game(referee, referee.hear(Call(command, words, "phone", 0, 0, 0)), VOICE)

    for _ in range(rolls):
        roll = dice.randint(1, 6), dice.randint(1, 6)
        call(do.Roll(roll), "rolled {} and {}".format(*roll))
    call(do.GiveHat(players[0]), f"give the hat to {players[0]}")
    call(do.SetTurn(players[1]), f"it's {players[1]}'s turn")
    call(do.SetWater(players[2], True), f"{players[2]} is on water")
    call(do.GoAway(players[2]), f"{players[2]} is away")
    call(do.Roll((4, 4)), "double fours")
    screens.keep_result(referee.moves.history)
    screens.over()
    return shown[-2:]


def showing(referee=None, shared=False, phones=None):
    """A server with no evening behind it. Even when shared, it listens on loopback alone."""
    return WebPad(referee, Link(0, "s" * 16, shared, "127.0.0.1"), phones=phones)


class Hosted:
    """An unsaved evening on a thread. The first player has the hat; with no players, it is a lobby."""

    def __init__(self, players=(), rules="classic", *options):
        self.now = 0  # the evening's clock, which stands still until a test moves it
        self.microphone = None  # its state, which shows at the next message
        self.inbox, self.screens = Inbox(lambda: self.now), []
        setup = GameSetup(load(rules).changed(options), tuple(map(Seat, players)), *players[:1], seed=0)
        evening = Evening(
            self.inbox, Home(), screens=Screens([self._show], lambda: self.microphone), lobby=lambda *_: None
        )
        self._thread = Thread(target=evening.run, args=[Starting(setup) if players else Gathering(setup)])

    def __enter__(self):
        self._thread.start()
        self.post(Wake())
        return self

    def __exit__(self, *_):
        self.inbox.post(Stop())
        self._thread.join()

    def post(self, message):
        return self.inbox.post(message).result(PATIENCE_SECONDS)

    def type(self, *lines):
        for line in lines:
            self.post(Typed(line))

    def _show(self, snapshot):
        self.snapshot, self.pad = snapshot, snapshot.pad
        for show in self.screens:
            show(snapshot)


@contextmanager
def hosted(*table, shared=False, phones=None):
    """A `Hosted` evening with a server, whose link is its `url`."""
    evening = Hosted(*table)
    with showing(evening.inbox.post, shared, phones) as web:
        evening.url, evening.secure_url = web.url, web.secure_url
        evening.screens.append(web.show)
        with evening:
            yield evening


class Served:
    """`threeman` in a process of its own, once it has printed the pad's link."""

    def __init__(self, home, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "threeman", *map(str, arguments)],
            env=environ | {"THREEMAN_HOME": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        printed = ""
        while not (link := re.search(r"http://\S+/", printed)):
            line = self.process.stderr.readline()
            assert line, f"The game ended without a link: {printed}"
            printed += line
        self.url = link[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()
            assert "Traceback" not in (printed := self.process.stderr.read()), printed

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)


def served_game(home, players, *flags):
    """A typed game in which the first player has the hat."""
    table = ["--players", ",".join(players), "--three-man", players[0]]
    return Served(home, "play", "--text", "--web", "--port", 0, *table, *flags)
