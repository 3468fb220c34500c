"""Phones as microphones, with synthetic calls at a simulated table. Needs Flite and Chromium.

usage: python -m benchmarks.phones game | crowd [PHONES] | hours [HOURS [PHONES]]
"""

import http.client
import json
import ssl
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from re import findall
from statistics import median
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import numpy as np
import psutil

from benchmarks.callers import FACES, WORDINGS, Call, rolls
from simulation import chromium
from simulation.devices import PHONE
from simulation.live import LiveGame
from simulation.model import find
from simulation.phones import at_each_microphone, late
from simulation.soundcard import SoundCard
from simulation.voices import LEVEL, say
from voice import files
from voice.audio import BLOCK, RATE, Samples
from voice.microphones.live import LiveMicrophones
from voice.microphones.phone import Piece

PLAYERS = ["Sam", "Alex", "Tom", "Maria"]
VOICES = ["flite:rms", "flite:slt", "flite:awb"]
NOISE = LEVEL / 16  # too soft for the sound card's tape to count as a sound
FIRST_CALL_S, EVERY_S = 12, 7
PIECE = RATE // 20
SHARED = ("--share", "--address", "127.0.0.1", "--port", "0", "--brief")
# A fake microphone starts its file when it is opened, so the opening is held back until an agreed time.
OPEN_ON_TIME = """{
    const devices = navigator.mediaDevices, open = devices?.getUserMedia.bind(devices);
    if (devices) devices.getUserMedia = async wanted => {
        await new Promise(resume => setTimeout(resume, sessionStorage.openAt - Date.now()));
        return open(wanted);
    };
}"""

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


def browsers() -> None:
    """Sam's phone is 400 ms late, Alex's is locked for three calls, and Tom's is reloaded."""
    heard, script = table(PLAYERS, 16)
    heard["Sam"] = late(heard["Sam"], 0.4)
    heard[""][:BLOCK] = 0.5  # which tells when the room's sound began
    with ExitStack() as stack:
        wav = Path(stack.enter_context(tempfile.TemporaryDirectory()), "microphone.wav")
        card = stack.enter_context(SoundCard())
        game = stack.enter_context(LiveGame(card, find(), *SHARED, players=",".join(PLAYERS)))
        browser = stack.enter_context(chromium.launched(*chromium.with_a_microphone(wav)))
        phones = {each: browser.open(link(game), PHONE | {"ignore_https_errors": True}) for each in PLAYERS}
        for player, phone in phones.items():
            phone.page.add_init_script(OPEN_ON_TIME)
            phone.reload()
            phone.press(phone.seat(player), "This is me", "More", "Use my phone as a microphone")
        card.speaker.quiet(1)
        now = time.monotonic()
        stack.enter_context(ThreadPoolExecutor(1)).submit(card.speak, heard[""])
        began, cpu = card.microphone.first_sound(now), game.cpu_seconds()

        def start(player: str, act, patience_s: float = 1.5) -> None:
            at = time.monotonic() + patience_s
            files.save(wav, heard[player][round((at - began) * RATE) :])
            opening = 1000 * (time.time() + at - time.monotonic())
            phones[player].run("at => { sessionStorage.openAt = at }", opening)
            act(phones[player])
            wait_until(at + 1)  # or the next phone's file would be taken for this one's

        for player in PLAYERS:
            start(player, lambda phone: phone.press("Listen in front of me"))
        for call, happening in [
            (3, lambda: chromium.lock(phones["Alex"])),
            (6, lambda: start("Alex", lambda page: chromium.lock(page, False))),
            (9, lambda: start("Tom", lambda page: page.reload(), 4)),
            (15, lambda: None),
        ]:
            wait_until(began + script[call][0] + 2)
            print({player: "".join(phone.each("#own-microphone-words")) for player, phone in phones.items()})
            print("Seats that listen:", phones["Maria"].each(".seat:has(.tag) .name"))
            happening()
        report(script, began, game, card, (game.cpu_seconds() - cpu) / (time.monotonic() - began))


def crowd(count: float = 20) -> None:
    """Programs stand in for the browsers, and post as they do. The computer's microphone is muted."""
    heard, script = table(seats := [str(number) for number in range(int(count))], 6)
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


def hours(count: float = 4, phones: float = 4) -> None:
    """The stages before the listener, as fast as they go. Each phone is reloaded every ten minutes."""
    players, live = PLAYERS[: int(phones)], LiveMicrophones(None)
    heard, _ = table(players, 6)
    stream, given, memory, length = live.blocks(), 0, [], len(heard[""])
    for at in range(0, round(count * 3600 * RATE), PIECE):
        for number, player in enumerate(players):
            start = (at + number * 60 * RATE) % (600 * RATE)
            live.receive(
                Piece(player, player, RATE, start, heard[player][at % length :][:PIECE], time.monotonic())
            )
        while given < at - RATE:
            given += len(next(stream))
        if at % (60 * RATE) == 0:
            memory.append(psutil.Process().memory_info().rss / 1e6)
    print(
        "Most memory in each quarter, MB:",
        [round(float(part.max()), 1) for part in np.array_split(memory, 4)],
    )


if __name__ == "__main__":
    {"game": browsers, "crowd": crowd, "hours": hours}[sys.argv[1]](*map(float, sys.argv[2:]))
