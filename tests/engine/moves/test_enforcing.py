"""The effects that only a table's own rules use."""

import pytest

from engine import actions as do
from engine.odds import odds
from engine.questions import BouncedDice
from engine.refusals import Refusal
from engine.rules import effects
from engine.rules.schema import Lesson, Rule, When
from simulation.table import after, drinks, new_game


def with_rule(*then, when=None):
    """For 1-5, which does nothing in `classic`."""
    return after(new_game(), do.Teach(Lesson(Rule(when or When(dice=(1, 5)), then))))


@pytest.mark.parametrize(("who", "drinker"), [("previous", "Alex"), ("next", "Priya"), ("left", "Alex")])
def test_previous_and_next_go_by_the_order_of_play(who, drinker):
    game = after(
        with_rule(effects.Drink(who), effects.Reverse()),
        do.Roll((1, 5)),
        do.Pardon("Priya" if who == "previous" else "Alex"),
    )
    assert drinks(after(game, do.SetTurn("Sam"), do.Roll((1, 5)))) == {drinker: 1}


def test_a_role_lasts_until_it_is_rolled_again_or_its_holder_leaves():
    game = with_rule(effects.TakeRole("Thumb Master"))
    with pytest.raises(Refusal, match="NO_RACE"):
        after(game, do.WasLast("Tom"))
    game = after(game, do.Roll((1, 5)), do.Roll((1, 5)), do.Roll((1, 4)), do.WasLast("Tom"))
    assert (game.roles, drinks(game)) == ((("Thumb Master", "Alex"),), {"Tom": 1})
    assert after(game, do.Leave("Alex")).roles == after(game, do.DropRule()).roles == ()


def test_split_dice_that_match_bounce_back_doubled():
    game = after(with_rule(effects.Pass("split-bounce")), do.Roll((1, 5)), do.GiveDice(("Tom", "Alex")))
    assert drinks(after(game, do.Roll((2, 4)))) == {"Tom": 2, "Alex": 4}
    game = after(game, do.RollNumber(4), do.RollNumber(4))
    assert game.question == BouncedDice()
    assert drinks(after(game, do.Roll((1, 2)))) == {"Sam": 6}


@pytest.mark.parametrize(("dice", "drunk"), [((2, 3), {"Alex": 5}), ((2, 2), {"Sam": 4})])
def test_passed_dice_stay_in_play_when_the_giver_goes_away(dice, drunk):
    game = after(with_rule(effects.Pass("bounce")), do.Roll((1, 5)), do.GiveDice(("Alex",)), do.GoAway("Sam"))
    game = after(game, do.Roll(dice))
    assert (drinks(game), game.roller, game.questions) == (drunk, "Alex", ())


def test_a_newcomer_can_take_the_hat():
    assert after(with_rule(effects.MoveHat(), when=When("join")), do.Join("Jo")).three_man == "Jo"


def test_a_second_roll_sets_the_drinks_and_cannot_be_passed_on():
    game = after(with_rule(effects.RollForDrinks("three-man")), do.SetTurn("Tom"), do.Roll((1, 5)))
    with pytest.raises(Refusal, match="NO_DICE_TO_GIVE"):
        after(game, do.GiveDice(("Alex",)))
    assert drinks(after(game, do.Roll((2, 2)))) == {"Sam": 4}


@pytest.mark.parametrize(
    ("effect", "each_time"),
    [(effects.RollForDrinks("next"), 7), (effects.Finish(), 5), (effects.Drink("previous"), 1)],
)
def test_the_odds_count_them(effect, each_time):
    more = odds(with_rule(effect).rules, 5).table - odds(new_game().rules, 5).table
    assert more == pytest.approx(each_time * 2 / 36)
