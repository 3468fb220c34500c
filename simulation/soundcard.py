"""A virtual sound card: a private PulseAudio server with one microphone and one speaker.

A process that has `card.env` in its environment sees these devices and no others.
"""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from voice.audio import BLOCK, RATE

NOISE = 0.001  # an idle null sink gives exact zeros, like a dead microphone
AUDIBLE = 0.02
PATIENCE = 30
WIRE_BUFFER = 0.04  # seconds, which is the shortest delay that a wire can have
FORMAT = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
ALSA = """
pcm.default { type pulse }
pcm.table_card { type pulse }
ctl.default { type pulse }
"""


def until(condition, what, patience=PATIENCE):
    """The condition's value, as soon as it is true."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {patience} s for {what}")
        time.sleep(0.005)
    return value


def loudness(samples):
    """The RMS of speech, leaving out its pauses."""
    powers = np.mean(np.resize(samples, (len(samples) // BLOCK, BLOCK)) ** 2, axis=1)
    return np.sqrt(powers[powers > powers.max() / 1000].mean())


def above(decibels, level, samples):
    """The samples, made that much louder than a level."""
    return (samples * 10 ** (decibels / 20) * level / loudness(samples)).astype(np.float32)


def reverberant(seconds=0.4, seed=0):
    """The impulse response of a room that rings for that long, with half of the power arriving directly."""
    count = round(seconds * RATE)
    response = np.random.default_rng(seed).normal(size=count) * np.logspace(0, -3, count)
    response[0] = np.linalg.norm(response)
    return response / np.linalg.norm(response)


class Activity:
    """Everything that has passed through one side of the card, with each block's monotonic time."""

    def __init__(self):
        self.blocks = []
        self.audible = []  # the times of the blocks with more than noise in them

    def add(self, block):
        now = time.monotonic()
        self.blocks.append((now, block))
        if np.abs(block).max() > AUDIBLE:
            self.audible.append(now)

    def since(self, start):
        return np.concatenate([np.zeros(0, np.float32), *(block for at, block in self.blocks if at >= start)])

    def first_sound(self, after):
        """When the first sound after that time came, waiting for it if need be."""
        until(lambda: self.audible and self.audible[-1] > after, "a sound")
        return next(at for at in self.audible if at > after)

    def quiet(self, seconds, patience=PATIENCE):
        """Wait until that much silence has been taped from now on. Returns when the last sound was."""
        start = time.monotonic()
        until(lambda: self.blocks[-1][0] - max([start, *self.audible[-1:]]) > seconds, "quiet", patience)
        return self.audible[-1] if self.audible else None


class SoundCard:
    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="card-")
        folder = Path(self._folder.name)
        (folder / "alsa.conf").write_text(ALSA)
        self.env = {
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_COOKIE": str(folder / "cookie"),
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "spk",
        }
        self._own_env = {**os.environ, **self.env, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        self.microphone, self.speaker = Activity(), Activity()
        self._running = contextlib.ExitStack()
        try:
            self._plug_in()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._running.close()
        self._folder.cleanup()

    def speak(self, samples):
        """Play mono or stereo into the microphone, and return when it has been played."""
        with tempfile.NamedTemporaryFile() as file:  # given a pipe, pacat spins once it is closed
            samples.astype("<f4").tofile(file.name)
            command = ["pacat", "-d", "mic", "--latency-msec=200", *FORMAT, f"--channels={samples[0].size}"]
            subprocess.run([*command, file.name], env=self._own_env, check=True)

    @contextlib.contextmanager
    def wired(self, gain=1.0, delay=0.0, response=(1.0,)):
        """The microphone hears the speaker, about that many seconds late, through an impulse response."""
        response = gain * np.pad(response, (round(max(0, delay - WIRE_BUFFER) * RATE), 0))
        taps = np.flatnonzero(response)[0]

        def carry(source, sink):
            due = np.zeros(len(response) + BLOCK - 1)
            for block in _read(source):
                if block.any():
                    due[taps:] += np.convolve(block, response[taps:])
                elif not due.any() and _backlog(sink) > WIRE_BUFFER:
                    continue  # or each underrun would lengthen the delay for good
                sink.stdin.write(due[:BLOCK].astype("<f4").tobytes())
                due = np.concatenate([due[BLOCK:], np.zeros(BLOCK)])

        with contextlib.ExitStack() as wire:
            sink = self._player(wire, WIRE_BUFFER)
            _in_background(carry, self._recorder(wire, "spk"), sink)
            self.speaker.quiet(0)
            yield

    @contextlib.contextmanager
    def muted(self):
        """The microphone gives exact zeros, as it does without permission."""
        self._control("set-source-mute", "mic.monitor", "1").check_returncode()
        try:
            yield
        finally:
            self._control("set-source-mute", "mic.monitor", "0").check_returncode()

    @contextlib.contextmanager
    def frozen(self):
        """The sound server is there, but answers nothing."""
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    @contextlib.contextmanager
    def unplugged(self):
        self._running.close()
        try:
            yield
        finally:
            self._plug_in()

    def _plug_in(self):
        modules = [
            f"module-null-sink sink_name=mic rate={RATE} channels=2 format=float32le norewinds=1",
            f"module-null-sink sink_name=spk rate={RATE} channels=1 norewinds=1",
            f"module-native-protocol-unix auth-anonymous=1 socket={self._folder.name}/socket",
        ]
        server = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        server += ["--disable-shm=yes", *(f"--load={module}" for module in modules)]
        self._server = self._start(self._running, server)
        until(lambda: self._control("info").returncode == 0, "PulseAudio")
        for tape, name in ((self.microphone, "mic"), (self.speaker, "spk")):
            _in_background(_tape, self._recorder(self._running, name), tape)
        _in_background(_hiss, self._player(self._running, 1))
        start = time.monotonic()
        until(lambda: self.microphone.since(start).any() and len(self.speaker.since(start)), "the card")

    def _recorder(self, stack, name):
        command = ["parec", "-d", f"{name}.monitor", "--latency-msec=10", *FORMAT]
        return self._start(stack, command, stdout=subprocess.PIPE)

    def _player(self, stack, buffer):
        command = ["pacat", "-d", "mic", f"--latency-msec={round(buffer * 1000)}", *FORMAT]
        return self._start(stack, command, stdin=subprocess.PIPE, bufsize=0)

    def _start(self, stack, command, **pipes):
        process = subprocess.Popen(command, env=self._own_env, stderr=subprocess.DEVNULL, **pipes)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def _control(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self._own_env, capture_output=True)


def _read(recorder):
    while len(data := recorder.stdout.read(4 * BLOCK)) == 4 * BLOCK:
        yield np.frombuffer(data, "<f4")


def _backlog(player):
    """The seconds of sound that wait in its pipe."""
    import fcntl  # here, so that Windows can import the rest
    import termios

    return int.from_bytes(fcntl.ioctl(player.stdin, termios.FIONREAD, bytes(4)), sys.byteorder) / 4 / RATE


def _tape(recorder, tape):
    for block in _read(recorder):
        tape.add(block)


def _hiss(player):
    random = np.random.default_rng(0)
    while True:
        player.stdin.write(random.normal(0, NOISE, 6 * BLOCK).astype("<f4").tobytes())


def _in_background(work, *arguments):
    """Each of these threads ends when its pipe is closed."""

    def run():
        with contextlib.suppress(BrokenPipeError, ValueError):
            work(*arguments)

    threading.Thread(target=run, daemon=True).start()
