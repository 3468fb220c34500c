"""Random tables, options and actions: the game never crashes, sticks or loses count."""

import re
from contextlib import suppress
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import actions as do
from engine.game import Seat
from engine.moves.setup import start
from engine.play import apply
from engine.refusals import Refusal
from engine.rules import effects
from engine.rules.file import SETS, built_in_options
from engine.rules.schema import Lesson, Rule, When
from engine.values import ROLLS
from grammar.commands import Preferences
from grammar.replies.events import announce
from grammar.replies.prompts import prompt
from grammar.replies.refusals import explain
from simulation.table import ROOT, after, new_game

NAMES = [f"P{place}" for place in range(21)]
player = st.sampled_from(NAMES[:4]) | st.sampled_from(NAMES)
players = st.lists(player, min_size=1, max_size=3).map(tuple)
number, maybe = st.integers(1, 12), lambda value: st.none() | value
roll = st.builds(do.Roll, st.sampled_from(ROLLS))
ABOUT_A_PLAYER = (
    do.GiveHat,
    do.BreakRule,
    do.WasLast,
    do.Miscount,
    do.SetTurn,
    do.GoAway,
    do.ComeBack,
    do.Leave,
)
who = st.sampled_from(get_args(get_args(effects.One)[0])) | st.builds(effects.Named, player)
effect = st.one_of(
    *(st.builds(aimed, who) for aimed in (effects.Drink, effects.Finish, effects.RollForDrinks)),
    st.sampled_from([effects.Pass("split-bounce"), effects.TakeRole("Thumb Master"), effects.MoveHat()]),
)
when = st.sampled_from([When(doubles=True), When(face=1), When(total=7), When("join"), When("off-table")])
lesson = st.builds(Lesson, st.builds(Rule, when, st.tuples(effect) | st.just(())), st.booleans())
other = st.one_of(
    st.builds(do.Teach, lesson),
    st.builds(do.SwitchRules, st.sampled_from(SETS)),
    st.builds(do.SkipTurn, maybe(player)),
    *(st.builds(action, player) for action in ABOUT_A_PLAYER),
    st.builds(do.Roll, st.sampled_from(ROLLS), maybe(player), maybe(number)),
    st.builds(do.RollNumber, number, maybe(player)),
    st.builds(do.GiveDice, players),
    st.builds(do.Pick, players),
    st.builds(do.GiveDrinks, st.lists(st.tuples(player, maybe(number)), min_size=1, max_size=3).map(tuple)),
    st.builds(do.OffTable, st.integers(1, 2), maybe(player)),
    st.builds(do.Join, player, maybe(player)),
    st.builds(do.Swap, player, player),
    st.builds(do.SetGroup, players, st.sampled_from([1, 2, None])),
    st.builds(do.SetWater, player, st.booleans()),
    st.builds(do.SetLimit, maybe(number), maybe(player)),
    st.builds(do.SetCap, maybe(number)),
    st.builds(do.SetOption, st.sampled_from(list(built_in_options())), st.booleans()),
    st.builds(do.SetPaused, st.booleans()),
    st.builds(do.Tick, st.floats(0, 100)),
    st.sampled_from([do.Skip(), do.MakeRule("no pointing"), do.DropRule()]),
)
answered = st.tuples(st.sampled_from([do.Roll((2, 2)), do.Roll((1, 1))]), st.builds(do.Pick, players))
moves = st.lists(st.tuples(roll, other) | answered | st.tuples(other, other), min_size=5, max_size=25)


@st.composite
def games(draw):
    rules = draw(st.sampled_from([*SETS, *sorted(ROOT.glob("examples/*.toml"))]))
    seats = [Seat(name, water=name == "P1") for name in NAMES[: draw(st.integers(3, 20))]]
    game = start(new_game(rules).rulebook, seats, seed=0)
    for option in draw(st.sets(st.sampled_from(list(built_in_options()))).map(sorted)):
        with suppress(Refusal):
            game = after(game, do.SetOption(option, True))
    return game


def made_playable(game):
    """By the ways out that the referee names."""
    if game.paused:
        game = after(game, do.SetPaused(False))
    for seat in game.seats:
        if game.short_handed and (seat.away or seat.gone):
            game = after(game, do.ComeBack(seat.player))
    for _ in range(25):
        game = after(game, do.Skip()) if game.questions else game
    assert not game.questions
    return game


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(games(), moves)
def test_no_evening_crashes_sticks_or_loses_count(game, moves):
    for action in (action for pair in moves for action in pair):
        before = game
        try:
            game, events = apply(game, action)
        except Refusal as refusal:
            assert explain(refusal)  # noqa: PT017
            continue
        assert all(said := [*announce(events, game, Preferences()), prompt(game, Preferences(brief=True))])
        for dry in set(before.on_water) & set(game.on_water):
            assert not any(
                re.search(rf"\b{dry}\b(?!, give|'s limit).* (drink|owe|finish)", line) for line in said
            )
            assert dry not in game.present or not any(re.search("Everyone (drink|finish)", s) for s in said)
        assert {game.three_man, game.six_man} <= {None, *game.players}
        for seat in before.seats:
            now = game.seat(seat.player)
            assert seat.drinks <= now.drinks
            assert 0 <= now.taken <= now.drinks - now.owed
        if not (game.questions or game.short_handed):
            assert game.roller in game.present

    game = made_playable(game)
    assert any(turn_ends(game, dice) for dice in ROLLS)


def turn_ends(game, dice):
    """A turn's first roll may be owed a second."""
    for _ in range(2):
        game = made_playable(after(game, do.Roll(dice)))
        if game.turn.rolls == 0:
            return True
    return False
