import pytest

from engine import actions as do
from engine.play import apply
from engine.rules import effects
from engine.rules.schema import Lesson, Rule, When
from grammar.commands import Preferences
from grammar.replies.closing import awards
from grammar.replies.events import announce
from grammar.replies.prompts import prompt
from simulation.table import PLAYERS, after, new_game

WATER = [do.SetWater(player, True) for player in PLAYERS]
DRY = do.Roll((1, 4))


def told(game, *actions, **preferences):
    """The announcement of the last action."""
    game, events = apply(after(game, *actions[:-1]), actions[-1])
    return " ".join(announce(events, game, Preferences(**preferences)))


def on_one_four(effect):
    return do.Teach(Lesson(Rule(When(dice=(1, 4)), (effect,))))


def test_a_reason_is_given_while_its_rule_is_new():
    seven, left = do.Roll((1, 6)), do.Teach(Lesson(Rule(When(total=7), (effects.Drink("left"),))))
    assert told(new_game("hatman"), seven, seven) == "One and six. Seven, left: Alex drinks."
    assert told(new_game("hatman"), seven, seven, seven) == "One and six. Alex drinks."
    assert told(new_game(), seven, seven, left, seven) == "One and six. Seven, left: Maria drinks."


def test_a_roll_is_called_by_the_tables_name_for_it():
    assert told(new_game("common"), do.Roll((4, 6))) == "Four and six. Social! Everyone drinks."
    assert told(new_game("common"), do.Roll((4, 6)), brief=True) == "Four six. Everyone drinks."


@pytest.mark.parametrize(
    ("actions", "said"),
    [
        ([do.Roll((3, 4))], "Sam, the Three Man, drinks two. Seven: Everyone else drinks one."),
        ([WATER[2], do.Roll((1, 6))], "Tom has water, and gets a point. Seven: Everyone else drinks."),
        (
            [*WATER[:4], do.Roll((1, 6))],
            "Sam, Alex, Tom and Maria have water, and get a point. Priya drinks.",
        ),
        ([*WATER, do.Roll((1, 6))], "Everyone has water, and gets a point."),
        (
            [do.SetLimit(1, "Alex"), do.Roll((2, 6))],
            "Alex drinks. That's the limit for Alex: water from now on.",
        ),
        ([do.SetCap(1), do.Roll((4, 4)), do.GiveDice(("Alex",)), DRY], "Alex is let off by the cap."),
        ([WATER[0], do.GoAway("Sam"), do.Roll((1, 2))], "Sam is away, and on water."),
        (
            [do.SetLimit(1), do.BreakRule("Tom"), do.SetWater("Tom", False)],
            "stays on water until it is lifted.",
        ),
        ([on_one_four(effects.Finish()), DRY], "Sam finishes their drink."),
        ([on_one_four(effects.Finish()), WATER[0], DRY], "Sam has water, and gets five points."),
        ([on_one_four(effects.Finish()), do.SetCap(2), DRY], "Sam drinks two."),
        ([on_one_four(effects.Finish()), do.SetLimit(20), DRY], "Sam drinks five."),
        ([on_one_four(effects.Forfeit("left", "takes a shot")), WATER[1], DRY], "Alex has water."),
        (
            [on_one_four(effects.Forfeit("left", "downs it")), do.SetCap(2), DRY],
            "Alex is let off.",
        ),
        ([on_one_four(effects.Forfeit("left", "sings")), WATER[1], DRY], "Alex has water."),
        (
            [on_one_four(effects.Forfeit("left", "sings")), WATER[1], do.NoDrink(("sings",)), DRY],
            "Alex sings.",
        ),
    ],
)
def test_nobody_can_mistake_what_is_asked_of_them(actions, said):
    assert told(new_game(), *actions).endswith(said)


def test_a_drinking_race_leaves_out_a_player_on_water():
    game = after(new_game(), WATER[2], on_one_four(effects.Race("down your pint")), DRY)
    assert prompt(game, Preferences()) == "Not for Tom: Down your pint. Who was last?"


def test_the_bathroom_clock_asks_nothing_of_a_player_on_water():
    game = after(new_game("classic", "bathroom"), WATER[1], do.GoAway("Alex"), DRY)
    assert [told(game, do.Tick(seconds)) for seconds in (30, 60)] == ["", "Alex misses this turn."]


def test_a_high_five_comes_first_and_takes_two_people():
    game = new_game("hatman", "high-five")
    assert told(game, DRY) == "One and four. Five: Sam drinks."
    assert (
        told(game, do.SetTurn("Tom"), DRY) == "One and four. Tom high-fives the Three Man. Five: Tom drinks."
    )


def test_the_awards_are_for_winning_doubles_and_the_hat():
    games = [new_game(players=PLAYERS[:3])]
    for action in (do.Roll((2, 6)), do.Roll((2, 2)), do.Roll((1, 2)), *[DRY] * 6, do.Join("Jo"), DRY):
        games.append(after(games[-1], action))
    assert [award.players for award in awards(games)] == [("Tom",), ("Sam",)]
    for action in (do.SetTurn("Alex"), do.Roll((1, 1))):
        games.append(after(games[-1], action))
    assert [award.players for award in awards(games)] == [("Tom",), ("Alex",), ("Sam",)]
    assert awards(games[:1]) == []
