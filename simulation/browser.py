"""A real browser, a real game for it to join, and a pad that is hard to draw."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from os import environ

from playwright.sync_api import sync_playwright

from threeman.views.pad import Choice, Pad, Place

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}

CROWD = (
    *("Sam", "Alex", "Tom", "Maria", "Siobhan", "Nguyen", "José", "Mary-Jane", "DJ", "Priya"),
    *("Wolfeschlegelsteinhausenbergerdorff Jnr.", "Olu", "Kate", "Bartholomew", "Ines", "Yusuf"),
    *("Maximiliana Featherstonehaugh-Cholmondel", "Zoe", "Hank", "Lucy"),
)


def busy_pad(players=CROWD):
    """Everything at once: both hats, a question with a button for everyone, and a long list of rules."""
    seats = range(len(players))
    night = tuple(
        (roll, tuple(roll * (2 + seat * 7 % 11) // 9 for seat in seats)) for roll in range(0, 91, 3)
    )
    hats = {0: ("Three Man",), 2: ("Six Man",)}
    return Pad(
        step=1,
        places=tuple(
            Place(player, night[-1][1][seat], hats.get(seat, ()), seat == 1, seat == 4, seat == 5)
            for seat, player in enumerate(players)
        ),
        clockwise=False,
        dice=(4, 4),
        heard="double fours",
        said="Double fours. Tom drinks. Alex, who gets the dice?",
        prompt="Alex, who gets the dice?",
        choices=(
            *(Choice(player, f"give dice to {player}") for player in players),
            Choice("Skip", "skip it"),
        ),
        rule_set="Classic rules",
        rules=tuple(f"On roll number {n}, the player on the roller's left drinks." for n in range(1, 25)),
        night=night,
        notice="The microphone is silent.",
    )


@contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "The page's tests need chromium on the PATH"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


@contextmanager
def served_game(home, players, *options):
    """A typed game in a process of its own. Gives the link, and a function that types a line."""
    command = [sys.executable, "-m", "threeman", "play", "--text", "--web", "--port", "0", *options]
    with subprocess.Popen(
        [*command, "--players", ",".join(players), "--three-man", players[0]],
        env=environ | {"THREEMAN_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as game:
        printed = ""
        while not (link := re.search(r"http://\S+/", printed)):
            line = game.stderr.readline()
            assert line, f"The game ended without a link: {printed}"
            printed += line
        yield link[0], lambda line: print(line, file=game.stdin, flush=True)
        _, printed = game.communicate(timeout=10)
    assert game.returncode == 0, printed
    assert "Traceback" not in printed
