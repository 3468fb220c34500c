"""A game from phones, in a real browser and at the speed of people."""

import time

import pytest
from playwright.sync_api import expect

from simulation.browser import CROWD, IN_FIREFOX, PATIENCE_MS, TV, Served, served_game

PLAYERS = ["Sam", "Alex", "Tom"]
BAD_NETWORK = pytest.mark.skipif(IN_FIREFOX, reason="only Chromium can be given a bad network")
RECORD = """box => {
    window.seen = [];
    new MutationObserver(() => seen.push(box.textContent)).observe(box, { childList: true });
}"""
TAP_AT = """taps => taps.forEach(([face, at]) =>
    setTimeout(() => document.querySelector(`[aria-label="Die ${face}"]`).click(), at - Date.now()))"""


def test_a_phone_plays_and_a_tv_follows_to_the_awards(visit, game):
    phone, tv = visit(game.url), visit(game.url, TV)
    expect(tv.locator(".seat:has([aria-label='Three Man']) .name")).to_have_text("Sam")
    phone.roll(4, 5)
    tv.shows_table("Alex", [0, 0, 1])
    expect(tv.page.get_by_role("img", name="Last roll: 4 and 5")).to_be_visible()
    phone.roll(2, 2)
    phone.shows("#hint", "Tap who gets the dice")
    phone.press(phone.seat("Sam"))
    tv.shows("#prompt", "Sam, roll both")
    phone.roll(1, 2)
    tv.shows_table("Tom", [3, 0, 1])

    phone.press("More", "End the game", "Yes")
    assert game.process.wait(PATIENCE_MS / 1000) == 0
    time.sleep(1.2)  # the pages find the referee gone
    for device in phone, tv:
        expect(device.locator("#over .standings li")).to_have_text(["Sam3", "Tom1", "Alex0"])
        device.shows("#over .awards", "Longest in the hatSam")
        expect(device.locator("#over polyline")).to_have_count(3)
        expect(device.locator("header")).to_have_text("Three Man Game over")


def test_three_phones_entering_one_roll_count_it_once(visit, game):
    quick, slow, late = (visit(game.url) for _ in range(3))
    slow.roll(2)
    soon = 1000 * time.time() + 1000
    quick.page.evaluate(TAP_AT, [[2, soon], [5, soon + 200]])
    late.page.evaluate(TAP_AT, [[5, soon + 500], [2, soon + 700]])
    late.shows("#reply", "got there first")
    slow.shows("#reply", "your die is cleared")
    slow.shows("#hint", "Tap both dice")
    slow.roll(5)
    slow.shows("#reply", "Counted already")
    slow.roll(4, 5)  # it is not one die out of step
    quick.shows_table("Tom", [2, 1, 1])
    quick.shows_calls("2 and 5", "4 and 5")


def test_a_kill_and_a_plain_resume_bring_the_same_page_back(visit, home):
    with served_game(home, PLAYERS, "--share", "--address", "127.0.0.1") as game:
        phone = visit(game.url)
        phone.roll(4, 5, 2)
        phone.shows_table("Alex", [0, 0, 1])
        game.process.kill()
    phone.shows("#notice", "threeman resume")
    with Served(home, "resume", "--text") as resumed:
        assert resumed.url == game.url
        phone.shows("#said", "Welcome back")
        resumed.type("2 6")
        phone.shows_table("Tom", [0, 0, 2])
        phone.shows("#hint", "Tap both dice")
    phone.shows("#over", "That's the game")


def test_a_double_tap_counts_once_and_undo_clears_a_held_die_first(visit, game):
    phone = visit(game.url)
    game.type("4 5", "2 6", "2 2")
    phone.shows("#hint", "Tap who gets the dice")
    phone.seat("Sam").dblclick(delay=30)
    phone.shows("#prompt", "Sam, roll both")
    phone.roll(3)
    phone.press("Undo")
    phone.shows("#hint", "Tap both dice")
    time.sleep(0.6)
    phone.button("Undo").dblclick(delay=30)
    phone.shows("#prompt", "who gets the dice")
    phone.press("Skip")
    phone.shows_calls("2 2", "Sam", "undo", "Skip")


@BAD_NETWORK
def test_quick_taps_on_a_slow_network_all_count_and_show_as_pending(visit, game):
    phone = visit(game.url)
    slow = {"offline": False, "latency": 250, "downloadThroughput": -1, "uploadThroughput": -1}
    network = phone.page.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    phone.locator("#pending").evaluate(RECORD)
    phone.page.keyboard.type("45264", delay=60)
    assert phone.page.evaluate("seen[0]") == "Sending 4 and 5…"
    phone.shows_calls("4 and 5", "2 and 6")
    game.type("Tom is on water")  # news between two dice is no reason to drop the first
    phone.shows("#said", "water")
    phone.roll(5)
    phone.shows_calls("4 and 5", "2 and 6", "Tom is on water", "4 and 5")
    expect(phone.locator("#pending")).to_be_empty()


def test_drinks_are_handed_out_by_tapping_seats_that_stay_put(visit, home):
    with served_game(home, CROWD[:10], "--rules", "hatman") as game:
        phone = visit(game.url)
        phone.roll(4, 4)
        phone.shows("#hint", "Tap a seat for each")
        phone.seat("Alex").hover()  # which may scroll to it
        places = phone.seat("Alex").bounding_box(), phone.button("Skip").bounding_box()
        phone.seat("Alex").click(click_count=4, delay=30)
        phone.shows("#hint", "4 to go")
        assert (phone.seat("Alex").bounding_box(), phone.button("Skip").bounding_box()) == places
        phone.press(phone.seat("Nguyen"), "Rest to Nguyen")
        phone.shows_table("Sam", [0, 4, 0, 0, 0, 4, 0, 0, 0, 0])

        phone.roll(1, 1)
        expect(phone.locator("#line")).to_have_attribute("placeholder", "The rule is…")
        phone.locator("#line").fill("no boxcars")
        phone.press("Send")
        expect(phone.locator("#rules li").first).to_contain_text("Sam's rule: no boxcars")


def test_passed_dice_are_entered_by_name_from_any_phone(visit, game):
    one, other = visit(game.url), visit(game.url)
    one.roll(2, 2)
    one.shows("#hint", "Tap who gets the dice")
    one.press(one.seat("Alex"), one.seat("Tom"))
    other.press("Tom: 6")
    one.shows("#prompt", "Alex, what did you roll?")
    one.press("Alex: 1")
    other.shows_table("Alex", [0, 1, 6])


def test_a_line_that_is_no_call_is_told_so_and_changes_nothing(visit, game):
    phone = visit(game.url)
    phone.roll(4, 5)
    phone.locator("#line").fill("who ordered pizza")
    phone.press("Send")
    phone.shows("#reply", "no call")
    expect(phone.locator("#line")).to_have_value("who ordered pizza")
    phone.shows("#said", "Four and five")
    phone.locator("#line").fill("Tom is in the bathroom")
    phone.press("Send")
    phone.shows(".away", "Tom")
    expect(phone.locator("#line")).to_be_empty()


def test_a_claimed_seat_has_its_news_and_its_water_switch(visit, game):
    phone = visit(game.url)
    phone.press(phone.seat("Tom"), "This is me")
    game.type("4 5")
    phone.shows("#mine p", "Drink one")
    phone.press("Water")
    phone.shows(".seat:has-text('Tom') .tags", "water")
    game.type("2 6")
    phone.shows("#mine p", "Water for you. Your roll")
    phone.page.reload()
    expect(phone.button("Water")).to_have_attribute("aria-pressed", "true")


def test_seats_and_menus_run_the_evening(visit, game):
    phone = visit(game.url)
    colour = phone.locator(".seat:has-text('Tom')").get_attribute("style").split(";")[0]
    phone.press(phone.seat("Alex"), "A penalty", phone.seat("Alex"), "Is leaving", "More", "Add a player")
    phone.page.get_by_label("Name", exact=True).last.fill("<u>Bo</u>")
    phone.page.get_by_label("Sits after").select_option("Sam")
    phone.press("Done")
    expect(phone.locator(".seat .name")).to_have_text(["Sam", "<u>Bo</u>", "Tom"])
    expect(phone.locator("body u")).to_have_count(0)
    assert phone.locator(".seat:has-text('Tom')").get_attribute("style").startswith(colour)
    expect(phone.locator("#night .gone")).to_have_text("Alex1")

    phone.roll(4, 6)
    phone.press("More", "Correct the last roll")
    phone.roll(4, 5)
    phone.shows("#said", "Corrected")
    phone.press("More", "What to say")
    phone.shows("#sheet", "who is the three man")
    phone.press("Close", "More", "New game", "Yes")
    phone.shows("#night", "Last game")
    expect(phone.locator("#night .standings b")).to_have_text(["1", "1", "0", "0"])


def test_the_editor_reads_a_rule_back_with_its_odds_and_teaches_it(visit, game):
    phone = visit(game.url)
    phone.press("More", "Add a house rule")
    phone.page.locator("[name=roll]").select_option("A total of seven")
    phone.page.get_by_label("How many").select_option("two")
    phone.shows("#preview", "the player on the left drinks two, instead of everyone")
    phone.shows("#preview", "2.28 → 2.11 drinks a roll")
    phone.press("Add the rule", "Yes")
    expect(phone.locator("#rules li").first).to_contain_text("seven: the player on the left drinks two")
    phone.roll(2, 5)
    phone.shows_table("Alex", [0, 2, 0])


@BAD_NETWORK
def test_a_phone_that_was_off_the_network_says_so_and_catches_up(visit, game):
    phone = visit(game.url)
    phone.page.context.set_offline(True)
    phone.shows("#connection", "Not connected")
    phone.press("Undo")
    phone.shows("#reply", "can't be reached")
    game.type("rolled 4 and 5")
    phone.page.context.set_offline(False)
    phone.shows_table("Alex", [0, 0, 1])
    expect(phone.locator("#notice")).to_be_empty()


def test_the_keyboard_alone_plays(visit, game):
    tv = visit(game.url, TV)
    keys = tv.page.keyboard
    for key in ("6", "Escape", "4", "5", "2", "2"):
        keys.press(key)
    tv.shows("#prompt", "Alex, who gets the dice")
    for _ in range(13):  # past the call, Skip, six dice, Undo, the line, Send and More
        keys.press("Tab")
    expect(tv.seat("Sam")).to_be_focused()
    keys.press("Enter")
    tv.shows("#prompt", "Sam, roll both")
    expect(tv.seat("Sam")).to_be_focused()
