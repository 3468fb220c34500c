"""The real `threeman play`, in a process of its own, on a virtual sound card."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple

import psutil

from simulation.soundcard import PATIENCE, until


class Answer(NamedTuple):
    at: float  # monotonic
    heard: str
    said: str
    state: dict


class LiveGame:
    """The first player has the hat. Entering waits until the referee is listening."""

    def __init__(self, card, model, *flags, players="Sam,Alex,Tom"):
        self.answers, self.notices = [], []
        self._env = {**os.environ, **card.env}
        self._command = [sys.executable, "-m", "threeman", "play", "--json", "--model", str(model), *flags]
        self._command += ["--players", players, "--three-man", players.split(",")[0]]

    def __enter__(self):
        self._home = tempfile.TemporaryDirectory()
        self.launched = time.monotonic()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        env = self._env | {"THREEMAN_HOME": self._home.name}
        # Linux shares the processors by session, and the game must not starve along with the sound card.
        self._process = subprocess.Popen(self._command, env=env, text=True, start_new_session=True, **pipes)
        self._readers = [threading.Thread(target=read) for read in (self._read_answers, self._read_notices)]
        for reader in self._readers:
            reader.start()
        try:
            self.answer(0)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with self._home, self._process:
            self._process.kill()
            for reader in self._readers:
                reader.join()

    def answer(self, number, patience=PATIENCE):
        """The answer with that number, waiting for it if need be. The opening words are number 0."""
        until(lambda: len(self.answers) > number or not self._readers[0].is_alive(), "an answer", patience)
        assert len(self.answers) > number, f"The game ended: {self.notices}"
        return self.answers[number]

    def notice(self, words):
        """The first line of standard error with those words in it, waiting for it if need be."""
        return until(lambda: next((line for line in self.notices if words in line), None), repr(words))

    def type(self, line):
        """Type a line, and give the next answer."""
        number = len(self.answers)
        print(line, file=self._process.stdin, flush=True)
        return self.answer(number)

    def finish(self):
        """End the input, as Ctrl-D does. Gives the exit status."""
        self._process.stdin.close()
        for reader in self._readers:
            reader.join(PATIENCE)
        return self._process.wait(PATIENCE)

    def cpu_seconds(self):
        """Of the game, without its workers."""
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def megabytes(self):
        """The resident memory of the game and its workers."""
        game = psutil.Process(self._process.pid)
        return sum(process.memory_info().rss for process in (game, *game.children(recursive=True))) / 1e6

    def _read_answers(self):
        for line in map(json.loads, self._process.stdout):
            self.answers.append(Answer(time.monotonic(), line["heard"], line["said"], line["state"]))

    def _read_notices(self):
        for line in self._process.stderr:
            self.notices.append(line.strip())
