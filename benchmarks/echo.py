"""The real game with its speaker wired to its microphone: does it obey itself, and can it be interrupted?

Run `python -m benchmarks.echo`. Each wiring has a game and a virtual sound card of its own, all at once.
Typed lines bring on the announcements, so any other answer is the referee obeying itself. Then synthetic
calls are made while it reads the rules. The echo is linear and steady, which is kinder than a real room.
"""

import argparse
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from typing import NamedTuple

from benchmarks.callers import Call, calls, rolls
from simulation.live import LiveGame
from simulation.model import find
from simulation.soundcard import SoundCard, above, loudness, reverberant

HEARD_TARGET = 0.9
SETTLE_SECONDS = 0.5  # after the echo, for the listener to act on it
FIRST_SENTENCE_SECONDS = 0.85
CUT_EVERY = 3  # announcements; cut after the dice, one is exactly a call
MISSED_SECONDS = 2
STOPPED_SECONDS = 8  # longer than an announcement, and far shorter than the rules


class Wiring(NamedTuple):
    gain: float
    delay: float
    rings: bool


class Outcome(NamedTuple):
    announcements: int
    obeyed: int
    calls: int
    heard: int  # rightly, and the referee stopped reading
    wrong: int


WIRINGS = (
    Wiring(0.05, 0.04, rings=False),
    Wiring(0.1, 0.3, rings=True),
    Wiring(0.2, 0.1, rings=True),
    Wiring(0.3, 0.3, rings=False),
    Wiring(1.0, 0.04, rings=True),  # a call 10 dB above this clips the microphone
)


def announce(card: SoundCard, game: LiveGame, wiring: Wiring, count: int) -> int:
    """Gives the number of answers that nobody asked for."""
    lines = ["what can I say", *islice(cycle("{} and {}".format(*dice) for dice in rolls()), count - 1)]
    asked = 1  # the opening words
    for number, line in enumerate(lines, 1):
        card.speaker.quiet(wiring.delay + SETTLE_SECONDS, patience=120)
        card.speaker.first_sound(game.type(line).at)
        asked += 1
        if number % CUT_EVERY == 0:
            time.sleep(FIRST_SENTENCE_SECONDS)
            game.type("stop talking")
            asked += 1
    card.speaker.quiet(wiring.delay + 2 * SETTLE_SECONDS, patience=120)
    return len(game.answers) - asked


def interrupt(card: SoundCard, game: LiveGame, call: Call, after: float) -> bool | None:
    """True if the call is heard and ends the reading, None if it does nothing, and False if it does wrong."""
    card.speaker.first_sound(game.type("read the rules").at)
    time.sleep(after)
    number = len(game.answers)
    card.speak(call.samples)
    with suppress(TimeoutError):
        said = game.answer(number, MISSED_SECONDS).said
        card.speaker.quiet(SETTLE_SECONDS, STOPPED_SECONDS)
        return None if said.endswith("?") and "." not in said else call.answered_by(said)
    return None


def measure(wiring: Wiring, announcements: int, script: list[Call], decibels: float) -> Outcome:
    response = reverberant() if wiring.rings else (1.0,)
    chance = random.Random(0)
    with SoundCard() as card, card.wired(wiring.gain, wiring.delay, response), LiveGame(card, find()) as game:
        card.speaker.first_sound(game.launched)
        obeyed = announce(card, game, wiring, announcements)
        echo = wiring.gain * loudness(card.speaker.since(game.launched))
        louder = [call._replace(samples=above(decibels, echo, call.samples)) for call in script]
        results = [interrupt(card, game, call, wiring.delay + chance.uniform(0.1, 1.5)) for call in louder]
    return Outcome(announcements, obeyed, len(script), results.count(True), results.count(False))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--announcements", type=int, default=50)
    parser.add_argument("--calls", type=int, default=25)
    parser.add_argument("--decibels", type=float, default=10, help="of the calls, above the echo")
    args = parser.parse_args()
    script, ways = calls(args.calls), len(WIRINGS)

    def share(place: int) -> Outcome:
        mine = script[place * len(script) // ways : (place + 1) * len(script) // ways]
        return measure(WIRINGS[place], max(1, args.announcements // ways), mine, args.decibels)

    with ThreadPoolExecutor(ways) as pool:
        outcomes = list(pool.map(share, range(ways)))
    total = Outcome(*map(sum, zip(*outcomes, strict=True)))
    print(
        "| Gain | Delay, ms | Room | Announcements | Obeyed | Calls | Heard | Misheard |\n" + "|---" * 8 + "|"
    )
    for (gain, delay, rings), outcome in zip(WIRINGS, outcomes, strict=True):
        print(
            f"| {gain}", round(1000 * delay), "ringing" if rings else "dry", *outcome, sep=" | ", end=" |\n"
        )
    print("| All", "", "", *total, sep=" | ", end=" |\n")
    return int(total.obeyed > 0 or total.heard < HEARD_TARGET * total.calls)


if __name__ == "__main__":
    sys.exit(main())
