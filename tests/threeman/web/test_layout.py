"""The busiest pads on the smallest and largest screens."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from simulation import chromium
from simulation.devices import NARROW_PHONE, PHONE, SIDEWAYS_PHONE, SMALL_PHONE, SMALL_TV, TV, Target, until
from simulation.pads import CROWD, busy_evening, hosted, showing

IN_CHROMIUM = pytest.mark.parametrize("browser", [chromium], ids=["chromium"], indirect=True)
LONG_NAMES = ("Christopher", "Konstantinopoulos", "Maximiliana", "Alexandra", "Bartholomew")
FAULTS = """thumb => [...document.querySelectorAll("#stage button, #stage input, #mine p")].flatMap(each => {
    const { x, y, width, height, right, bottom } = each.getBoundingClientRect();
    const isInView = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
    const isOnTop = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const isLarge = each.matches("p") || Math.min(width, height) >= thumb - 0.5;
    const fault = `${each.ariaLabel ?? each.textContent} at ${[x, y, width, height]}`;
    return !width || (isInView && isOnTop && isLarge) ? [] : [fault];
})"""
FIRST_WORD_LINES = """(word => {
    word.setStart(each.firstChild, 0);
    word.setEnd(each.firstChild, each.firstChild.data.split(" ")[0].length);
    return word.getClientRects().length;
})(document.createRange())"""
IS_CUT = "each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1"


def check(device, kind):
    size = device.run("() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
    assert size[0] <= kind["viewport"]["width"]
    assert kind.get("is_mobile") or size[1] == kind["viewport"]["height"]
    audit = Axe().run(device.page)
    assert audit.violations_count == 0, audit.generate_report()


@pytest.mark.parametrize("players", [3, 8, 20])
def test_all_that_must_be_tapped_is_in_view_and_large_enough(visit, players):
    with hosted(CROWD[:players]) as game:
        device = visit(game.url)
        device.press(device.seat("Alex"), "This is me")
        for lines, shown in (["2 2"], ".answer"), (["Alex and Christopher"], ".named"):
            game.type(*lines)
            device.wait_for(shown)
            for kind in SMALL_PHONE, SIDEWAYS_PHONE, PHONE, TV:
                device.resize(kind)
                # With two rows of dice no seat is an answer, so the seats may be squeezed.
                thumb = 44 if shown == ".answer" and kind is not TV else 30
                until(lambda thumb=thumb: device.run(FAULTS, thumb), [].__eq__)


@IN_CHROMIUM
@pytest.mark.parametrize(
    ("kind", "players"),
    [(TV, 20), (SMALL_TV, 8), (PHONE, 8), (NARROW_PHONE, 20)],
    ids=["tv", "small tv", "phone", "narrow phone"],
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


@IN_CHROMIUM
def test_a_long_name_is_not_split_in_the_prompt_or_an_award(visit):
    playing, over = busy_evening(LONG_NAMES)
    with showing() as web:
        web.show(playing)
        tv = visit(web.url, SMALL_TV)
        assert tv.each("#prompt", FIRST_WORD_LINES) == [1]
        web.show(over)
        tv.shows("#over .awards", "Konstantinopoulos")
        assert set(tv.each("#over .awards b", FIRST_WORD_LINES)) == {1}


@IN_CHROMIUM
def test_long_names_cost_a_tv_neither_its_table_nor_its_type_nor_the_last_games_ending(visit):
    players = [
        "Hubert" + "z" * 22,
        *(f"{name} {other}" for name, other in zip(CROWD[1:8], CROWD[11:], strict=False) if len(other) < 20),
        "Bartholomew Featherstonehaugh",
    ]
    with hosted(players) as game:
        tv = visit(game.url, TV)
        game.type(*["2 5"] * 8, "4 6", "undo")
        tv.shows("#said", "Undone")
        assert tv.each("#felt", "each.offsetWidth")[0] > 600
        assert tv.each("#said", "parseFloat(getComputedStyle(each).fontSize)")[0] >= 24
        game.type("new game", "yes")
        tv.shows("#night", "Last game")
        assert len(tv.each("#night .standings li")) == 8
        assert tv.each("#night", IS_CUT) == [False]


@IN_CHROMIUM
def test_a_tv_pages_through_the_rules_in_large_type(visit):
    playing, _ = busy_evening()
    in_view = "each.getBoundingClientRect().right <= each.parentElement.getBoundingClientRect().right + 1"
    with showing() as web:
        web.show(playing)
        tv = visit(web.url, TV)
        assert tv.each("#rules", "getComputedStyle(each).fontSize") == ["24px"]
        assert tv.each("#rules li:last-child", in_view) == [False]
        while len(set(tv.each("#rules-page")[0].split("/"))) > 1:
            tv.press(Target("#rules-page"))
        assert tv.each("#rules li:last-child", in_view) == [True]


@IN_CHROMIUM
def test_the_lobby_and_its_sheets_fit_and_are_accessible(visit):
    with hosted(shared=True) as evening:
        evening.type(", ".join(CROWD))
        tv, phone = visit(evening.url, SMALL_TV), visit(evening.url, NARROW_PHONE)
        tv.shows("#starting", "Ready")
        check(tv, SMALL_TV)
        assert min(phone.each("#lobby button", "Math.min(each.offsetWidth, each.offsetHeight)")) >= 44
        phone.press(phone.seat("Sam"))
        phone.shows("#sheet", "On water")
        check(phone, NARROW_PHONE)
        phone.press("Close", "Add a house rule")
        phone.shows("#preview", "a roll")
        check(phone, NARROW_PHONE)
