"""A real browser, a real evening for it to join, and a pad that is hard to draw."""

import math
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from os import environ
from random import Random

from playwright.sync_api import expect, sync_playwright

from engine import actions as do
from simulation.table import new_referee
from threeman.evening.screens import Screens
from threeman.referee.call import VOICE, Call
from threeman.storage.links import Link
from threeman.web.server import WebPad

IN_FIREFOX = environ.get("THREEMAN_BROWSER") == "firefox"
PATIENCE_MS = 15_000
DOUBLE_TAP_SECONDS = 0.55
NEAR = 30  # pixels

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
TV = {"viewport": {"width": 1920, "height": 1080}}
SMALL_TV = {"viewport": {"width": 800, "height": 600}}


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
    screens.keep_result(referee)
    screens.over()
    return shown[-2:]


def showing(referee=None, shared=False):
    """A server with no evening behind it. Even when shared, it listens on loopback alone."""
    return WebPad(referee, Link(0, "s" * 16, shared, "127.0.0.1"))


@contextmanager
def launched():
    """The system's Chromium, or else Playwright's own. Debian's Firefox is driven over WebDriver BiDi."""
    with sync_playwright() as playwright:
        if IN_FIREFOX:
            browser = playwright.firefox.launch(
                executable_path=shutil.which("firefox-esr"), channel="moz-firefox"
            )
        else:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with browser:
            yield browser


class Device:
    """A page, used as a person would."""

    def __init__(self, browser, url, kind=PHONE):
        options = {"viewport": kind["viewport"]} if IN_FIREFOX else kind | {"reduced_motion": "reduce"}
        self._touch = options.get("has_touch")
        self.page, self.faults = browser.new_context(**options).new_page(), []
        self.locator = self.page.locator
        self._last_tap = 0, 0, -math.inf
        server = "/".join(url.split("/")[:3])
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda message: "Policy" in message.text and self.faults.append(message.text))
        self.page.on("request", lambda asked: asked.url.startswith(server) or self.faults.append(asked.url))
        self.page.goto(url)
        self.locator("main:visible").wait_for()

    def button(self, label):
        """In the sheet, if one is open."""
        within = self.locator("dialog[open], body:not(:has(dialog[open]))")
        return within.get_by_role("button", name=label, exact=isinstance(label, str))

    def seat(self, player):
        name = self.page.get_by_text(player, exact=True)
        return self.locator(".seat button:visible, .guest:visible").filter(has=name)

    def press(self, *targets):
        """Buttons or their labels, each too slowly to be taken for the second half of a double tap."""
        for target in targets:
            target = self.button(target) if isinstance(target, str | re.Pattern) else target
            target.scroll_into_view_if_needed()
            box = target.bounding_box()
            x, y, at = self._last_tap
            if box["x"] - NEAR < x < box["x"] + box["width"] + NEAR and abs(box["y"] - y) < 2 * NEAR:
                time.sleep(max(at + DOUBLE_TAP_SECONDS - time.monotonic(), 0))
            target.tap() if self._touch else target.click()
            self._last_tap = box["x"] + box["width"] / 2, box["y"], time.monotonic()

    def roll(self, *faces):
        for face in faces:
            self.button(f"Die {face}").tap() if self._touch else self.button(f"Die {face}").click()

    def shows(self, selector, words):
        expect(self.locator(selector)).to_contain_text(words, timeout=PATIENCE_MS)

    def shows_table(self, rolling, drinks):
        expect(self.locator(".token")).to_have_text([f"{n} drinks" for n in drinks], timeout=PATIENCE_MS)
        expect(self.locator(".rolling .name")).to_have_text([rolling], timeout=PATIENCE_MS)

    def shows_calls(self, *heard):
        """All that the page lists, oldest first."""
        expect(self.locator("#calls q")).to_have_text(heard[::-1], timeout=PATIENCE_MS)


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
