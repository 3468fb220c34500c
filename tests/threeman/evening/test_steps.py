"""Taps from several phones, each naming the step that it answers."""

from collections import Counter
from itertools import count
from random import Random

import msgspec
import pytest

from engine import actions as do
from engine.play import apply
from engine.questions import WhoDrinks, WhoGetsDice
from engine.rules.effects import Drink
from engine.rules.schema import Lesson, Rule, When
from grammar import commands as ask
from simulation.pads import Hosted
from simulation.table import PLAYERS
from threeman.evening.inbox import Wake
from threeman.referee.call import VOICE, Call, Line, OnSeat
from threeman.referee.dealing import shares_in_words
from threeman.views.buttons import Start
from threeman.web.taps import Sent

IDS = map(str, count())
RULE = do.Teach(Lesson(Rule(When(total=10), (Drink("left"),))))


def sent(phone, command, words, step, seen=None, **more):
    body = {"id": next(IDS), "phone": f"phone-{phone}".lower(), "words": words, "command": command}
    body |= {"step": step, "seen": seen or step, "seat": phone, **more}
    return msgspec.json.decode(msgspec.json.encode(body), type=Sent)


def tap(game, phone, command, words="it", step=None, **more):
    """What the phone is told. By default it has seen the newest pad."""
    reply = game.post(sent(phone, command, words, step or game.pad.step, **more).call())
    return "" if reply.accepted else " ".join(reply.said)


def tally(game):
    return {place.player: place.drinks for place in game.pad.places if place.drinks}


def due(game):
    return {place.player: place.due for place in game.pad.places if place.due}


@pytest.fixture
def game():
    with Hosted(PLAYERS) as game:
        yield game


@pytest.fixture
def hatman():
    with Hosted(PLAYERS, "hatman") as game:
        yield game


@pytest.mark.parametrize(
    ("first", "between", "second", "told"),
    [
        ((1, 6), [], (6, 1), "Counted already: Sam entered “first”."),
        ((6, 6), ["Tom"], (6, 6), "Counted already: Sam entered “first”."),
        ((2, 6), [], (4, 5), "“second” was not counted: Sam entered “first” first."),
    ],
)
def test_a_late_roll_is_told_what_was_counted_and_by_whom(game, first, between, second, told):
    step = game.pad.step
    assert not tap(game, "Sam", do.Roll(first), "first")
    game.type(*between)
    shown = game.pad
    assert tap(game, "Alex", do.Roll(second), "second", step) == told
    assert game.pad == shown


def test_the_same_roll_counts_again_once_the_first_has_been_seen(game):
    seen = game.pad.step
    tap(game, "Sam", do.Roll((4, 5)))
    assert "Counted already" in tap(game, "Alex", do.Roll((5, 4)))
    game.now += 3
    assert "Counted already" in tap(game, "Alex", do.Roll((4, 5)), seen=seen)
    assert not tap(game, "Alex", do.Roll((4, 5)))
    game.now += 3
    assert not tap(game, "Tom", do.Roll((2, 6)), seen=seen)
    assert tally(game) == {"Priya": 1, "Sam": 1, "Maria": 1}


def replace_at(game, phone, dice, step=None):
    """The step at which a phone that disagrees is offered to replace what was counted."""
    reply = game.post(sent(phone, dice, "it", step or game.pad.step).call())
    assert "not counted" in reply.said[0]
    return reply.replace_at


@pytest.mark.parametrize("first", ["phone-sam", VOICE])
@pytest.mark.parametrize(("later_s", "has_seen_it"), [(0, False), (0.7, True), (2.9, True)])
def test_another_roll_within_three_seconds_is_a_disagreement(game, first, later_s, has_seen_it):
    before = game.pad.step
    game.post(Call(do.Roll((4, 5)), "4 and 5", first, 0, 0, 0))
    game.now += later_s
    step = replace_at(game, "Tom", do.Roll((2, 6)), None if has_seen_it else before)
    assert tally(game) == {"Priya": 1}
    assert not tap(game, "Tom", do.Roll((2, 6)), step=step, corrects=True)
    game.now = 3
    assert not tap(game, "Sam", do.Roll((4, 5)))
    assert (tally(game), game.pad.prompt) == ({"Alex": 1, "Sam": 1}, "Tom rolls.")


def test_the_next_players_call_counts_at_once_after_a_roll_that_is_tapped_late(game):
    game.now = 9
    tap(game, "Sam", do.Roll((4, 5)))
    assert game.post(Call(do.Roll((2, 6)), "two and six", VOICE, 8.5, 9.5, 10)).accepted
    assert game.snapshot.game.rolls == 2


def test_a_phone_that_is_two_rolls_behind_is_not_offered_to_replace_the_later(game):
    step = game.pad.step
    assert not tap(game, "Sam", do.Roll((4, 5))) + tap(game, "Sam", do.Roll((2, 6)))
    assert replace_at(game, "Tom", do.Roll((4, 6)), step) is None


def test_a_roll_that_is_undone_or_typed_is_no_rival(game):
    tap(game, "Sam", do.Roll((4, 5)))
    game.type("undo")
    assert not tap(game, "Tom", do.Roll((2, 6)))
    game.type("4 6")
    assert not tap(game, "Sam", do.Roll((4, 5)))


def test_phones_can_disagree_about_one_holders_die_and_a_slip_onto_a_whole_roll_is_not_played(game):
    game.type("2 2", "Tom and Maria")
    assert not tap(game, "Sam", do.RollNumber(1, "Tom")) + tap(game, "Sam", do.RollNumber(5, "Maria"))
    assert replace_at(game, "Tom", do.Roll((2, 6))) is None
    step = replace_at(game, "Tom", do.RollNumber(2, "Tom"))
    assert not tap(game, "Tom", do.RollNumber(2, "Tom"), step=step, corrects=True)
    assert tally(game) == {"Tom": 2, "Maria": 5}


def test_two_holders_may_each_enter_their_own_die_at_once(game):
    game.type("2 2", "Tom and Maria")
    step = game.pad.step
    assert not tap(game, "Tom", do.RollNumber(3, "Tom"), step=step)
    assert "not counted" in tap(game, "Sam", do.RollNumber(2, "Tom"), step=step)
    assert not tap(game, "Maria", do.RollNumber(5, "Maria"), step=step)
    assert tally(game) == {"Tom": 3, "Maria": 5}
    assert replace_at(game, "Maria", do.Roll((2, 6))) is None  # her thumb was on its way to Tom's row


def test_both_split_dice_are_corrected_as_one_step_unless_the_list_is_out_of_date(game):
    game.type("2 2", "Tom and Maria", "3 5")
    split, step = game.pad.rolls[0], game.pad.step
    assert (split.by, split.numbers, split.singly) == (("Tom", "Maria"), (3, 5), True)
    assert not tap(game, "Tom", ask.RepairRoll(split.repair.place, (5, 2)))
    assert (tally(game), "Back at you" in game.pad.said) == ({"Tom": 5, "Maria": 2}, False)
    assert "not counted" in tap(game, "Sam", split.repair, step=step)


def test_a_correction_replaces_the_roll_shown(game):
    game.type("4 5", "2 6", "undo")
    step = game.pad.step
    assert game.pad.undoes == "4-5"
    assert not tap(game, "Sam", do.Roll((2, 6)), corrects=True)
    assert "not counted" in tap(game, "Tom", do.Roll((1, 6)), step=step, corrects=True)
    assert (tally(game), game.pad.score.rolls[-1]) == ({"Alex": 1}, 1)


@pytest.mark.parametrize(("other", "told"), [("Sam", "you entered"), ("Tom", "Sam entered")])
def test_an_undo_or_a_swap_that_is_tapped_twice_is_done_once(game, other, told):
    game.type("4 5", "2 6")
    for first, second in (ask.Undo(), ask.Undo()), (do.Swap("Sam", "Alex"), do.Swap("Alex", "Sam")):
        step = game.pad.step
        tap(game, "Sam", first)
        assert told in tap(game, other, second, step=step)
    assert (tally(game), game.pad.places[0].player) == ({"Priya": 1}, "Alex")


def test_a_yes_answers_only_the_question_that_was_shown(game):
    game.type("new game")
    step = game.pad.step
    game.type("end the game")
    assert "not counted" in tap(game, "Sam", ask.Yes(), step=step)


def test_a_tap_from_before_a_restart_is_turned_away_unless_it_asks_for_care(game):
    assert "Check the table" in tap(game, "Sam", do.Roll((4, 5)), step=1)
    assert not tap(game, "Sam", do.SetWater("Sam", True), step=1)
    assert not tap(game, "Tom", Line(), "I'm on water", step=1)
    assert [place.player for place in game.pad.places if place.chose_water] == ["Sam", "Tom"]


def test_a_second_tap_on_start_is_told_of_the_first():
    with Hosted() as lobby:
        assert not tap(lobby, "Ben", do.Join("Ben, Cara, Dev"))
        step = lobby.pad.step
        tap(lobby, "Ben", Start(), "Start")
        assert tap(lobby, "Dev", Start(), step=step) == "Counted already: Ben entered “Start”."


@pytest.mark.parametrize("then", [do.Skip(), do.Roll((4, 6)), Line(), None])
def test_drinks_on_seats_count_whatever_comes_next(then):
    with Hosted(PLAYERS, "hatman") as game:
        game.type("4 4")
        step = game.pad.step
        for player in "Alex", "Tom", "Alex":
            assert not tap(game, "Sam", OnSeat(player), step=step)
        assert [place.dealt for place in game.pad.places] == [0, 2, 1, 0, 0]
        game.now = 0 if then else 9
        tap(game, "Maria", then, "who is the three man") if then else game.post(Wake())
        assert tally(game).items() >= {"Alex": 2, "Tom": 1}.items()
        assert "Alex drinks two" in game.pad.said


@pytest.mark.parametrize("typed", [False, True])
def test_care_goes_before_the_drinks_on_seats(hatman, typed):
    hatman.type("4 4")
    for _ in range(6):
        tap(hatman, "Sam", OnSeat("Maria"))
    hatman.type("Maria is on water") if typed else tap(hatman, "Maria", do.SetWater("Maria", True))
    hatman.now = 9
    hatman.post(Wake())
    assert (due(hatman), hatman.snapshot.game.seat("Maria").taken) == ({"Maria": "Water for you"}, 0)
    assert not any("Maria drinks" in call.said for call in hatman.pad.calls)


def test_undo_takes_drinks_off_the_seats_and_leaves_the_roll(hatman):
    hatman.type("4 4")
    tap(hatman, "Sam", OnSeat("Alex"))
    assert hatman.pad.undoes == shares_in_words(["Alex"]) == "1 to Alex"
    tap(hatman, "Sam", ask.Undo())
    assert (hatman.pad.undoes, tally(hatman)) == ("4-4", {})


@pytest.mark.parametrize(
    "rule", ["Pirate voices", "Tom drinks", "no boxcars", "4 5 is a toast", "swap seats"]
)
def test_what_is_typed_in_the_rule_box_is_the_rule(hatman, rule):
    hatman.type("1 1")
    assert not tap(hatman, "Sam", Line(is_rule=True), rule)
    assert rule.split()[-1] in hatman.pad.rules[0]
    assert (hatman.pad.wants_rule, hatman.pad.dice) == (False, (1, 1))


def test_a_rule_from_the_editor_needs_no_yes_and_leaves_another_players_rule_to_them(hatman):
    hatman.type("1 1")
    prompt = hatman.pad.prompt
    assert not tap(hatman, "Tom", RULE)
    assert (hatman.pad.prompt, hatman.pad.wants_rule) == (prompt, True)
    assert "A ten: the player on the left drinks." in hatman.pad.rules


def test_what_is_due_stays_until_the_next_roll(game):
    game.type("4 5", "Tom is on water", "what's the score")
    assert due(game) == {"Priya": "Drink one"}
    game.type("4 6")
    assert due(game) == {}
    game.type("undo", "swap Sam and Alex")
    assert due(game) == {}


def test_only_what_stood_is_in_the_chart_and_the_awards(game):
    game.type("2 5", "correction 4 4", "correction 4 6", "end the game", "yes")
    game.__exit__()
    ending = game.pad.last_game
    assert "Most doubles" not in [award.title for award in ending.awards]
    assert {standing.totals for standing in ending.standings} == {(0, 0)}


class Phone:
    """Like the page, it sends each tap in turn until it is answered, even through a reload."""

    def __init__(self, name, pad):
        self.name, self.pad, self.unanswered, self.told = name, pad, [], {}


class Party:
    """A game at the table, of which each call is entered by some of the phones and perhaps said aloud."""

    def __init__(self, seed, game):
        self.lots, self.game, self.played = Random(seed), game, game.snapshot.game
        self.phones = [Phone(name, game.pad) for name in PLAYERS[: self.lots.randint(1, 5)]]
        self.strays, self.entered = [], []

    def play_a_call(self):
        action, command = self._next_call()
        now = self.game.now = self.game.now + 10
        self.played, step, words = apply(self.played, action)[0], self.game.pad.step, f"call {now}"
        for phone in self.phones:  # a page that is behind has caught up, or been reloaded, before it is used
            phone.pad = self.game.pad if self.lots.random() < 0.6 else phone.pad
        awake = [phone for phone in self.phones if phone.pad.step == step]
        thumbs = self.lots.sample(awake, self.lots.randint(0, len(awake)))
        for phone in thumbs:
            for _ in range(self.lots.choice([1, 1, 2] if isinstance(action, do.DiceCall | do.Skip) else [1])):
                phone.unanswered.append(entered := sent(phone.name, command, words, phone.pad.step))
                self.entered.append((phone, entered))
        if not thumbs or self.lots.random() < 0.3:
            self.run_network(self.lots.randint(0, 3))
            self.game.post(Call(action, words, VOICE, now, now, now))
        while self.game.pad.step == step and any(phone.unanswered for phone in thumbs):
            self.run_network(1)
        self.run_network(self.lots.randint(0, 4))
        assert self.game.snapshot.game == self.played

    def run_network(self, requests):
        for _ in range(requests):
            phone, fate = self.lots.choice(self.phones), self.lots.random()
            if self.strays and fate < 0.15:  # a request that its page gave up on
                self.game.post(self.strays.pop(self.lots.randrange(len(self.strays))).call())
            elif phone.unanswered and fate < 0.35:
                self.strays += phone.unanswered[: self.lots.randint(0, 1)]  # delayed, or lost
            elif phone.unanswered:
                reply = self.game.post(phone.unanswered[0].call())
                if fate > 0.55:  # or else the answer is lost, or the page is reloaded before it comes
                    phone.told[phone.unanswered.pop(0)] = "" if reply.accepted else " ".join(reply.said)

    def _next_call(self):
        game, lots = self.played, self.lots
        other = lots.choice([player for player in game.players if player != game.roller])
        match game.question:
            case WhoGetsDice():
                return do.GiveDice((other,)), OnSeat(other)
            case WhoDrinks(count):
                return do.GiveDrinks(((other, count),)), OnSeat(other, rest=True)
            case question if question and not game.dice_handed_over:
                return do.Skip(), do.Skip()
        roll = do.Roll((lots.randint(1, 3) * 2, lots.randint(1, 6)) if lots.random() < 0.7 else (1, 1))
        return roll, roll


@pytest.mark.parametrize("seed", range(20))
def test_five_phones_and_a_voice_on_a_bad_network_enter_the_game_as_it_was_played(seed):
    with Hosted(PLAYERS, ["classic", "hatman"][seed % 2]) as game:
        party = Party(seed, game)
        for _ in range(40):
            party.play_a_call()
        while party.strays or any(phone.unanswered for phone in party.phones):
            party.run_network(1)
        assert game.snapshot.game == party.played

    told = [(entered.words, phone.told[entered]) for phone, entered in party.entered]
    assert max(Counter(words for words, why in told if not why).values()) == 1
    assert all(f"“{words}”" in why for words, why in told if why)


@pytest.mark.parametrize(
    ("first", "flipped"),
    [
        ("Tom is on water", do.SetWater("Tom", False)),
        ("limit Tom to three", do.SetLimit(20, "Tom")),
        ("cap penalties at two", do.SetCap(5)),
        ("play for points", ask.SetPreference("points", False)),
        ("turn on snake eyes", do.SetOption("snake-eyes", False)),
    ],
)
def test_a_switch_that_changes_under_a_thumb_is_not_switched_back(game, first, flipped):
    seen = game.pad.step
    game.type(first)
    was = game.snapshot
    assert tap(game, "Tom", flipped, seen=seen) == f"“it” was not counted: someone typed “{first}” first."
    assert game.snapshot == was
    assert not tap(game, "Tom", flipped)
    assert game.snapshot.game != was.game


def test_a_guest_can_switch_their_own_tap_back_at_once_and_water_is_never_turned_away(game):
    seen = game.pad.step
    for water in True, False:
        assert not tap(game, "Tom", do.SetWater("Tom", water), seen=seen)
    assert not tap(game, "Sam", do.SetWater("Tom", True), seen=seen)
    assert game.snapshot.game.on_water == ["Tom"]


def test_undo_names_the_call_behind_the_care_that_it_passes_over(game):
    game.type("Tom is on water")
    assert game.pad.undoes == ""
    game.type("4 5", "limit Sam to ten")
    assert game.pad.undoes == "4-5"
    game.type("Tom is off water")
    assert game.pad.undoes == "Tom is off water"
    tap(game, "Sam", ask.Undo())
    assert (game.snapshot.game.on_water, game.pad.undoes) == (["Tom"], "4-5")
    tap(game, "Sam", ask.Undo())
    assert (tally(game), game.pad.undoes) == ({}, "")
