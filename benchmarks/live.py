"""From the last word of a call to the first sound of the answer, through the real game and audio stack.

usage: python -m benchmarks.live [--calls N] [--web]

It runs in real time, at about five seconds a call. The calls are synthetic, the room is quiet, and the sound
card is virtual: PortAudio's and PulseAudio's buffers are counted, and a real device's would add to them.
"""

import argparse
import os
import re
import sys
import time
from contextlib import ExitStack, suppress
from statistics import median

import numpy as np

from benchmarks.callers import Call, calls
from benchmarks.web import open_pages
from simulation.live import LiveGame
from simulation.model import find
from simulation.soundcard import AUDIBLE, SoundCard
from voice.audio import RATE

MEDIAN_MS, P95_MS, LAUNCH_MS, MEGABYTES = 450, 700, 3000, 400
LAUNCHES = 3
PAUSE_SECONDS = 0.5  # between the referee's last word and the next call
MISSED_SECONDS = 3
REMARK = "Tom has a new bicycle"  # which makes the game load the care model, as any real talk would


def launch_ms(flags: list[str]) -> float:
    with SoundCard() as card, LiveGame(card, find(), *flags) as game:
        return 1000 * (game.answers[0].at - game.launched)


def reply_ms(card: SoundCard, game: LiveGame, call: Call) -> float | None:
    """None when the call is missed, or misheard."""
    card.speaker.quiet(PAUSE_SECONDS)
    number, before = len(game.answers), time.monotonic()
    card.speak(call.samples)
    # The first sound is the one that the tape marks plainly, so the last is timed from it.
    onset = int(np.argmax(np.abs(call.samples) > AUDIBLE))
    last_word = card.microphone.first_sound(before) + (len(call.samples) - onset) / RATE
    with suppress(TimeoutError):
        if call.answered_by(game.answer(number, MISSED_SECONDS).said):
            return 1000 * (card.speaker.first_sound(before) - last_word)
    return None


def play(script: list[Call], flags: list[str]) -> tuple[list[float], float]:
    """The delay of each right reply, and the memory in use at the end."""
    delays = []
    with SoundCard() as card, LiveGame(card, find(), *flags) as game, ExitStack() as pages:
        if "--web" in flags:
            pages.enter_context(open_pages(re.findall(r"http://\S+", game.notice("http://"))[0]))
        game.type(REMARK)
        game.type("stop talking")
        for call in script:
            delays.append(delay := reply_ms(card, game, call))
            print(*call.dice, "missed" if delay is None else f"{delay:.0f} ms", file=sys.stderr)
        return [delay for delay in delays if delay is not None], game.megabytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=30)
    parser.add_argument("--web", action="store_true", help="with 20 pages open, one stalled")
    args = parser.parse_args()
    flags = ["--web", "--port", "0"] if args.web else []
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled once
    launch = median(launch_ms(flags) for _ in range(LAUNCHES))
    delays, megabytes = play(calls(args.calls), flags)
    rows = [
        ("Reply, median, ms", median(delays), MEDIAN_MS),
        ("Reply, 95th percentile, ms", np.percentile(delays, 95), P95_MS),
        (f"Launch to listening, median of {LAUNCHES}, ms", launch, LAUNCH_MS),
        ("Memory of the game and its worker, MB", megabytes, MEGABYTES),
    ]
    print(f"{len(delays)} of {args.calls} calls answered rightly\n\n| | Measured | Target |\n|---|---|---|")
    for name, measured, target in rows:
        print(f"| {name} | {measured:.0f} | {target} |")
    return int(any(measured > target for _, measured, target in rows))


if __name__ == "__main__":
    sys.exit(main())
