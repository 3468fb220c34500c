"""The speaker: an output stream that stays open, and says only the latest thing asked of it."""

import functools
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

import numpy as np
import soxr

from voice.audio import BLOCK, RATE, AudioError, Samples
from voice.closing import Closeable
from voice.devices.discovery import Kind
from voice.devices.faults import Faults
from voice.devices.microphone import BACKLOG, Timed
from voice.devices.stream import RETRY_S, Stream
from voice.synthesis.voice import Voice

PAUSE = 12  # blocks between sentences
SILENT = np.zeros(BLOCK, np.float32)
# Too faint to hear. On exact zeros some Bluetooth speakers sleep, and then miss the first word.
HISS = np.random.default_rng(0).uniform(-1e-4, 1e-4, BLOCK).astype(np.float32)


class Speaker(Closeable):
    """Raises AudioError if there is none. Later faults go to `on_trouble`, and "" follows when they end."""

    def __init__(self, voice: Voice, device: str | None, on_trouble: Callable[[str], None]) -> None:
        self.played: deque[Timed] = deque(maxlen=2 * BACKLOG)
        self._followers: list[deque[Timed]] = []
        self._voice = voice
        self._faults = Faults(on_trouble)
        self._changed = threading.Condition()
        self._script: deque[str | Samples] = deque()  # to be said, from the first that needs synthesising
        self._sound: deque[Samples] = deque()  # to be said, in blocks
        self._ahead = deque(["Ready."])  # starts the worker, so that a missing engine is known early
        self._closed = False
        self._resampler = functools.cache(lambda rate: soxr.ResampleStream(RATE, rate, 1))
        self._resampled = SILENT[:0]
        self._stream = Stream(Kind.SPEAKER, device, self._fill, self._faults)
        self._thread = threading.Thread(target=self._synthesise, name="synthesis", daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        with self._changed:
            return bool(self._script or self._sound)

    def say(self, script: Sequence[str | Samples]) -> None:
        """Cut off whatever is being said, and play these sentences and sounds. Returns at once."""
        with self._changed:
            self._sound.clear()
            self._script = deque(script)
            self._cue()
            self._changed.notify_all()

    def prepare(self, sentences: Sequence[str]) -> None:
        """Synthesise these, in order and before any asked for earlier, while there is nothing to say."""
        with self._changed:
            wanted = dict.fromkeys([*sentences, *self._ahead])
            self._ahead = deque(sentence for sentence in wanted if self._voice.cached(sentence) is None)
            self._changed.notify_all()

    def follow(self) -> deque[Timed]:
        """A copy of `played` that is kept up, for whoever has to cancel the echo."""
        with self._changed:
            self._followers.append(self.played.copy())
            return self._followers[-1]

    def unfollow(self, copy: deque[Timed]) -> None:
        with self._changed:
            self._followers = [each for each in self._followers if each is not copy]

    def set_pace(self, pace: float) -> None:
        """How fast to speak from now on, as a share of the voice's own speed."""
        self._voice.pace = pace

    def hush(self) -> None:
        self.say(())

    def wait(self) -> None:
        """Return when the last word is out, or cannot get out."""
        with self._changed:
            self._changed.wait_for(lambda: not self.speaking)
        time.sleep(self._stream.latency)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.hush()
        self._stream.close()
        self._resampler.cache_clear()  # soxr complains at exit of any that a hung stream still holds
        self._voice.close()
        self._thread.join()
        self._voice.close()  # in case the thread was just starting a worker

    def _cue(self) -> None:
        """Moves all that is ready from the start of the script to the sound."""
        while self._script:
            first = self._script[0]
            if (samples := self._voice.cached(first) if isinstance(first, str) else first) is None:
                return
            self._script.popleft()
            self._sound.extend(np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK))
            self._sound.extend([SILENT] * PAUSE)

    def _synthesise(self) -> None:
        while (sentence := self._next_sentence()) is not None:
            try:
                samples = self._voice.samples(sentence)
            except AudioError as error:
                with self._changed:
                    if self._closed:
                        return
                    self._ahead.clear()
                    if self._script and self._script[0] == sentence:
                        self.hush()
                self._faults.begin("voice", str(error))
                continue
            self._faults.end("voice")
            with self._changed:
                if self._script and self._script[0] == sentence:
                    self._script[0] = samples
                    self._cue()

    def _next_sentence(self) -> str | None:
        with self._changed:
            while not self._closed:
                if self._stream.gone:
                    self.hush()  # it would be stale by the time that the speaker is back
                if self._script:
                    return str(self._script[0])
                if self._ahead:
                    return self._ahead.popleft()
                self._changed.wait(RETRY_S)
        return None

    def _fill(self, frames: Samples, rate: int) -> None:
        while len(self._resampled) < len(frames):
            block = self._next_block()
            self._resampled = np.concatenate(
                [self._resampled, self._resampler(rate).resample_chunk(block + HISS)]
            )
        frames[:] = self._resampled[: len(frames), None]
        self._resampled = self._resampled[len(frames) :]

    def _next_block(self) -> Samples:
        with self._changed:
            if len(self._sound) == 1:
                self._changed.notify_all()
            played = Timed(time.monotonic(), self._sound.popleft() if self._sound else SILENT)
            for record in (self.played, *self._followers):
                record.append(played)
            return played.block
