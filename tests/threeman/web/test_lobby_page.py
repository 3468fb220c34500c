"""Setting a table up from a TV and phones, and playing on with a live microphone."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from playwright.sync_api import expect

from simulation.browser import TV, Served
from simulation.soundcard import SoundCard
from simulation.table import ROOT
from voice import files

SHARED = ("--share", "--address", "127.0.0.1", "--port", 0)


def join(device, *names):
    for name in names:
        device.locator("#arriving input").fill(name)
        device.page.keyboard.press("Enter")
        expect(device.locator("#arriving input")).to_be_empty()


def test_guests_join_the_host_chooses_and_care_outlasts_a_change_of_table(visit, home):
    with Served(home, "play", "--text", *SHARED) as evening:
        tv, phone = visit(evening.url, TV), visit(evening.url)
        expect(tv.page.get_by_alt_text("The link as a QR code")).not_to_have_js_property("naturalWidth", 0)
        expect(tv.button("Start")).to_be_disabled()
        join(tv, "Sam", "<b>Jo</b>")
        join(phone, "tom")
        phone.locator("#arriving input").fill("Sam")
        phone.press("Join")
        phone.shows("#reply", "there twice")
        phone.press("Move Tom up")
        expect(tv.locator(".guest .name")).to_have_text(["Sam", "Tom", "<b>Jo</b>"])
        phone.press(phone.seat("Tom"), "On water", "Close")
        tv.press(re.compile("^hatman"), re.compile("^six man"), tv.seat("Sam"), "Gets the hat")
        phone.shows("#lobby-rule-set", "Hatman rules, with six man")
        tv.press("Start")

        phone.shows("#said", "Tom is on water")
        phone.roll(2, 5)
        phone.shows("#mine p", "Water")  # the phone that he joined from
        phone.press("More", "Change the table", "Yes")
        expect(tv.locator("#lobby-last-game .standings li").first).to_have_text("Tom1")
        tv.press(tv.seat("Tom"), "Is leaving")
        expect(tv.locator(".guest")).to_have_count(2)
        join(tv, "Tom")
        tv.shows(".guest:has-text('Tom') .tags", "water")


def test_the_host_changes_the_link_and_a_page_with_the_old_one_says_so(visit, home):
    with Served(home, "play", "--text", *SHARED) as evening:
        tv, phone = visit(evening.url, TV), visit(evening.url)
        tv.page.on("dialog", lambda question: question.accept())
        tv.press("Change the link")
        phone.shows("#notice", "This link is old")
        expect(tv.page).not_to_have_url(evening.url)
        tv.shows("#lobby-invitation", tv.page.url)
        join(tv, "Sam")
        expect(tv.locator(".guest")).to_have_count(1)
        expect(phone.locator(".guest")).to_have_count(0)


def test_a_name_is_made_audible_and_then_taps_mix_with_speech(visit, home, model, monkeypatch):
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    with SoundCard() as card, ThreadPoolExecutor(1) as player:
        for name, value in card.env.items():
            monkeypatch.setenv(name, value)
        with Served(home, "play", "--web", "--port", 0, "--model", model, "--brief") as evening:
            phone = visit(evening.url)
            join(phone, "Sam", "Xochitl", "Tom")
            phone.shows("#starting", "Choose how to say Xochitl")
            phone.press(phone.locator(".unheard button").first)
            phone.shows("#starting", "Ready")
            speaking = player.submit(card.speak, call)
            phone.locator("#level:not([value='0'])").wait_for()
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
            phone.shows("#said", "Counted already")
            phone.roll(2, 6)
            phone.shows("#night h2", "over 2 rolls")
