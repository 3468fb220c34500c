"""The web page, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from simulation.browser import CROWD, PHONE, TV, busy_pad, chromium, served_game
from threeman.web.server import WebPad

PLAYERS = ("Sam", "Alex", "Tom")
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
SMALL_TV = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. No page may throw, break its policy or ask another server."""
    pages, faults = [], []

    def visit(url, device):
        page = browser.new_page(**device, reduced_motion="reduce")
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(url)
        expect(page.locator(".seat")).not_to_have_count(0)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def game(tmp_path):
    with served_game(tmp_path, PLAYERS) as game:
        yield game


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).tap()


def expect_table(page, rolling, drinks):
    expect(page.locator(".rolling .name")).to_have_text([rolling])
    expect(page.locator(".token")).to_have_text([f"{count} drinks" for count in drinks])


def test_a_phone_plays_and_a_tv_follows(visit, game):
    url, type_line = game
    phone, tv = visit(url, PHONE), visit(url, TV)
    expect(tv.locator(".seat:has([aria-label='Three Man']) .name")).to_have_text("Sam")
    expect(tv.locator("#rules li")).not_to_have_count(0)

    type_line("it's Sam's turn")
    expect_table(phone, "Sam", [0, 0, 0])
    press(phone, "Die 4", "Die 5")
    expect_table(tv, "Alex", [0, 0, 1])
    expect(tv.get_by_role("img", name="Last roll: 4 and 5")).to_be_visible()

    press(phone, "Die 2", "Die 2")
    phone.locator("#choices").get_by_role("button", name="Sam").tap()
    expect(tv.locator(".rolling .name")).to_have_text("Sam")
    expect(phone.locator(".rolling .name")).to_have_text("Sam")
    press(phone, "Undo")
    expect(tv.locator("#prompt")).to_contain_text("who gets the dice")

    phone.get_by_role("textbox").fill("Tom is in the bathroom")
    press(phone, "Send")
    expect(tv.locator(".away .name")).to_have_text("Tom")
    expect(phone.get_by_role("textbox")).to_be_empty()


def test_two_phones_tapping_one_roll_count_once(visit, game):
    quick, slow = visit(game[0], PHONE), visit(game[0], PHONE)
    slow.clock.install(time=0)
    slow.clock.pause_at(5)  # however slow the test, its two taps are close together
    press(slow, "Die 4")
    press(quick, "Die 4", "Die 5")
    expect_table(slow, "Alex", [0, 0, 1])
    press(slow, "Die 5")
    expect(slow.locator("#reply")).to_contain_text("Someone got there first")
    expect_table(quick, "Alex", [0, 0, 1])


def test_a_phone_that_reconnects_catches_up(visit, game):
    url, type_line = game
    phone, tv = visit(url, PHONE), visit(url, TV)
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_have_text("Reconnecting…")
    press(phone, "Undo")
    expect(phone.locator("#reply")).to_contain_text("can't be reached")
    type_line("rolled 4 and 5")
    expect_table(tv, "Alex", [0, 0, 1])
    expect_table(phone, "Sam", [0, 0, 0])

    phone.context.set_offline(False)
    expect_table(phone, "Alex", [0, 0, 1])
    expect(phone.locator("#connection")).to_have_text("Live")


def test_a_name_that_is_html_stays_text(visit, tmp_path):
    name = "<u>Bo</u><script>alert(1)</script>"
    with served_game(tmp_path, [name, "Alex", "Tom"]) as (url, _):
        phone = visit(url, PHONE)
        expect(phone.locator("#prompt")).to_contain_text(name)
        press(phone, "Die 4", "Die 5")
        expect_table(phone, "Alex", [0, 0, 1])
        press(phone, "Die 2", "Die 2", name)
        expect(phone.locator(".rolling .name")).to_have_text(name)
        expect(phone.locator("body u, body script")).to_have_count(0)


def test_the_keyboard_alone_plays(visit, game):
    tv = visit(game[0], TV)
    for key in ("6", "Escape", "4", "5"):
        tv.keyboard.press(key)
    expect_table(tv, "Alex", [0, 0, 1])
    for key in ("Tab", "Tab", "Tab", "Enter", "Space"):  # past Undo and the one, then the two twice
        tv.keyboard.press(key)
    expect(tv.locator("#prompt")).to_contain_text("who gets the dice")
    for key in ("Tab",) * 5:
        tv.keyboard.press(key)
    expect(tv.locator("#choices button").first).to_be_focused()
    tv.keyboard.press("Enter")
    expect(tv.locator("#prompt")).not_to_contain_text("who gets the dice")


@pytest.mark.parametrize(
    ("device", "players"),
    [(TV, CROWD), (SMALL_TV, CROWD[8:18]), (PHONE, CROWD[8:11]), (SMALL_PHONE, CROWD)],
    ids=["tv", "small tv", "phone", "small phone"],
)
def test_a_busy_table_fits_and_is_accessible(visit, device, players):
    with WebPad(None, share=False, port=0) as web:
        web.show(busy_pad(players))
        page = visit(web.url, device)
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        if not device.get("is_mobile"):
            spilling = "boxes => boxes.filter(box => box.scrollHeight > box.clientHeight).map(box => box.id)"
            assert page.locator("html, .column, .card").evaluate_all(spilling) == []
        audit = Axe().run(page)
        assert audit.violations_count == 0, audit.generate_report()
