"""Set-up, `check`, `record`, `demo` and `rules --speak`, through the virtual sound card."""

import os
import pty
import resource
import subprocess
import threading
from contextlib import contextmanager, suppress

import numpy as np
import pytest

from simulation.dice import throw
from simulation.microphones import mains
from simulation.soundcard import SoundCard, until
from simulation.table import ROOT, THREEMAN, exchanges, threeman
from voice import files
from voice.audio import RATE

FIXTURES = ROOT / "audio_fixtures"
LIVE = ["play", "--players", "Sam,Alex,Tom", "--three-man", "Sam"]


@pytest.fixture(scope="module")
def card():
    with SoundCard() as card:
        yield card


class Terminal:
    def __init__(self, card, keyboard, process):
        self.card, self.keyboard, self.process, self.lines = card, keyboard, process, ""
        self.seen = 0
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(OSError, ValueError):  # closed at the end of the test
            while data := os.read(self.process.stdout.fileno(), 4096):
                self.lines += data.decode()

    def expect(self, text):
        try:
            until(lambda: text in self.lines[self.seen :], text)
        except TimeoutError:
            pytest.fail(f"{text!r} never came:\n{self.lines}")
        self.seen = self.lines.index(text, self.seen) + len(text)

    def type(self, line):
        os.write(self.keyboard, f"{line}\n".encode())

    def speak(self, name):
        self.card.speak(np.concatenate(list(files.blocks(FIXTURES / name))))


@contextmanager
def terminal(card, model, *arguments):
    keyboard, stdin = pty.openpty()
    env = {**os.environ, **card.env, "THREEMAN_MODEL": str(model)}
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*THREEMAN, *map(str, arguments)], env=env, **pipes) as process:
        try:
            yield Terminal(card, keyboard, process)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(stdin)


def test_the_players_can_be_named_aloud(card, model):
    with terminal(card, model, "play") as host:
        host.expect("press Enter and say them")
        host.type("")
        host.expect("start the game")
        host.speak("setup/roll-call.ogg")
        host.expect("is the Three Man")
        host.type("what's the score")
        host.expect("Drinks: Sam 0, Alex 0, Maria 0.")


def test_a_spoken_form_stands_for_its_name(model):
    call = FIXTURES / "calls/give-the-hat-to-maria.ogg"
    (heard,) = exchanges("hear", call, "--players", "Sam,Tom,Xiu=maria", "--json", "--model", model)
    assert (heard["intent"], heard["players"]) == ("give_hat", ["Xiu"])


def test_check_hears_each_player(card, model):
    with terminal(card, model, "check", "--players", "Sam,Oluwaseun") as host:
        host.expect("Sam, say: rolled")
        host.speak("calls/rolled-four-and-five.ogg")
        host.expect("Sam, say: give")
        host.speak("calls/give-dice-to-sam.ogg")
        host.expect("ok   Sam: heard")
        host.expect("Oluwaseun, say: rolled")
        host.speak("calls/undo-that.ogg")
        host.expect('FIX  Oluwaseun: "rolled four and five" was not heard')


def test_check_hears_the_dice(card, model):
    rng = np.random.default_rng(0)
    with terminal(card, model, "check") as host:
        host.expect("Throw the dice 3 times")
        card.speak(np.concatenate([np.pad(throw(rng), (RATE, RATE // 2)) for _ in range(3)]))
        host.expect("of 3 throws clearly. That is enough")
        assert host.process.wait(30) == 0


def test_check_names_a_dead_microphone(card, model):
    with card.muted(), terminal(card, model, "check") as host:
        host.expect("FIX  Microphone: it gives only silence")
        assert host.process.wait(30) == 1


def test_check_names_a_hum_and_ends_with_versions_and_devices(card, model):
    with terminal(card, model, "check") as host:
        host.expect("Speaker:")
        card.speak(0.1 * mains(3 * RATE, 50))
        host.expect("tip  There is a 50 Hz hum")
        for words in (
            "Dice: heard 0 of 3 throws",
            "bare table",
            "For a bug report:",
            "vosk 0.3",
            "table_card; ALSA",
        ):
            host.expect(words)
        assert host.process.wait(30) == 0


def test_what_is_recorded_can_be_tested(card, model, tmp_path):
    with terminal(
        card, model, "record", tmp_path, "--players", "Sam", "--phrase", "give dice to Sam"
    ) as host:
        host.expect("press Enter")
        host.speak("calls/give-dice-to-sam.ogg")
        host.type("")
        assert host.process.wait(30) == 0
    assert (
        threeman("test", tmp_path, "--model", model).stdout == "right give-dice-to-sam.flac\n1 of 1 right\n"
    )


@pytest.mark.parametrize(
    ("arguments", "printed"), [(["demo"], "> Rolled three and six"), (["rules", "--speak"], "6-6")]
)
def test_it_can_be_heard(card, model, arguments, printed):
    card.speaker.quiet(0.2)
    before = len(card.speaker.audible)
    with terminal(card, model, *arguments) as host:
        host.expect(printed)
        assert until(lambda: len(card.speaker.audible) > before + 100, "a second of speech")


def test_it_listens_despite_a_microphone_left_at_home_a_full_disk_and_a_newcomer(card, model):
    with terminal(card, model, *LIVE, "--microphone", "USB") as host:
        host.expect("Trying the default microphone")
        host.expect("Sam rolls")
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (0, 0))
        host.type("Maria joins after Sam")
        host.expect("Maria joins")
        host.type("stop talking")
        card.speaker.quiet(1)
        host.speak("calls/rolled-four-and-five.ogg")
        host.expect("Tom drinks")


def test_hear_explains_what_it_turned_down(model):
    arguments = (
        "hear",
        ROOT / "audio_fixtures/faults/start-of-a-number.ogg",
        "--players",
        "Sam,Alex,Tom",
        "--model",
        model,
    )
    assert exchanges(*arguments, "--json") == []
    explained = exchanges(*arguments, "--json", "--explain")
    assert {line["intent"] for line in explained} == {"ignored"}
    assert ("One five", "speaker went on") in [(line["words"], line["reason"]) for line in explained]
