"""The busiest pads on the smallest and largest screens."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from simulation.browser import CROWD, PHONE, SMALL_PHONE, SMALL_TV, TV, Served, busy_evening, showing

SPLIT_NAMES = """names => names.filter(name => /^[^ -]{1,12}$/.test(name.textContent)).filter(name => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const { left, right } = text.getBoundingClientRect();
    return text.getClientRects().length > 1 || left < 0 || right > innerWidth;
}).map(name => name.textContent)"""
LINES_OF_FIRST_WORD = """({ firstChild: text }) => {
    const word = document.createRange();
    word.setStart(text, 0);
    word.setEnd(text, text.data.split(" ")[0].length);
    return word.getClientRects().length;
}"""


def check(device, kind):
    size = device.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert size[0] <= kind["viewport"]["width"]
    assert kind.get("is_mobile") or size[1] == kind["viewport"]["height"]
    assert device.locator(".name:visible").evaluate_all(SPLIT_NAMES) == []
    audit = Axe().run(device.page)
    assert audit.violations_count == 0, audit.generate_report()


@pytest.mark.parametrize(
    ("kind", "players"),
    [(TV, 20), (SMALL_TV, 8), (PHONE, 8), (SMALL_PHONE, 20)],
    ids=["tv", "small tv", "phone", "small phone"],
)
def test_a_busy_game_and_its_ending_fit_and_are_accessible(visit, kind, players):
    playing, over = busy_evening(CROWD[:players])
    with showing() as web:
        web.show(playing)
        device = visit(web.url, kind)
        check(device, kind)
        web.show(over)
        device.shows("#over", "That's the game")
        check(device, kind)


def test_a_long_name_is_not_split_in_the_prompt_or_an_award(visit):
    playing, over = busy_evening(
        ("Christopher", "Konstantinopoulos", "Maximiliana", "Alexandra", "Bartholomew")
    )
    with showing() as web:
        web.show(playing)
        tv = visit(web.url, SMALL_TV)
        assert tv.locator("#prompt").evaluate(LINES_OF_FIRST_WORD) == 1
        web.show(over)
        tv.shows("#over .awards", "Konstantinopoulos")
        assert set(tv.locator("#over .awards b").evaluate_all(f"all => all.map({LINES_OF_FIRST_WORD})")) == {
            1
        }


def test_a_tv_pages_through_the_rules_in_large_type(visit):
    playing, _ = busy_evening()
    with showing() as web:
        web.show(playing)
        tv = visit(web.url, TV)
        rules, turn = tv.locator("#rules li"), tv.locator("#rules-page")
        expect(rules.first).to_have_css("font-size", "24px")
        expect(rules.last).not_to_be_in_viewport()
        for _ in range(int(turn.text_content().partition("/")[2]) - 1):
            turn.press("Enter")
        expect(rules.last).to_be_in_viewport(ratio=0.99)


def test_the_lobby_and_its_sheets_fit_and_are_accessible(visit, home):
    with Served(home, "play", "--text", "--share", "--address", "127.0.0.1", "--port", 0) as evening:
        evening.type(", ".join(CROWD))
        tv, phone = visit(evening.url, SMALL_TV), visit(evening.url, SMALL_PHONE)
        tv.shows("#starting", "Ready")
        check(tv, SMALL_TV)
        phone.press(phone.seat("Sam"))
        phone.shows("#sheet", "On water")
        check(phone, SMALL_PHONE)
        phone.press("Close", "Add a house rule")
        phone.shows("#preview", "a roll")
        check(phone, SMALL_PHONE)
