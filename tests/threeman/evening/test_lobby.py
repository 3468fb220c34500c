"""Putting a table together, and changing it."""

import pytest

from engine import actions as do
from engine.game import Seat
from engine.rules.schema import Lesson, Rule, When
from grammar.commands import NewGame
from simulation.table import TYPED, error, exchanges, threeman
from threeman.evening.lobby import LobbyHost
from threeman.referee.call import VOICE, Call
from threeman.setup.draft import Draft
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load

WEB = ("play", "--text", "--web", "--port", 0)


def lobby(*players, **settings):
    def respell(seat):
        return ["so chill"] if seat.player == "Xochitl" and not seat.spoken else None

    return LobbyHost(Draft(GameSetup(load(), tuple(map(Seat, players)), **settings), respell))


def call(host, command, source="phone-1", sure=True):
    return host.hear(Call(command, "words", source, 0, 0, 0, sure))


def test_a_game_starts_only_with_three_names_that_can_be_heard():
    host = lobby("Sam")
    assert host.read("start").said == ["Waiting for 2 more players."]
    host.read("Xochitl, tom")
    assert host.read("start").said == ["Choose how to say Xochitl."]
    assert not host.started
    host.read("Xochitl=so chill")
    host.read("let's play")
    assert host.started
    assert host.draft.setup().game().seats == (Seat("Sam"), Seat("Xochitl", "so chill"), Seat("Tom"))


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
    host = lobby("Sam")
    reply = host.read(line)
    assert not reply.understood
    assert answer in reply.said[0]
    assert host.draft.game.players == ["Sam"]


def test_a_newcomer_sits_where_they_ask():
    host = lobby("Sam", "Tom")
    host.read("Maria joins after Sam")
    assert host.draft.game.players == ["Sam", "Maria", "Tom"]


def test_a_full_table_takes_no_more():
    assert "20 players" in lobby(*(f"P{n}" for n in range(20))).read("Maria").said[0]


def test_talk_is_ignored_but_clear_commands_count():
    host = lobby("Sam", "Alex", "Tom")
    assert call(host, do.Roll((4, 5)), VOICE) is None
    assert call(host, do.Leave("Tom"), VOICE, sure=False) is None
    assert "Tom is on water." in call(host, do.SetWater("Tom", True), VOICE).said
    call(host, NewGame(), VOICE)
    assert host.started


def test_flags_seat_whoever_they_name_and_their_care_stays_until_it_is_lifted():
    host = lobby(three_man="Alex", gentle=True, adjustments=(do.SetWater("sam", True), do.SetLimit(4, "Tom")))
    for command in do.Leave("Sam"), do.Join("SAM"), do.SwitchRules("hatman"), do.SetCap(None):
        assert call(host, command).understood
    game = host.draft.setup().game()
    assert (game.three_man, game.on_water, game.seat("Tom").limit) == ("Alex", ["SAM"], 4)
    assert (game.care.limit, game.care.cap) == (20, None)


def test_looking_through_the_sets_loses_no_house_rule_even_with_nobody_seated():
    host, lesson = lobby(), Lesson(Rule(When(total=7), ()))
    for command in do.SetOption("six-man", True), do.Teach(lesson), do.SwitchRules("common"):
        assert call(host, command).understood
    assert not host.draft.game.rules.lessons
    call(host, do.SwitchRules("classic"))
    assert (host.draft.game.rules.lessons, host.draft.game.options) == ((lesson,), ("six-man",))


def test_a_limit_counts_through_a_change_of_table():
    lines = ["Sam, Alex, Tom", "Sam is the three man", "limit Tom to one drink", "start", "4 5"]
    lines += ["change the table", "yes", "Tom is leaving", "Maria, Tom", "start"]
    *_, opening, _ = threeman(*WEB, lines=lines).stdout.splitlines()
    assert "Tom is on water" in opening


def test_an_empty_lobby_closes_quietly_and_saves_no_game(home):
    done = threeman(*WEB)
    assert (done.returncode, done.stdout) == (0, "The lobby is open. Waiting for 3 more players.\n")
    assert not (home / "games").exists()


def test_a_script_never_meets_the_lobby():
    assert "no last table" in error(*WEB, "--json")
    answers = exchanges(*TYPED, lines=["4 5", "change the table", "yes"])
    assert [answer["state"]["awaiting"] for answer in answers] == ["roll", "roll", "yes_or_no", "roll"]
