"""The busiest pads on the smallest and largest screens."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from simulation import chromium
from simulation.devices import (
    NARROW_PHONE,
    PHONE,
    SIDEWAYS_PHONE,
    SMALL_PHONE,
    SMALL_TV,
    TV,
    UPRIGHT_TV,
    Target,
    until,
)
from simulation.pads import CROWD, busy_evening, hosted, showing
from threeman.evening.inbox import Trouble

IN_CHROMIUM = pytest.mark.parametrize("browser", [chromium], ids=["chromium"], indirect=True)
LONG_NAMES = ("Christopher", "Konstantinopoulos", "Maximiliana", "Alexandra", "Bartholomew")
FAULTS = """(selector, thumb) => [...document.querySelectorAll(selector)].flatMap(each => {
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
OVERLAPS = """(these, those) => {
    const overlap = (...pair) => {
        const [a, b] = pair.map(each => each.getBoundingClientRect());
        const shared = (from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
        return pair[0] !== pair[1] && shared("left", "right") && shared("top", "bottom");
    };
    const all = selector => [...document.querySelectorAll(selector)];
    return all(these).filter(one => all(those).some(other => overlap(one, other))).map(one => one.innerText);
}"""
FONT_SIZE = "parseFloat(getComputedStyle(each).fontSize)"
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
        for lines, shown in (["2 2"], ".answer"), (["Alex and Christopher"], ".die-keys"):
            game.type(*lines)
            device.wait_for(shown)
            for kind in NARROW_PHONE, SMALL_PHONE, SIDEWAYS_PHONE, PHONE, TV:
                device.resize(kind)
                scroll = players == 20 and kind is NARROW_PHONE
                tapped = f"{'#controls' if scroll else '#stage'} :is(button, input), #mine > *"
                until(lambda tapped=tapped: device.run(FAULTS, tapped, 44), [].__eq__)


@IN_CHROMIUM
@pytest.mark.parametrize("players", [3, 8, 20])
def test_a_tv_shows_every_name_whole_and_large_either_way_up(visit, players):
    with hosted([*dict.fromkeys([*LONG_NAMES, *CROWD[::-1]])][:players]) as game:
        game.type("Konstantinopoulos is on water", "2 5")
        for kind in TV, UPRIGHT_TV:
            tv = visit(game.url, kind)
            assert min(tv.each(".seat .name", FONT_SIZE)) >= 20
            assert not any(tv.each(".seat .name", "each.scrollHeight > each.clientHeight * 1.15"))
            assert not tv.run(OVERLAPS, ".seat .name", ".seat :is(.name, .drinks-now, .tag)")
            assert tv.each("#playing", "[each.offsetWidth, each.getBoundingClientRect().bottom]") == [
                pytest.approx([*kind["viewport"].values()], abs=1)
            ]


def test_a_lesson_can_be_read_and_a_message_covers_neither_it_nor_the_own_bar_and_a_notice_no_seat(
    visit, game
):
    phone = visit(game.url, SMALL_PHONE)
    phone.press("My seat", "Tom")
    keys = phone.middle("6 and 1")
    game.type("teach us the game")
    phone.wait_for("#call.unfolded")
    assert phone.each("#call", IS_CUT) == [False]
    game.post(Trouble("microphone", "There is no microphone. Plug one in."))
    phone.fill("#line", "who ordered pizza")
    phone.press("Send")
    phone.shows("#reply", "no call")
    assert not phone.run(OVERLAPS, "#notice, #reply", "#call, #mine, #controls")
    assert not phone.run(OVERLAPS, "#notice", "#table")
    assert phone.middle("6 and 1") == keys
    phone.press(Target("#notice button"))
    until(lambda: not phone.each("#notice p"))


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
def test_a_flourish_moves_only_where_motion_is_welcome(visit, game):
    tv = visit(game.url, TV)
    for motion, pieces in ("reduce", False), ("no-preference", True):
        tv.page.emulate_media(reduced_motion=motion)
        game.type("4 5", "end the game", "yes")
        until(lambda pieces=pieces: tv.each("#flourish p") and bool(tv.each(".piece")) == pieces)
        game.type("new game")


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
        assert tv.each("#table", "each.offsetWidth")[0] > 800
        assert tv.each("#said", FONT_SIZE)[0] >= 24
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
        first_screen = "#guests > .row :is(button, p), #guest-list :nth-child(-n + 6) button"
        assert not phone.run(FAULTS, first_screen, 44)
        phone.press(phone.seat("Sam"))
        phone.shows("#sheet", "On water")
        check(phone, NARROW_PHONE)
        phone.press("Close", re.compile("^Rules"), "Add a house rule")
        phone.shows("#preview", "a roll")
        check(phone, NARROW_PHONE)
