"""From the last word of a call to the first sound of the answer, through the real game and audio stack.

Run `python -m benchmarks.live`. The calls are synthetic, the room is quiet, and the sound card is virtual:
PortAudio's and PulseAudio's buffers are counted, and a real device's would add to them.
"""

import argparse
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from statistics import median, quantiles

import numpy as np

from benchmarks.callers import Call, calls
from benchmarks.web import open_pages
from simulation.live import LiveGame
from simulation.model import find
from simulation.soundcard import AUDIBLE, SoundCard
from voice.audio import RATE

MEDIAN_MS, P95_MS, LAUNCH_MS, MEGABYTES = 450, 700, 3000, 400
LAUNCHES = 5
PAUSE_SECONDS = 0.5  # between the referee's last word and the next call
MISSED_SECONDS = 3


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


def play(script: list[Call], flags: list[str]) -> tuple[list[float | None], float]:
    """Each reply's delay, and the memory in use at the end."""
    with SoundCard() as card, LiveGame(card, find(), *flags) as game, ExitStack() as pages:
        if "--web" in flags:
            pages.enter_context(open_pages(re.findall(r"http://\S+", game.notice("http://"))[0]))
        card.speaker.first_sound(game.launched)
        return [reply_ms(card, game, call) for call in script], game.megabytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100)
    parser.add_argument("--tables", type=int, default=2, help="games that share the calls, all at once")
    parser.add_argument("--web", action="store_true", help="with 20 pages open on each game, one stalled")
    args = parser.parse_args()
    flags = ["--web", "--port", "0"] if args.web else []
    script = calls(args.calls)
    launch = median(launch_ms(flags) for _ in range(LAUNCHES))
    with ThreadPoolExecutor(args.tables) as pool:
        games = list(pool.map(lambda table: play(script[table :: args.tables], flags), range(args.tables)))
    delays = [delay for replies, _ in games for delay in replies if delay is not None]
    rows = [
        ("Reply, median, ms", median(delays), MEDIAN_MS),
        ("Reply, 95th percentile, ms", quantiles(delays, n=20)[-1], P95_MS),
        (f"Launch to listening, median of {LAUNCHES}, ms", launch, LAUNCH_MS),
        ("Memory of the game and its worker, MB", max(memory for _, memory in games), MEGABYTES),
    ]
    print(f"{len(delays)} of {args.calls} calls answered rightly\n\n| | Measured | Target |\n|---|---|---|")
    for name, measured, target in rows:
        print(f"| {name} | {measured:.0f} | {target} |")
    return int(any(measured > target for _, measured, target in rows))


if __name__ == "__main__":
    sys.exit(main())
