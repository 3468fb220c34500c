"""Sentences to samples, through a worker process that is replaced when it hangs."""

import contextlib
import importlib.util
import io
import json
import subprocess
import sys
import threading
import unicodedata
from collections import OrderedDict
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice.audio import BLOCK, RATE, AudioError, Samples
from voice.closing import Closeable
from voice.synthesis import worker
from voice.system import OWN_PROCESS_GROUP, install_hint

SLOWEST, FASTEST = 0.5, 2.0
TIMEOUT_S = 4.0  # for one sentence
LONG_TIMEOUT_S = 30.0  # for Piper, and for a worker's first: a system may take that long to load its voices
CACHE_SAMPLES = 150 * RATE  # 10 MB: every roll, and a few sentences for each of 20 players
SILENCE = 0.01  # of the peak
PEAK = 0.8  # every voice is equally loud, with room for a resampler's overshoot
MARKUP = "<>[]"  # SSML's tags, and the phonemes that eSpeak and Piper take in double brackets


def plain(sentence: str) -> str:
    """The sentence with nothing in it that an engine could take as a command."""
    kept = (" " if c in MARKUP or unicodedata.category(c).startswith("C") else c for c in sentence)
    return " ".join("".join(kept).split())


class Voice(Closeable):
    """The system's voice, or the one of its voices called `name`, or the Piper voice in a file."""

    def __init__(self, piper: Path | None = None, speed: float = 1.0, name: str | None = None) -> None:
        if not SLOWEST <= speed <= FASTEST:
            raise AudioError(f"The voice's speed must be from {SLOWEST} to {FASTEST:g}, not {speed:g}.")
        if piper and not importlib.util.find_spec("piper"):
            raise AudioError("Natural voices need the piper extra: install threeman[piper].")
        self.pace = 1.0  # multiplies the speed, from the next sentence on
        self._piper, self._speed, self._name = piper and str(piper), speed, name
        self._settings = ""  # that the worker was started with
        self._timeout_s = LONG_TIMEOUT_S if piper else TIMEOUT_S
        self._worker: subprocess.Popen[bytes] | None = None
        self._working = threading.Lock()
        self._cache: OrderedDict[tuple[float, str], Samples] = OrderedDict()
        self._caching = threading.Lock()

    def cached(self, sentence: str) -> Samples | None:
        """The sentence if it is ready. Never waits for the worker."""
        with self._caching:
            if (key := (self.pace, sentence)) in self._cache:
                self._cache.move_to_end(key)
            return self._cache.get(key)

    def samples(self, sentence: str) -> Samples:
        """The sentence in whole blocks, with no silence at either end."""
        if (samples := self.cached(sentence)) is not None:
            return samples
        text, key = plain(sentence), (self.pace, sentence)
        samples = _trimmed(self._synthesise(text)) if any(map(str.isalnum, text)) else np.zeros(0, np.float32)
        with self._caching:
            self._cache[key] = samples
            while sum(map(len, self._cache.values())) > CACHE_SAMPLES:
                self._cache.popitem(last=False)
        return samples

    def close(self) -> None:
        """End the worker. Another starts if it is needed."""
        if worker := self._worker:
            worker.kill()
        with self._working:
            self._end_worker()

    def _synthesise(self, text: str) -> Samples:
        with self._working:
            settings = json.dumps([self._piper, max(self._speed * self.pace, SLOWEST), self._name])
            if settings != self._settings:
                self._end_worker()
                self._settings = settings
            try:
                timeout_s = (
                    self._timeout_s if self._worker and self._worker.poll() is None else LONG_TIMEOUT_S
                )
                answer = self._ask(self._live_worker(), text, timeout_s)
                sound, rate = soundfile.read(io.BytesIO(answer), dtype="float32")
            except (OSError, ValueError, soundfile.SoundFileError) as error:
                self._end_worker()
                raise AudioError("The speech engine stopped answering, and will be restarted.") from error
        mono = sound if sound.ndim == 1 else sound.mean(axis=1)
        return np.asarray(soxr.resample(mono, rate, RATE))

    def _live_worker(self) -> subprocess.Popen[bytes]:
        if self._worker is None or self._worker.poll() is not None:
            self._end_worker()
            self._worker = subprocess.Popen(
                [sys.executable, "-P", worker.__file__, self._settings],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                **OWN_PROCESS_GROUP,
            )
        return self._worker

    def _ask(self, worker: subprocess.Popen[bytes], text: str, timeout_s: float) -> bytes:
        assert worker.stdin and worker.stdout  # noqa: PT018
        deadline = threading.Timer(timeout_s, worker.kill)
        deadline.daemon = True
        deadline.start()
        try:
            with contextlib.suppress(OSError):  # a worker that could not start has left its reason
                worker.stdin.write(f"{text}\n".encode())
                worker.stdin.flush()
            length = int(worker.stdout.readline() or 0)
            answer: bytes = worker.stdout.read(abs(length))
        finally:
            deadline.cancel()
        if length < 0:
            self._end_worker()
            raise AudioError(_explain(plain(answer.decode())))
        return answer

    def _end_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            worker.communicate()


def _explain(cause: str) -> str:
    if "espeak" in cause.casefold() and "install" in cause.casefold():
        return f"The referee needs eSpeak NG to speak: {install_hint('espeak-ng')}"
    return f"The referee cannot speak: {cause.rstrip('.')}."


def _trimmed(samples: Samples) -> Samples:
    peak = np.abs(samples).max(initial=0)
    if not peak:
        return samples[:0]
    loud = np.flatnonzero(np.abs(samples) > SILENCE * peak)
    speech = samples[loud[0] : loud[-1] + 1] * np.float32(PEAK / peak)
    return np.pad(speech, (0, -len(speech) % BLOCK))
