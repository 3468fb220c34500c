import pytest
from msgspec.structs import replace

from engine import actions as do
from engine.game import Seat
from engine.moves.setup import start
from engine.questions import WhoGetsDice
from engine.refusals import Refusal
from engine.rules.effects import Drink, Give, Reverse, RollAgain
from engine.rules.file import parse
from engine.rules.schema import Lesson, Rule, When
from engine.rules.writing import as_toml
from simulation.table import PLAYERS, ROOT, after, drinks, new_game


def teach(*then, instead=False, **when):
    return do.Teach(Lesson(Rule(When(**when), then), instead))


SEVEN_LEFT = teach(Drink("left"), total=7)


@pytest.mark.parametrize(
    ("lesson", "dice", "drunk", "asked"),
    [
        (SEVEN_LEFT, (3, 4), {"Sam": 1, "Alex": 1}, ()),
        (teach(Drink("left"), dice=(5, 6)), (5, 6), {"Alex": 1}, ()),
        (teach(Drink("left"), total=12), (6, 6), {"Alex": 1}, (WhoGetsDice(),)),
        (teach(Drink("left"), total=12, instead=True), (6, 6), {"Alex": 1}, ()),
        (teach(total=9), (4, 5), {}, ()),
        (teach(dice=(1, 1)), (1, 1), {}, ()),
    ],
)
def test_a_rule_for_the_very_same_roll_replaces_and_any_other_adds(lesson, dice, drunk, asked):
    game = after(new_game(), lesson, do.Roll(dice))
    assert (drinks(game), game.questions) == (drunk, asked)


def test_a_replaced_rule_keeps_its_exceptions():
    game = after(new_game("common"), teach(Drink("three-man", 2), number=3))
    assert drinks(after(game, do.Roll((3, 5)))) == {}
    assert drinks(after(game, do.SetTurn("Tom"), do.Roll((3, 5)))) == {"Sam": 2}


def test_a_lesson_overrides_an_option_until_it_is_dropped():
    game = after(new_game("hatman", "pass-doubles"), teach(Reverse(), doubles=True))
    assert after(game, do.Roll((2, 2))).questions == ()
    assert after(game, do.DropRule()).rules == new_game("hatman", "pass-doubles").rules


def test_a_rule_won_in_play_is_enforced_for_that_game_only():
    game = after(new_game("hatman"), teach(total=9), do.Roll((1, 1)))
    game = after(game, do.MakeRule("eights are right", teach(Drink("right"), total=8).lesson))
    assert drinks(after(game, do.Roll((2, 6)))) == {"Sam": 1}
    assert drinks(after(game, do.DropRule("Sam"), do.Roll((2, 6)))) == {}
    assert start(game.rulebook, [*map(Seat, PLAYERS)], 0).rules.lessons == (teach(total=9).lesson,)


@pytest.mark.parametrize(
    ("lesson", "reason"),
    [(teach(RollAgain()), "ENDLESS_TURN"), (teach(Give(), on="off-table"), "UNPLAYABLE_RULE")],
)
def test_a_rule_that_cannot_be_played_is_refused(lesson, reason):
    with pytest.raises(Refusal, match=reason):
        after(new_game(), lesson)


def test_switching_sets_keeps_the_score_and_the_options_that_fit():
    game = after(
        new_game("hatman", "six-man", "triple-doubles"),
        SEVEN_LEFT,
        do.Roll((1, 6)),
        do.SwitchRules("classic"),
    )
    assert (game.rules, drinks(game)["Alex"]) == (new_game("classic", "six-man").rules, 1)


def test_a_set_that_needs_a_hat_draws_one():
    game = start(new_game("common").rulebook, [*map(Seat, PLAYERS)], 0)
    assert after(game, do.SwitchRules("hatman")).three_man in PLAYERS


@pytest.mark.parametrize(
    "rules",
    ["classic", "hatman", "common", *sorted(ROOT.glob("examples/*.toml"))],
    ids=lambda rules: getattr(rules, "stem", rules),
)
@pytest.mark.parametrize("options", [(), ("six-man",), ("pass-doubles",)])
def test_written_rules_read_back_the_same(rules, options):
    game = after(new_game(rules, *options), SEVEN_LEFT, teach(Drink("left"), doubles=True))
    rulebook, chosen = parse(as_toml(game.rulebook, game.options), "saved")
    assert rulebook.in_force(chosen) == replace(game.rules, lessons=())
