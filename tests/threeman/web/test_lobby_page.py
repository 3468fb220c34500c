"""Setting a table up from a TV and phones, and playing on with a live microphone."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine.actions import Roll
from simulation import chromium
from simulation.devices import SMALL_PHONE, TV, until
from simulation.pads import Served, hosted
from simulation.soundcard import SoundCard
from simulation.table import ROOT
from threeman.referee.call import VOICE, Call
from threeman.views.pad import MicrophoneState
from voice import files

# The bar falls again at once, so the page itself notes that it has jumped.
NOTE_LEVEL = """() => new MutationObserver(([{ target }]) => window.hasJumped ||= target.value > 0)
    .observe(document.getElementById("level"), { attributes: true })"""


def join(device, names):
    device.fill("#arriving input", names)
    device.press("Join")
    device.shows_all("#arriving input", [""], "each.value")


def test_guests_join_the_host_chooses_and_care_outlasts_a_change_of_table(visit):
    with hosted(shared=True) as evening:
        phone, tv = visit(evening.url), visit(evening.url, TV)
        tv.shows_all(".invitation img", [True], "each.naturalWidth > 0")
        tv.shows_all("#starting :disabled", ["Start"])
        join(tv, "Sam, <b>Jo</b> and tom")
        phone.shows_all(".guest .name", ["Sam", "<b>Jo</b>", "Tom"])
        join(phone, "tom")
        phone.shows("#reply", "Tom is at the table already")
        phone.press("This is me", "Water for Tom", phone.seat("Tom"))
        phone.press("Move up", times=2)
        tv.shows_all(".guest .name", ["Tom", "Sam", "<b>Jo</b>"])
        phone.press("Close", re.compile("^Rules"), re.compile("^hatman"), "Close")
        tv.press(re.compile("^six man"), tv.seat("Sam"), "Gets the hat")
        phone.shows("#folded", "Hatman, with six man")
        tv.press("Start")

        phone.shows("#said", "Tom is on water")
        phone.shows_all("#mine [aria-pressed=true]", ["Water"])
        phone.roll(2, 5)
        phone.press("More", "Change the table", "Yes")
        tv.shows("#lobby-last-game", "over 1 roll")
        tv.press(tv.seat("Tom"), "Is leaving")
        tv.shows_all(".guest .name", ["Sam", "<b>Jo</b>"])
        join(tv, "Tom")
        tv.wait_for("[aria-label='Water for Tom'][aria-pressed=true]")


def test_a_phone_takes_a_seat_only_when_asked_and_under_any_spelling(visit):
    with hosted() as evening:
        evening.type("Zoë, Sam", "Zoë is on water")
        phone = visit(evening.url)
        join(phone, "Kim")
        phone.shows("#reply", "Kim has a seat")
        assert not phone.each("#mine")
        join(phone, "Zoe")
        phone.shows("#reply", "Zoë is at the table already")
        phone.press("This is me")
        join(phone, "Tom")
        phone.press("Points", "Teach us")
        phone.shows_all("#basics [aria-pressed=true]", ["Points", "Teach us"])
        phone.shows_all("#mine p", ["Zoë"])


def test_a_lobby_has_its_microphone_in_view_and_a_tap_can_replace_a_misheard_roll(visit):
    with hosted() as evening:
        evening.microphone = MicrophoneState(0.6, listening=True)
        evening.type("Sam, Alex, Tom", "Sam is the three man")
        phone = visit(evening.url, SMALL_PHONE)
        phone.shows_all(
            "#level", [[0.6, True]], "[each.value, each.getBoundingClientRect().bottom < innerHeight]"
        )
        phone.press("Start")
        phone.shows("#said", "Three Man")
        evening.post(Call(Roll((4, 5)), "four and five", VOICE))
        phone.shows("#said", "Four and five")
        phone.roll(4, 5)
        phone.shows("#reply", "Counted already: someone said “four and five”")
        phone.roll(2, 6)
        phone.press("Use mine")
        phone.shows("#said", "Corrected: Six and two")
        assert evening.snapshot.game.rolls == 1


@pytest.mark.parametrize("browser", [chromium], ids=["chromium"], indirect=True)
def test_the_lobby_shows_the_microphone_and_then_taps_mix_with_speech(visit, home, model, monkeypatch):
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    with SoundCard() as card, ThreadPoolExecutor(1) as player:
        for name, value in card.env.items():
            monkeypatch.setenv(name, value)
        with Served(home, "play", "--web", "--port", 0, "--model", model, "--brief") as evening:
            phone = visit(evening.url)
            join(phone, "Sam, Alex, Tom")
            phone.shows("#starting", "Ready")
            phone.shows("#connection", "Listening")
            phone.run(NOTE_LEVEL)
            until(lambda: (card.speak(call), phone.run("() => window.hasJumped"))[1])
            card.microphone.quiet(1)  # a roll in the lobby counts for nothing
            phone.press("Start")
            phone.shows("#said", "Three Man")
            evening.type("stop talking")
            phone.shows_calls("stop talking")
            phone.shows("#connection", "Listening")
            card.speaker.quiet(0.5)

            speaking = player.submit(card.speak, call)
            assert card.microphone.first_sound(time.monotonic())
            phone.roll(4, 5)
            speaking.result()
            phone.shows("#said, #reply", "Counted already")
            phone.shows("#night h2", "over 1 roll")
