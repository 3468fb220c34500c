"""A game from phones, in real browsers and at the speed of people."""

import re

import pytest

from simulation.devices import TV, Target, until
from simulation.pads import CROWD, hosted
from threeman.referee.noticed import NearlyHeard, Thrown

# Until `release()`, taps go nowhere; or with `answers`, they arrive and their answers are lost.
LOSE = """(answers) => {
    const fetched = fetch;
    window.release = () => { window.fetch = fetched; };
    window.fetch = async (path, options) => {
        if (path !== "tap" || answers) await (window.answer = fetched(path, options));
        if (path === "tap") throw new TypeError("lost");
        return window.answer;
    };
}"""


def test_a_phone_plays_and_a_tv_follows_to_the_awards(visit, game):
    phone, tv = visit(game.url), visit(game.url, TV)
    tv.shows_all(".seat:has([aria-label='Three Man']) .name", ["Sam"])
    game.post(Thrown())
    game.post(NearlyHeard("for and five"))
    tv.wait_for("#dice.tumbling")
    tv.shows("#nearly-heard", "for and five")
    phone.roll(4, 5)
    tv.shows_table("Alex", [0, 0, 1])
    tv.shows_all(".drinking :is(.name, .drinks-now)", ["Tom", "Drink one"])
    tv.wait_for("#dice[aria-label='Last roll: 5 and 4']:not(.tumbling)")
    phone.roll(2, 2)
    phone.shows("#hint", "Tap who gets the dice")
    phone.press(phone.seat("Sam"))
    tv.shows("#prompt", "Sam, roll both")
    phone.roll(1, 2)
    tv.shows_table("Tom", [3, 0, 1])

    phone.press("More", "End the game", "Yes")
    tv.shows("#flourish", "Alex wins!")
    assert not phone.each("#flourish")
    for device in phone, tv:
        device.shows_all("#over .standings li", ["Sam3", "Alex0", "Tom1"])
        device.shows("#over .awards", "Longest in the hatSam")
        device.shows("#connection", "Game over")
    phone.press("Play again")
    tv.shows_all(".token", ["0 drinks"] * 3)
    game.type("end the game", "yes")
    tv.shows_all("#over .standings li", ["Sam0", "Alex0", "Tom0"])
    phone.press("Change the table")
    tv.shows_all(".guest .name", ["Sam", "Alex", "Tom"])


def test_a_tap_outlasts_a_bad_network_and_a_reload_and_counts_once(visit, game):
    phone = visit(game.url)
    phone.run(LOSE, True)
    phone.press("5 and 4", "6 and 2")
    phone.shows("#pending", "Sending 5 and 4, 6 and 2…")
    phone.run("() => release()")
    phone.shows_calls("5 and 4", "6 and 2")

    phone.run(LOSE, False)
    phone.roll(4, 6)
    phone.shows("#pending", "Sending 6 and 4…")
    phone.reload()
    phone.shows_calls("5 and 4", "6 and 2", "6 and 4")


def test_undo_names_what_it_takes_back_and_a_double_tap_counts_once(visit, game):
    phone = visit(game.url)
    phone.press("5 and 4", times=2)
    phone.roll(2, 2)
    phone.shows("#hint", "Tap who gets the dice")
    phone.press(phone.seat("Sam"), times=2)
    phone.press("Undo the pass", times=2)
    phone.press("Undo 2-2")
    phone.shows_table("Alex", [0, 0, 1])
    phone.shows_calls("2 and 2", "Sam", "undo the pass", "undo 2-2")


def test_any_of_the_last_rolls_is_corrected_whole_or_taken_back(visit, game):
    game.type("4 5", "2 6", "2 2", "Sam and Alex", "1 6")
    phone = visit(game.url)
    phone.press("Rolls")
    listed = ["Sam and Alex: 1 and 6", "Tom: 2 and 2", "Alex: 2 and 6", "Sam: 4 and 5"]
    phone.shows_all(".rolls button", listed, "each.ariaLabel")
    step = game.pad.step
    phone.press(listed[0], "Sam: 6", "Alex: 2", "Correct both")  # on the way, the dice are doubles
    phone.shows_table("Sam", [6, 2, 2])
    assert game.pad.step == step + 1

    phone.press("Rolls", "Sam: 4 and 5", "6 and 4")
    phone.shows_table("Sam", [6, 2, 1])
    phone.press("Rolls", "Alex: 2 and 6")
    game.type("Alex's roll before last was four and six")
    phone.shows("#sheet", "Someone has just changed that roll")
    phone.press("Close", "Rolls", "Sam and Alex: 6 and 2", "Take it back")
    phone.shows_all(".token", ["0 drinks"] * 3)


def test_drinks_on_seats_show_on_every_screen_and_a_rule_is_typed_in_its_box(visit):
    with hosted(CROWD[:10], "hatman") as game:
        phone, tv = visit(game.url), visit(game.url, TV)
        game.type("4 4")
        phone.shows("#hint", "Tap a seat for each")
        places = phone.middle(phone.seat("Alex")) + phone.middle("More")
        phone.press(phone.seat("Alex"), times=4)
        tv.shows_all(".seat:has(.dealt) :is(.name, .dealt)", ["Alex", "+4"])
        phone.reload()
        phone.shows("#hint", "4 to go")
        assert phone.middle(phone.seat("Alex")) + phone.middle("More") == pytest.approx(places, abs=1)
        phone.press(phone.seat("Nguyen"), "Rest to Nguyen")
        tv.shows_table("Sam", [0, 4, 0, 0, 0, 4, 0, 0, 0, 0])

        game.type("1 1")
        phone.wait_for("#line[placeholder='The rule']")
        phone.fill("#line", "Pirate voices")
        phone.press("Send")
        tv.shows("#rules li", "Pirate voices")


def test_a_line_that_is_no_call_is_told_so_and_a_claimed_seat_has_its_news(visit, game):
    phone = visit(game.url)
    phone.press(phone.seat("Tom"), "This is me")
    game.type("4 5", "Alex is on water")
    phone.shows("#said", "Alex is on water")
    phone.shows("#mine p", "Drink one")
    phone.fill("#line", "who ordered pizza")
    phone.press("Send")
    phone.shows("#reply", "no call")
    phone.shows_all("#line", ["who ordered pizza"], "each.value")
    phone.shows("#said", "Alex is on water")
    phone.press("Water")
    phone.shows(".seat:last-child .tags", "water")
    phone.reload()
    phone.shows_all("#mine [aria-pressed=true]", ["Water"])


def test_a_newcomer_is_seated_and_claimed_or_told_why_not(visit, game):
    phone = visit(game.url)
    phone.press("More", "Add a player")
    phone.fill("#newcomer [name=player]", "Dice")
    phone.press("Done")
    phone.shows("#adding[open] #reply", "sounds like a command")
    phone.fill("#newcomer [name=player]", "<u>Bo</u>")
    phone.fill("#newcomer [name=after]", "Sam")
    assert phone.each("#newcomer [name=me]", "each.checked") == [False]
    phone.press(Target("#newcomer [name=me]"), "Done")
    phone.shows_all(".seat .name", ["Sam", "<u>Bo</u>", "Alex", "Tom"])
    phone.shows("#mine p", "<u>Bo</u>")
    assert not phone.each("body u")


def test_a_sheet_follows_the_game_and_back_closes_it(visit, game):
    phone = visit(game.url)
    game.type("4 5")
    phone.press(phone.seat("Alex"), "A penalty", phone.seat("Alex"))
    phone.shows_all("#sheet [aria-pressed=true]", ["Off"])
    game.type("Alex is on water")
    phone.shows_all("#sheet [aria-pressed=true]", ["On water", "Off"])
    phone.run("() => history.back()")
    until(lambda: not phone.each("dialog[open]"))
    phone.press("More", "Invite")
    phone.shows("#sheet", "threeman resume --share")
    phone.press("Close", "More", "New game", "Yes", "Last game")
    phone.shows("#sheet .standings", "Tom1")


def test_the_editor_reads_a_rule_back_and_its_button_is_the_yes(visit, game):
    phone = visit(game.url)
    phone.press("More", "Add a house rule")
    phone.fill("[name=roll]", "A total of seven")
    phone.fill("[name=amount]", "two")
    phone.shows("#preview", "the player on the left drinks two, instead of everyone")
    phone.shows("#preview", "2.28 → 2.11 drinks a roll")
    game.type("4 6")
    phone.press("Add the rule")
    phone.shows("#rules li", "seven: the player on the left drinks two")
    phone.roll(2, 5)
    phone.shows_table("Tom", [0, 0, 2])

    game.type("Tom is on water")
    phone.press("More", "Add a house rule")
    phone.fill("[name=effect]", "The roller…")
    phone.fill("[name=words]", "barks like a dog")
    phone.fill("[name=drink]", "no")
    phone.shows("#preview", "barks like a dog")
    phone.press("Add the rule")
    phone.shows("#rules li", "barks like a dog")
    game.type("2 5")
    phone.shows("#said", "barks like a dog")


def test_the_keyboard_alone_plays(visit, game):
    tv = visit(game.url, TV)
    tv.keys("4", "5", "Enter")
    tv.shows_all("#line", [""], "each.value")
    tv.keys("2", "2", "Enter")
    tv.shows("#prompt", "Alex, who gets the dice")
    tv.keys(*["Tab"] * 3)  # past Send and More
    tv.shows_all(":focus .name", ["Sam"])
    tv.keys("Enter")
    tv.shows("#prompt", "Sam, roll both")
    tv.shows_all(":focus .name", ["Sam"])


def test_a_family_plays_for_points_to_a_finish_line_with_no_word_of_drink(visit, game):
    phone, tv = visit(game.url), visit(game.url, TV)
    phone.press(phone.seat("Tom"), "This is me")
    phone.press("More", "Rules and care", "Play for points")
    until(lambda: "then water" not in phone.each("#sheet")[0])
    phone.press("Teach us the game", "To 20", "Close")
    tv.shows("#night h2", "To 20 points")
    phone.roll(4, 5)
    tv.shows("#said", "A nine means the player on the right: Tom gets a point.")
    phone.shows("#mine", "One point")
    phone.press("More", "Roll for me")
    until(lambda: game.snapshot.game.rolls == 2)
    game.type("undo", "add nineteen to Tom")
    tv.shows("#said", "That's the game")
    tv.shows("#prompt", "Sam and Alex win!")
    phone.shows("#hint", "Game over")
    for device in phone, tv:
        (shown,) = device.each("body", "each.innerText")
        assert not re.search("drink|sip|water", shown, re.IGNORECASE)
    phone.press("New game")
    tv.shows_all(".seat .token", ["0 points"] * 3)
