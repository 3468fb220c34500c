"""The terminal view: as drawn, and through the real program on a pseudo-terminal."""

import os
import pty
import select
import subprocess
import sys
import termios
import time

import pyte
import pytest
from msgspec.structs import replace
from prompt_toolkit.formatted_text import to_plain_text
from rich.cells import cell_len

from simulation.pads import CROWD, busy_evening
from threeman.views.pad import MicrophoneState, Pad, Place
from threeman.views.terminal import meter, picture

PATIENCE_SECONDS = 10
TABLE = ("--players", "Sam,Alex,Tom", "--three-man", "Sam")
LINK = "http://192.168.1.20:8333/secret/"
CODE_ROW = "█▀▄" * 11
FOOTER = "\n".join([LINK, *[CODE_ROW] * 17])


BUSY = busy_evening()[0].pad


def seating(*players):
    return replace(BUSY, places=tuple(map(Place, players)))


def drawn(pad, width=80, height=22, footer=FOOTER, inviting=False):
    return to_plain_text(picture(pad, footer, width, height, inviting))


def test_twenty_players_fit_a_small_terminal():
    shown = drawn(BUSY)
    for words in ("▶ 36 Alex", "Sam [Three Man]", "away water", "counter-clockwise", LINK):
        assert words in shown
    for words in ("give out eight", "Double fours.", "Heard: double fours", "is silent", "Any three"):
        assert words in shown
    assert all(player[:8] in shown for player in CROWD)
    assert shown.count("●") == 8


@pytest.mark.parametrize(("width", "height"), [(20, 3), (40, 12), (80, 22), (100, 30), (200, 60)])
@pytest.mark.parametrize("pad", [BUSY, seating("小明" * 20, "Al", "Jo"), Pad()])
def test_the_picture_keeps_within_the_terminal(pad, width, height):
    lines = drawn(pad, width, height).split("\n")
    assert len(lines) <= height
    assert max(map(cell_len, lines)) <= width


def test_the_qr_code_is_whole_or_absent():
    assert drawn(BUSY, 120, 30).count(CODE_ROW) == 17
    assert drawn(BUSY, 120, 15).count(CODE_ROW) == 0
    assert "Tab shows the QR code" in drawn(BUSY)
    assert drawn(BUSY, inviting=True).count(CODE_ROW) == 17


def test_words_are_never_markup_or_control_codes():
    words = "[red]:smile:\x1b[2J\x01\x9b\u202e"
    pad = replace(seating(words, "Al", "Jo"), heard=words, said=words, rules=(words,), rule_set=words)
    shown = drawn(pad, 120, 40)
    assert shown.count("[red]:smile: [2J") == 5
    assert shown.replace("\n", "").isprintable()


def test_the_meter_shows_the_level_and_whether_it_is_listening():
    assert meter(MicrophoneState(0.3, listening=True)).endswith("■■■······· listening")
    assert meter(MicrophoneState(0, listening=False)).endswith("NOT LISTENING")
    assert "No microphone" in meter(None)


class Terminal:
    """A typed game on a pseudo-terminal, seen through a terminal emulator."""

    def __init__(self, flags=TABLE, **environment):
        self.keyboard, self.line = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.printed = b""
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.line)
        self.game = subprocess.Popen(
            [sys.executable, "-m", "threeman", "play", "--text", *flags],
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment,
            stdin=self.line,
            stdout=self.line,
            stderr=self.line,
        )

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.line, (rows, columns))

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def shows(self, words):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while words not in (shown := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, f"No {words!r} in:\n{shown}"
            self.read()
        return True

    def read(self):
        while select.select([self.keyboard], [], [], 0.05)[0]:
            self.printed += (printed := os.read(self.keyboard, 65536))
            self.stream.feed(printed)

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()}

    def close(self):
        self.game.kill()
        self.game.wait()
        os.close(self.keyboard)
        os.close(self.line)


@pytest.fixture
def terminal(tmp_path, request):
    terminal = Terminal(THREEMAN_HOME=str(tmp_path), **getattr(request, "param", {}))
    yield terminal
    terminal.close()


def test_a_half_typed_line_survives_redraws_and_can_be_edited(terminal):
    assert terminal.shows("Sam [Three Man]")
    terminal.type("rolled 4 and 5\rndx")
    assert terminal.shows("▶  0 Alex")
    assert terminal.shows("1 Tom")
    assert len(terminal.colours()) > 1
    terminal.resize(120, 40)
    assert terminal.shows("██")
    assert terminal.shows("> ndx")
    terminal.type("\x7fo\x01u\r")  # backspace, and Ctrl-A for the start of the line
    assert terminal.shows("Heard: undo")
    assert terminal.shows("▶  0 Sam")


@pytest.mark.parametrize(
    "terminal", [{"flags": ["--share", "--address", "127.0.0.1", "--port", "0"]}], indirect=True
)
def test_the_lobby_shows_the_link_and_who_has_joined(terminal):
    assert terminal.shows("http://127.0.0.1:")
    terminal.resize(120, 40)
    assert terminal.shows("█▀")
    terminal.type("Sam, Alex\r")
    assert terminal.shows("Waiting for 1 more player.")
    assert terminal.shows("0 Alex")
    terminal.type("Tom\rstart\r")
    assert terminal.shows("[Three Man]")


@pytest.mark.parametrize("terminal", [{"NO_COLOR": "1"}], indirect=True)
def test_no_color_is_respected(terminal):
    assert terminal.shows("Sam [Three Man]")
    assert terminal.colours() == {"default"}


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_restores_the_terminal_and_gives_the_score(terminal, key):
    assert terminal.shows("Sam [Three Man]")
    terminal.type("rolled 4 and 5\r")
    assert terminal.shows("Tom drinks")
    terminal.type(key)
    assert terminal.game.wait(PATIENCE_SECONDS) == 0
    terminal.read()
    assert termios.tcgetattr(terminal.line) == terminal.modes
    _, left_full_screen, afterwards = terminal.printed.rpartition(b"\x1b[?1049l")
    assert left_full_screen
    assert b"Tom" in afterwards
