"""Two thumbs that go for fixed places on their screens, whatever has come to be there."""

from random import Random

from engine.actions import GiveDice, Roll
from engine.values import ROLLS
from simulation.devices import SMALL_PHONE, until
from simulation.table import after

PLACES = """() => Object.fromEntries([...document.querySelectorAll("#keys button")].map(key => {
    const { x, y, width, height } = key.getBoundingClientRect();
    return [key.ariaLabel, [x + width / 2, y + height / 2]];
}))"""
TAP_LATER = """taps => {
    window.left = taps.length;
    for (const [delay, place] of taps)
        setTimeout(() => { document.elementFromPoint(...place).closest("button")?.click(); left--; }, delay);
}"""
IS_ANSWERED = """() => !left && !document.getElementById("pending").textContent"""
# Notes the keys in the very moment that the page has drawn a new call, which a busy machine cannot delay.
KEYS_AT_NEXT_CALL = """() => new MutationObserver((_, watcher) => {
    watcher.disconnect();
    window.keysThen = document.querySelector("#keys button").ariaLabel;
}).observe(document.getElementById("calls"), { childList: true, characterData: true, subtree: true })"""


def test_the_next_roll_is_scored_rightly_however_two_phones_fell_over_the_last(visit, game):
    lots, phones = Random(0), [visit(game.url, SMALL_PHONE) for _ in range(2)]
    plain = [dice[::-1] for dice in ROLLS if dice[0] != dice[1] and sum(dice) != 11]  # which ask no question
    lots.shuffle(plain)
    key_at = phones[0].run(PLACES)
    assert len(key_at) == 21

    def settle(keys):
        game.now += 5
        for phone in phones:
            phone.shows("#prompt", game.pad.prompt)
            phone.wait_for(keys)

    def race(*places):
        """Each phone taps its places, in any order."""
        for phone, own in zip(phones, places, strict=True):
            phone.run(TAP_LATER, [[lots.randint(0, 800), place] for place in own])
        for phone in phones:
            until(lambda phone=phone: phone.run(IS_ANSWERED))

    def key(dice):
        return key_at[phones[0].key(*dice)]

    for slip in "same roll", "another roll", "split dice", "another roll":
        before, dice = game.snapshot.game, plain.pop()
        if slip == "split dice":
            holders = tuple(player for player in before.players if player != before.roller)
            game.type("2 2", " and ".join(holders))
            settle(".die-keys")
            die_at = phones[0].run(PLACES)
            places = [die_at[f"{holder}: {face}"] for holder, face in zip(holders, dice, strict=True)]
            race(places, places)
            before = after(before, Roll((2, 2)), GiveDice(holders))
        elif slip == "same roll":
            race([key(dice)], [key(dice)])
        else:
            race([key(dice)], [key(plain.pop())])
            if game.pad.dice != dice:
                phones[0].press("Use mine")
                until(lambda dice=dice: game.pad.dice == dice)
        settle(".roll-keys")
        following, places = plain.pop(), [[], []]
        lots.choice(places).append(key(following))
        race(*places)
        right = after(before, Roll(dice), Roll(following))
        for phone in phones:
            phone.shows_table(right.roller, [seat.drinks for seat in right.seats])
        assert game.snapshot.game.rolls == right.rolls
        settle(".roll-keys")


def test_a_phone_that_disagrees_is_told_and_replaces_the_roll_with_one_tap(visit, game):
    quick, slow = visit(game.url), visit(game.url)
    quick.roll(2, 5)
    slow.shows_table("Alex", [1, 1, 1])
    game.now += 0.7
    slow.roll(2, 6)
    slow.shows("#reply", "“6 and 2” was not counted: another phone entered “5 and 2” first.")
    slow.press("Use mine")
    quick.shows_table("Alex", [0, 1, 0])

    game.type("2 2", "Sam and Tom")
    game.now += 5
    slow.press("Sam: 1")
    quick.wait_for("[aria-label='Sam: 1'][aria-current]")
    slow.run(KEYS_AT_NEXT_CALL)
    quick.press("Tom: 4")
    assert until(lambda: slow.run("() => window.keysThen")) == "Sam: 1"
    slow.wait_for(".roll-keys")
