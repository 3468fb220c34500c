"""Many phones as microphones at a simulated table: the delay and the load, then the memory over hours.

usage: python -m benchmarks.phones [--phones N] [--hours HOURS]

The first part runs in real time, for a minute. The calls are synthetic. Needs Flite.
"""

import argparse
import http.client
import json
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from re import findall
from statistics import median
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import numpy as np
import psutil

from benchmarks.callers import FACES, WORDINGS, Call, rolls
from simulation.live import LiveGame
from simulation.model import find
from simulation.phones import at_each_microphone
from simulation.soundcard import SoundCard
from simulation.voices import LEVEL, say
from voice.audio import RATE, Samples
from voice.microphones.live import LiveMicrophones
from voice.microphones.phone import Piece

PLAYERS = ["Sam", "Alex", "Tom", "Maria"]
VOICES = ["flite:rms", "flite:slt", "flite:awb"]
NOISE = LEVEL / 16  # too soft for the sound card's tape to count as a sound
FIRST_CALL_S, EVERY_S = 12, 7
PIECE = RATE // 20
SHARED = ("--share", "--address", "127.0.0.1", "--port", "0", "--brief")
Script = list[tuple[float, Call]]  # when each call ends


def table(players: list[str], count: int) -> tuple[dict[str, Samples], Script]:
    turns = zip(rolls()[:count], cycle(WORDINGS), cycle(VOICES))
    calls = [Call(dice, say(words.format(*dice), voice)) for dice, words, voice in turns]
    starts = FIRST_CALL_S + EVERY_S * np.arange(count)
    lines = [(player, at, call.samples) for player, at, call in zip(cycle(players), starts, calls)]
    heard = at_each_microphone(players, lines, starts[-1] + EVERY_S, NOISE)
    return heard, [(at + len(call.samples) / RATE, call) for at, call in zip(starts, calls, strict=True)]


def report(script: Script, began: float, game: LiveGame, card: SoundCard, cpu_share: float) -> None:
    delays = []
    for end, call in script:
        due = (each for each in game.answers if 0 < each.at - began - end < EVERY_S / 2)
        dice = sorted(FACES.index(face) + 1 for face in call.dice)
        if answer := next((each for each in due if sorted(each.state["dice"] or []) == dice), None):
            delays.append(round(1000 * (card.speaker.first_sound(answer.at - 0.05) - began - end)))
    print(f"{len(delays)} of {len(script)} calls answered rightly, in {len(game.answers) - 1} answers")
    print(f"Reply: {median(delays or [np.nan]):.0f} ms at the median, of {delays}")
    print(f"The referee took {cpu_share:.2f} of a core and {game.megabytes():.0f} MB")


def link(game: LiveGame) -> str:
    with urlopen(findall(r"http://\S+", game.notice("http://"))[0] + "link") as answer:
        return json.load(answer)["secure_url"]


def wait_until(moment: float) -> None:
    time.sleep(max(moment - time.monotonic(), 0))


def crowd(count: int) -> None:
    """Programs stand in for the browsers, and post as they do. The computer's microphone is muted."""
    heard, script = table(seats := [str(number) for number in range(count)], 6)
    with SoundCard() as card, card.muted(), LiveGame(card, find(), *SHARED) as game:
        url, unchecked = urlsplit(link(game)), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        card.speaker.quiet(1)

        def send(seat: str) -> tuple[int, int]:
            """How many samples were taken, and how many of those without complaint."""
            connection = http.client.HTTPSConnection(url.netloc, context=unchecked)
            sound, sent, taken, used = (heard[seat].clip(-1, 1) * 32767).astype("<i2"), 0, 0, 0
            while sent < len(sound):
                wait_until(began + (sent + PIECE) / RATE)
                end = min(int((time.monotonic() - began) * RATE), len(sound))
                start, sent = max(sent, end - 8 * PIECE), end
                label = urlencode({"phone": seat, "rate": RATE, "start": start})
                connection.request("POST", f"{url.path}sound?{label}", sound[start:end].tobytes())
                answer = connection.getresponse()
                taken, used = (
                    taken + (end - start) * (answer.status == 200),
                    used + (end - start) * (not answer.read()),
                )
            return taken, used

        began, cpu = time.monotonic(), game.cpu_seconds()
        with ThreadPoolExecutor(len(seats)) as pool:
            taken, used = np.mean(list(pool.map(send, seats)), axis=0) / len(heard[""])
        print(f"{len(seats)} phones: {taken:.1%} of their sound was taken, and {used:.1%} without complaint")
        report(script, began, game, card, (game.cpu_seconds() - cpu) / (time.monotonic() - began))


def hours(count: float) -> None:
    """The stages before the listener, as fast as they go. Each phone is reloaded every ten minutes."""
    live, (heard, _) = LiveMicrophones(None), table(PLAYERS, 6)
    stream, given, memory, length = live.blocks(), 0, [], len(heard[""])
    for at in range(0, round(count * 3600 * RATE), PIECE):
        for number, player in enumerate(PLAYERS):
            start = (at + number * 60 * RATE) % (600 * RATE)
            live.receive(
                Piece(player, player, RATE, start, heard[player][at % length :][:PIECE], time.monotonic())
            )
        while given < at - RATE:
            given += len(next(stream))
        if at % (10 * RATE) == 0:
            memory.append(psutil.Process().memory_info().rss / 1e6)
    print(
        f"Most memory in each quarter of {count:g} hours, with four phones, MB:",
        [round(float(part.max()), 1) for part in np.array_split(memory, 4)],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=20)
    parser.add_argument("--hours", type=float, default=0.5)
    args = parser.parse_args()
    crowd(args.phones)
    hours(args.hours)
