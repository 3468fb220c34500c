"""PortAudio, on a thread of its own. It is not thread-safe, and any call into it may never return.

A frozen sound server hangs it, and on macOS it can deadlock as a stream stops.
"""

import atexit
import ctypes
import functools
import os
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from voice import system
from voice.audio import AudioError

TIMEOUT_S = 5.0  # a Bluetooth device takes a few to open
CLOSING_S = 1.0
_STDERR = 2

T = TypeVar("T")


class Frozen(AudioError):
    """PortAudio has not returned in time. It still may."""


class _Thread(threading.Thread):
    """Not an executor's, which the interpreter would wait for at exit."""

    def __init__(self) -> None:
        super().__init__(name="PortAudio", daemon=True)
        self.jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self.busy_since: float | None = None
        self.start()

    def run(self) -> None:
        while True:
            job, future = self.jobs.get()
            self.busy_since = time.monotonic()
            try:
                settle = functools.partial(future.set_result, job())
            except Exception as error:
                settle = functools.partial(future.set_exception, error)
            self.busy_since = None
            settle()


_thread = _Thread()
_closers: list[threading.Thread] = []


def submit(job: Callable[[], T]) -> Future[T]:
    """Jobs run one at a time, in order."""
    future: Future[T] = Future()
    _thread.jobs.put((job, future))
    return future


def call(job: Callable[[], T], timeout_s: float = TIMEOUT_S) -> T:
    """The job's result. Time for which PortAudio has hung already counts against the timeout."""
    if threading.current_thread() is _thread:
        return job()
    now = time.monotonic()
    deadline = (_thread.busy_since or now) + timeout_s
    try:
        return submit(job).result(max(deadline - now, 0))
    except TimeoutError:
        raise Frozen("The sound system is not answering. Restart it, or the computer.") from None


@functools.cache
def library() -> Any:
    """The sounddevice module. Importing it starts PortAudio, which a typed game does without."""
    errors = os.dup(_STDERR)
    try:
        return call(_start)
    finally:  # sounddevice shuts off standard error as it starts, and so for good if it hangs there
        os.dup2(errors, _STDERR)
        os.close(errors)


def _start() -> Any:
    system.quieten_sound_libraries()
    try:
        import sounddevice
    except OSError as error:
        raise AudioError(f"Sound needs the PortAudio library: {system.install_hint('portaudio')}") from error
    except Exception as error:  # its own error class is out of reach when the import fails
        raise AudioError(f"The sound system would not start: {error}") from error
    # A stream may be hung at exit. Python must neither wait for it, nor unload the library under it.
    atexit.unregister(sounddevice._exit_handler)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(sounddevice._lib))
    return sounddevice


def close(stream: Any) -> None:
    """One that will not close is left behind, so that others can still be opened."""
    closer = threading.Thread(target=stream.close, name="closing", daemon=True)
    closer.start()
    closer.join(CLOSING_S)
    _closers[:] = [each for each in (*_closers, closer) if each.is_alive()]


def restart() -> None:
    """PortAudio lists devices only as it starts. sounddevice has no public way to start it again."""
    if not any(closer.is_alive() for closer in _closers):  # it would free what they are using
        library()._lib.Pa_Terminate()
        library()._lib.Pa_Initialize()
