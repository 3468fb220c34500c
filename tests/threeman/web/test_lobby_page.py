"""Setting a table up from a TV and phones, and playing on with a live microphone."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from simulation import chromium
from simulation.devices import TV, Target
from simulation.pads import Served, hosted
from simulation.soundcard import SoundCard
from simulation.table import ROOT
from voice import files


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
        phone.shows("#sheet", "Tom is at the table already")
        phone.press("This is me", "Move Tom up")
        tv.shows_all(".guest .name", ["Sam", "Tom", "<b>Jo</b>"])
        phone.press(phone.seat("Tom"), "On water", "Close")
        tv.press(re.compile("^hatman"), re.compile("^six man"), tv.seat("Sam"), "Gets the hat")
        phone.shows("#lobby-rule-set", "Hatman rules, with six man")
        tv.press("Start")

        phone.shows("#said", "Tom is on water")
        phone.shows_all("#mine [aria-pressed=true]", ["Water"])
        phone.roll(2, 5)
        phone.press("More", "Change the table", "Yes")
        tv.shows("#lobby-last-game", "over 1 roll")
        tv.press(tv.seat("Tom"), "Is leaving")
        tv.shows_all(".guest .name", ["Sam", "<b>Jo</b>"])
        join(tv, "Tom")
        tv.shows("#guest-list li:last-child .tags", "water")


@pytest.mark.parametrize("browser", [chromium], ids=["chromium"], indirect=True)
def test_a_name_is_made_audible_and_then_taps_mix_with_speech(visit, home, model, monkeypatch):
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    with SoundCard() as card, ThreadPoolExecutor(1) as player:
        for name, value in card.env.items():
            monkeypatch.setenv(name, value)
        with Served(home, "play", "--web", "--port", 0, "--model", model, "--brief") as evening:
            phone = visit(evening.url)
            join(phone, "Sam, Xochitl, Tom")
            phone.shows("#starting", "Choose how to say Xochitl")
            phone.press(Target(".unheard button"))
            phone.shows("#starting", "Ready")
            speaking = player.submit(card.speak, call)
            phone.wait_for("#level:not([value='0'])")
            speaking.result()
            card.microphone.quiet(1)  # a roll in the lobby counts for nothing
            phone.press("Start")
            phone.shows("#said", "Three Man")
            evening.type("stop talking")
            phone.shows_calls("stop talking")
            phone.shows("#connection", "Listening")
            card.speaker.quiet(0.5)

            phone.roll(4)
            speaking = player.submit(card.speak, call)
            assert card.microphone.first_sound(time.monotonic())
            phone.roll(5)
            speaking.result()
            phone.shows("#said, #reply", "Counted already")
            phone.roll(2, 6)
            phone.shows("#night h2", "over 2 rolls")
