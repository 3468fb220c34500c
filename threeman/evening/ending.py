"""Serving the ending for a while after the game, and giving the port up to the next referee."""

import time
from collections.abc import Callable

from threeman.errors import notify
from threeman.storage import evening_files

ENDING_MINUTES = 10
HANDOVER_SECONDS = 3
LOOK_SECONDS = 0.1

# The file holds one of these for as long as a referee serves an ending.
_SERVING, _ASKED_TO_STOP = "serving", "asked to stop"


def serve_ending(is_stopped: Callable[[], bool], close_server: Callable[[], None]) -> None:
    evening_files.write("ending.json", _SERVING)
    notify(f"The score stays on the pad for {ENDING_MINUTES} minutes. Ctrl-C closes it now.")
    _wait(
        60 * ENDING_MINUTES, lambda: is_stopped() or evening_files.read("ending.json", str) == _ASKED_TO_STOP
    )
    close_server()
    evening_files.forget("ending.json")


def close_earlier_ending() -> None:
    if evening_files.read("ending.json", str):
        evening_files.write("ending.json", _ASKED_TO_STOP)
        _wait(HANDOVER_SECONDS, lambda: not evening_files.read("ending.json", str))
        evening_files.forget("ending.json")  # in case that referee was killed


def _wait(seconds: float, is_over: Callable[[], bool]) -> None:
    deadline = time.monotonic() + seconds
    while not is_over() and time.monotonic() < deadline:
        time.sleep(LOOK_SECONDS)
