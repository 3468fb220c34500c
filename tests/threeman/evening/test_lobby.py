"""Putting a table together, and changing it."""

import pytest

from engine import actions as do
from engine.game import Seat
from engine.rules.schema import Lesson, Rule, When
from grammar.commands import ChooseTable, NewGame, SetPreference, Several
from simulation.table import TYPED, error, exchanges, threeman
from threeman.evening.lobby import Lobby
from threeman.referee.call import VOICE, Call, Outcome
from threeman.setup.draft import Draft
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load

TABLE = ("--players", "Sam,Alex,Tom")
WEB = ("play", "--text", "--web", "--port", 0)


def lobby(*players, **settings):
    return Lobby(Draft(GameSetup(load(), tuple(map(Seat, players)), **settings)))


def call(table, command, source="phone-1", sure=True):
    return table.hear(Call(command, "words", source, 0, 0, 0, sure))


def test_an_uncommon_name_needs_no_yes_before_the_game():
    table = lobby("Sam")
    table.read("Zoltan is playing")
    assert table.draft.game.players == ["Sam", "Zoltan"]


def test_a_game_starts_only_with_three_names():
    table = lobby("Sam")
    assert table.read("start").said == ["Waiting for 2 more players."]
    table.read("Xochitl, tom")
    assert not table.ending
    table.read("Xochitl=so chill")
    table.read("let's play")
    assert table.ending
    assert table.draft.setup().game().seats == (Seat("Sam"), Seat("Xochitl", "so chill"), Seat("Tom"))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("sam", "there twice"),
        ("Jon, John", "sound alike"),
        ("Bob is on water", "Bob is not one of the players"),
        ("who ordered the pizza", "Type names"),
        ("4 5", "hasn't started"),
    ],
)
def test_a_line_that_is_refused_seats_nobody(line, answer):
    table = lobby("Sam")
    reply = table.read(line)
    assert not reply.accepted
    assert answer in reply.said[0]
    assert table.draft.game.players == ["Sam"]


def test_a_newcomer_sits_where_they_ask():
    table = lobby("Sam", "Tom")
    table.read("Maria joins after Sam")
    assert table.draft.game.players == ["Sam", "Maria", "Tom"]


def test_a_full_table_takes_no_more():
    assert "20 players" in lobby(*(f"P{n}" for n in range(20))).read("Maria").said[0]


def test_talk_is_ignored_but_clear_commands_count():
    table = lobby("Sam", "Alex", "Tom")
    assert call(table, do.Roll((4, 5)), VOICE).outcome is Outcome.IGNORED
    assert call(table, do.Leave("Tom"), VOICE, sure=False).outcome is Outcome.IGNORED
    assert "Tom is on water." in call(table, do.SetWater("Tom", True), VOICE).said
    call(table, NewGame(), VOICE)
    assert table.ending


def test_a_lobby_gives_care_in_doubt_and_lifts_none_by_voice():
    table = lobby("Sam", "Alex", "Tom")
    call(table, do.SetWater("Tom", True), VOICE, sure=False)
    assert table.read("I'm driving").said == ["Who? Say it again, with the name."]
    assert "with a tap" in call(table, do.SetWater("Tom", False), VOICE).said[0]
    table.read("Tom is drinking again")
    assert table.draft.game.on_water == ["Tom"]
    table.read("everyone but Tom is on water")
    table.read("Tom is off water")
    assert table.draft.game.on_water == ["Sam", "Alex"]


def test_flags_seat_whoever_they_name_and_their_care_stays_until_it_is_lifted():
    table = lobby(
        three_man="Alex", gentle=True, adjustments=(do.SetWater("sam", True), do.SetLimit(4, "Tom"))
    )
    for command in do.Leave("Sam"), do.Join("SAM"), do.SwitchRules("hatman"), do.SetCap(None):
        assert call(table, command).accepted
    game = table.draft.game
    assert (game.three_man, game.on_water, game.seat("Tom").limit) == ("Alex", ["SAM"], 4)
    assert (game.care.limit, game.care.cap) == (20, None)


def test_looking_through_the_sets_loses_no_house_rule_even_with_nobody_seated():
    table, lesson = lobby(), Lesson(Rule(When(total=7), ()))
    for command in do.SetOption("six-man", True), do.Teach(lesson), do.SwitchRules("common"):
        assert call(table, command).accepted
    assert not table.draft.game.rules.lessons
    call(table, do.SwitchRules("classic"))
    assert (table.draft.game.rules.lessons, table.draft.game.options) == ((lesson,), ("six-man",))


def test_choosing_a_table_keeps_the_guests_who_have_joined_and_the_lesson():
    table = lobby("Sam", "Alex", "Tom")
    table.read("save this table as Friday")
    for command in do.Leave("Tom"), do.Join("TOM"), do.Join("Xochitl=so chill"), do.Explain(True):
        call(table, command)
    call(table, do.SetWater("Xochitl", True))
    assert call(table, ChooseTable("Friday")).accepted
    setup = table.draft.setup()
    assert setup.seats == (Seat("Sam"), Seat("Alex"), Seat("Tom"), Seat("Xochitl", "so chill"))
    assert (table.draft.game.on_water, setup.lesson) == (["Xochitl"], True)


DRINKS = SetPreference("points", False)


@pytest.mark.parametrize("command", [DRINKS, Several((do.Join("Ann"), DRINKS))])
def test_no_spoken_word_brings_drink_into_a_lobby_for_points(command):
    table = lobby("Sam", "Alex", "Tom")
    for line in "save this table as Friday", "play for points":
        table.read(line)
    assert "Tap or type" in call(table, command, VOICE).said[0]
    assert table.draft.game.care.points
    call(table, command)
    assert not table.draft.game.care.points


def test_choosing_a_table_never_turns_points_off():
    table = lobby("Sam", "Alex", "Tom")
    for line in (
        "save this table as Friday",
        "save this table as Monday",
        "play for points",
        "load table Friday",
    ):
        assert table.read(line).accepted
    assert (table.draft.name, table.draft.game.care.points) == ("Friday", True)


def test_a_saved_lobby_comes_back_with_its_lesson():
    threeman(*WEB, lines=["Sam, Alex", "teach us the game"])
    assert "explain each rule" in threeman(*WEB, lines=["Tom", "start"]).stdout


def test_a_limit_counts_through_a_change_of_table():
    lines = ["Sam, Alex, Tom", "Sam is the three man", "limit Tom to one drink", "start", "4 5"]
    lines += ["change the table", "yes", "Tom is leaving", "Maria, Tom", "start"]
    *_, opening, _ = threeman(*WEB, lines=lines).stdout.splitlines()
    assert "Tom is on water" in opening


def test_care_from_a_lobby_that_never_starts_is_kept():
    threeman("play", "--text", *TABLE, lines=["change the table", "yes", "Tom is on water"])
    assert exchanges("play", "--text", "--json")[0]["state"]["water"] == ["Tom"]


def test_whoever_has_left_is_away_in_a_new_game_and_not_in_the_lobby():
    last = exchanges(*TYPED, lines=["Tom is leaving", "new game", "yes"])[-1]
    assert (last["heard"], last["state"]["away"]) == ("yes", ["Tom"])
    assert "Tom is away." in last["said"]
    assert "Tom" not in (last["state"]["roller"], last["state"]["three_man"])
    done = threeman("play", "--text", *TABLE, lines=["Tom is leaving", "change the table", "yes"])
    assert "> yes\nThe lobby is open. At the table: Sam and Alex." in done.stdout


def test_an_empty_lobby_closes_quietly_and_saves_no_game():
    done = threeman(*WEB)
    assert (done.returncode, done.stdout) == (0, "The lobby is open. Waiting for 3 more players.\n")
    assert not threeman("games").stdout


def test_a_script_never_meets_the_lobby():
    assert "no last table" in error(*WEB, "--json")
    answers = exchanges(*TYPED, lines=["4 5", "change the table", "yes"])
    assert [answer["state"]["awaiting"] for answer in answers] == ["roll", "roll", "yes_or_no", "roll"]
