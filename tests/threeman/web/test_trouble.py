"""A page whose browser, network or referee lets it down."""

from random import Random

import pytest

from engine.actions import Roll
from simulation import chromium
from simulation.devices import TV, until
from simulation.pads import Served, served_game
from simulation.table import after

pytestmark = pytest.mark.parametrize("browser", [chromium], ids=["chromium"], indirect=True)

PLAYERS = ["Sam", "Alex", "Tom"]
SHARED = ("--share", "--address", "127.0.0.1")
BLOCK_STORAGE = """for (const storage of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, storage, { get() { throw new DOMException("blocked", "SecurityError"); } });
"""

# Each tap meets the next fate: a delay in ms, and then its request or its answer may be lost.
BAD_NETWORK = """fates => {
    window.plainFetch ??= fetch;
    window.fetch = async (path, options) => {
        const [delay, loses] = (path === "tap" && fates.pop()) || [0, null];
        await new Promise(resume => setTimeout(resume, delay));
        const answer = loses === "request" ? null : await plainFetch(path, options);
        if (loses) throw new TypeError("lost");
        return answer;
    };
}"""
TAP_AFTER = """(label, delay) => {
    window.tapped = false;
    setTimeout(() => window.tapped = !document.querySelector(`[aria-label="${label}"]`).click(), delay);
}"""


def test_five_pages_on_a_bad_network_enter_each_roll_once_and_end_the_same(visit, game):
    lots, played = Random(0), game.snapshot.game
    phones = [visit(game.url) for _ in range(5)]
    for dice in (5, 4), (6, 2), (6, 1), (4, 3):
        game.now += 3
        played, thumbs = after(played, Roll(dice)), lots.sample(phones, lots.randint(2, 4))
        for phone in thumbs:
            phone.run(BAD_NETWORK, [[lots.randint(0, 600), lots.choice([None, "request", "answer"])]] * 2)
            phone.run(TAP_AFTER, phone.key(*dice), lots.randint(0, 400))
        for phone in thumbs:
            until(lambda phone=phone: phone.run("() => tapped"))
        lots.choice(phones).reload()
        for phone in phones:
            phone.shows_table(played.roller, [seat.drinks for seat in played.seats])
            phone.shows_all("#pending, #hint", ["", "Tap the roll"])
    assert game.snapshot.game == played


def test_a_kill_and_a_plain_resume_bring_the_same_page_back(visit, home):
    with served_game(home, PLAYERS, *SHARED) as game:
        phone = visit(game.url)
        phone.roll(4, 5)
        phone.shows_table("Alex", [0, 0, 1])
        game.process.kill()
    phone.shows("#notice", "threeman resume")
    with Served(home, "resume", "--text") as resumed:
        assert resumed.url == game.url
        phone.shows("#said", "Welcome back")
        phone.shows("#hint", "Tap the roll")
        resumed.type("2 6")
        phone.shows_table("Tom", [0, 0, 2])
    phone.shows("#over", "That's the game")


def test_a_tv_that_stays_open_shows_the_code_once_the_pad_is_shared(visit, home):
    with Served(home, "play", "--text", "--web", "--port", 0) as evening:
        tv = visit(evening.url, TV)
        tv.shows("#lobby-invitation", "for this computer alone")
    with Served(home, "play", "--text", *SHARED):
        tv.shows_all(".invitation img", [True], "each.naturalWidth > 0")


def test_the_host_changes_the_link_and_a_page_with_the_old_one_says_so(visit, home):
    with Served(home, "play", "--text", *SHARED, "--port", 0) as evening:
        tv, phone = visit(evening.url, TV), visit(evening.url)
        tv.page.on("dialog", lambda question: question.accept())
        with tv.page.expect_navigation():
            tv.press("Change the link")
        phone.shows("#notice", "This link is old")
        assert tv.page.url != evening.url
        tv.shows("#lobby-invitation", tv.page.url)
        evening.type("Sam")
        tv.shows(".guest", "Sam")
        assert not phone.each(".guest")


@pytest.mark.skipif(chromium.IN_FIREFOX, reason="only Chromium can be taken off the network")
def test_a_phone_that_is_off_the_network_says_so_and_its_tap_cannot_undo_a_later_roll(visit, game):
    game.type("4 5")
    phone = visit(game.url)
    phone.page.context.set_offline(True)
    phone.shows("#notice", "Check your Wi-Fi")
    phone.press("Undo 4-5")
    game.type("2 6")
    phone.page.context.set_offline(False)
    phone.shows("#reply", "“undo 4-5” was not counted: someone typed “2 6” first.")
    phone.shows_table("Tom", [0, 0, 2])
    until(lambda: not phone.each("#notice p"))


def test_a_browser_that_blocks_storage_can_still_play(visit, game):
    phone = visit(game.url)
    phone.page.add_init_script(BLOCK_STORAGE)
    phone.reload()
    phone.press(phone.seat("Tom"), "This is me")
    phone.roll(4, 5)
    phone.shows("#mine p", "Drink one")


def test_a_browser_that_is_too_old_is_told_so(visit, game):
    phone = visit(game.url)
    assert not phone.each("#too-old")
    phone.page.add_init_script("CSS.supports = () => false")
    phone.page.reload()
    phone.shows("#too-old", "Safari 16")
    assert not phone.each("main, header")
