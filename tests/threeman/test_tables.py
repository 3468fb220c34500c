"""Saved tables and their history, over several evenings."""

import json
import shutil
import subprocess
import time
from datetime import datetime, timedelta

import pytest

from engine.results import Outcome, Result
from grammar.commands import SaveTable
from grammar.replies.history import look_back, opening_remark
from simulation.evenings import Running, opened
from simulation.pads import hosted
from simulation.table import ROOT, THREEMAN, error, new_referee, say, threeman
from threeman.cli import main
from threeman.referee.call import VOICE, Call
from threeman.storage.home import on_disk

THREE = ("--players", "Sam,Alex,Tom", "--three-man", "Sam")
RULE = ("house rule: on a ten everyone drinks", "yes")
ALEX_WINS, TOM_WINS = ("4 5", "1 2"), ("2 6", "1 2")
LEFT_BEHIND = 'One house rule is left behind. Say "bring back the house rules".'
OLD = ROOT / "tests/threeman/storage"


def play(*flags, lines=(), **keywords):
    """The opening, the answer to each line, and the referee at the end."""
    evening = Running(*flags, **keywords)
    said = [evening.opening, *(evening.say(line) for line in lines)]
    return said, evening.close().referee


@pytest.fixture
def command(monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.setattr("sys.argv", ["threeman", *arguments])
        capsys.readouterr()
        main()
        printed = capsys.readouterr().out
        return [*map(json.loads, printed.splitlines())] if "--json" in arguments else printed

    return command


@pytest.fixture
def wins(command):
    def wins(*flags):
        (stats,) = command("stats", "--json", *flags)
        return stats["games"], {
            name: (each["games"], each["wins"]) for name, each in stats["players"].items()
        }

    return wins


def test_a_table_keeps_its_people_rules_and_settings_in_any_letter_case():
    flags = (
        "--players",
        "Sam,Siobhan=shiv on,Tom",
        "--rules",
        "hatman",
        "--with",
        "virgin",
        "--points",
        "--to",
        30,
    )
    play("--table", "Friday", *flags, lines=[*RULE, "be brief", "Maria is joining"])
    play("--players", "Ann,Ben,Cat")
    (opening,), referee = play("--table", " FRIDAY ")
    game, preferences = referee.game, referee.moves.preferences
    assert opening.startswith("Table Friday.")
    assert (sorted(game.players), game.seat("Siobhan").spoken) == (
        ["Maria", "Sam", "Siobhan", "Tom"],
        "shiv on",
    )
    assert (game.rules.name, game.options, len(game.rules.lessons)) == ("hatman", ("virgin",), 1)
    assert (preferences.brief, preferences.points, game.finish_line.amount) == (True, True, 30)


def test_other_players_change_the_seats_and_keep_the_rules():
    play(*THREE, lines=[*RULE, "save this table as friday"])
    assert "left behind" not in play("--table", "Friday", "--players", "Sam,Alex,Tom,Ann")[0][0]
    game = play("--table", "Friday")[1].game
    assert (game.players, len(game.rules.lessons)) == (["Sam", "Alex", "Tom", "Ann"], 1)


def test_care_is_the_persons_and_never_the_tables():
    play("--table", "Friday", *THREE, lines=["Tom is on water"])
    play(*THREE, lines=["Tom is off water", "Alex is on water"])
    assert play("--table", "Friday")[1].game.on_water == ["Alex"]
    with on_disk() as home:
        assert not any(seat.water for seat in home.tables.require("Friday").seats)


def test_resuming_an_old_game_does_not_set_the_table_back():
    play("--table", "Friday", *THREE, lines=["4 5"])
    play("--table", "Friday", lines=RULE)
    play(resume=2, lines=["2 6"])
    assert play("--table", "Friday")[1].game.rules.lessons
    assert play()[1].game.rules.lessons


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((), ("--players", "Sam,Alex,Tom,Ann")),
        ((), ("--rules", "hatman")),
        ((), ("--table", "Friday", *THREE)),
        (("--table", "Friday"), THREE),
        (("--table", "Friday"), ("--table", "Friday", "--rules", "hatman")),
    ],
)
def test_an_opening_says_that_house_rules_are_left_behind_and_they_come_back(first, second):
    taught = play(*THREE, *first, lines=RULE)[1].game.rules.lessons
    said, referee = play(*second, lines=["bring back the house rules"] * 2)
    assert LEFT_BEHIND in said[0]
    assert (referee.game.rules.lessons, said[2]) == (taught, "I have no house rules to bring back.")
    assert "left behind" not in play()[0][0]


def test_a_taught_length_of_turn_is_a_house_rule_too():
    play(*THREE, lines=["house rule: keep rolling until nobody drinks", "yes"])
    said, referee = play(*THREE, lines=["bring back the house rules"])
    assert LEFT_BEHIND in said[0]
    assert referee.game.rules.turn == "until-dry"


def test_an_opening_names_a_rules_file_that_is_left_behind(tmp_path):
    (rules := tmp_path / "ours.toml").write_text('version = 1\nbased_on = "classic"')
    play(*THREE, "--rules", rules)
    assert "left behind" not in play()[0][0]
    assert "ours.toml are left behind" in play(*THREE)[0][0]


def test_saving_over_another_table_or_by_ear_needs_a_yes():
    referee = new_referee()
    assert referee.hear(Call(SaveTable("friday"), "", VOICE, 0, 0, 0)).said == ["Save this table as Friday?"]
    assert say(referee, "yes") == "Saved as Friday."
    say(referee, "save this table as Monday")
    assert "Replace" in say(referee, "save this table as FRIDAY")
    assert "1 to 40 characters" in say(referee, f"save this table as {'x' * 41}")


def test_a_game_counts_once_it_has_a_roll_and_follows_its_journal(wins, command):
    play("--table", "Friday", *THREE, lines=ALEX_WINS)
    play("--table", "Friday", "--players", "SAM,Alex,Tom", "--three-man", "Sam", lines=TOM_WINS)
    play("--table", "Friday", lines=["4 5", "undo"])
    play(*THREE, lines=TOM_WINS)
    assert wins("--table", "friday") == (2, {"Alex": (2, 1), "Tom": (2, 1), "SAM": (2, 0)})
    assert wins()[0] == 3
    play(resume=3, lines=["Tom broke the rule"] * 2)
    assert wins("--table", "Friday")[1]["Tom"] == (2, 0)
    assert [(game["table"], game["rolls"]) for game in command("games", "--json")] == [
        *(("Friday", 2), (None, 2), ("Friday", 0), ("Friday", 2))
    ]
    command("games", "--delete", "1")
    assert wins("--table", "Friday")[0] == 1


def test_a_killed_game_counts_and_its_table_keeps_what_it_learnt(wins):
    arguments = [*THREEMAN, "play", "--text", "--json", "--table", "Friday", *THREE]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(*RULE, *ALEX_WINS, sep="\n", file=process.stdin, flush=True)
        assert all(process.stdout.readline() for _ in range(5))
        process.kill()
    assert play("--table", "Friday")[1].game.rules.lessons
    assert wins("--table", "Friday")[1]["Alex"] == (1, 1)


def test_the_spare_has_the_tables_and_their_history(home, wins):
    play("--table", "Friday", *THREE, lines=[*RULE, *ALEX_WINS])
    (home / "store.db").unlink()
    assert play("--table", "Friday")[1].game.rules.lessons
    assert wins("--table", "Friday")[0] == 1


def test_games_of_earlier_releases_count_for_the_table_of_their_players(home, wins):
    (home / "games").mkdir()
    for version in (1, 2):
        shutil.copy(OLD / f"stored/format-{version}/game.jsonl", home / f"games/{version}.jsonl")
    (home / "games/damaged.jsonl").write_text("no game\nat all\n")
    play("--table", "Friday", "--players", "Sam,Alex,Tom,Ann")
    play("--table", "Work", "--players", "Sam,Tom,Maria,ONeil")
    assert (wins()[0], wins("--table", "Friday")[0], wins("--table", "Work")[0]) == (2, 1, 1)


def test_a_forgotten_person_or_table_stays_forgotten(home, wins, command):
    play("--table", "Friday", *THREE, lines=["2 2", "give the dice to Tom", "1 4"])
    command("people", "--forget", "tom")
    assert set(wins("--table", "Friday")[1]) == {"Sam", "Alex"}
    assert b"Tom" not in b"".join(path.read_bytes() for path in home.glob("store.db*"))
    command("tables", "--forget", "friday")
    asked = threeman("play", "--text", lines=["Sam, Alex, Ann"])
    assert ("Who is playing?" in asked.stderr, asked.stdout.startswith("Classic rules")) == (True, True)
    assert (wins(), command("tables"), len(command("games", "--json"))) == ((0, {}), "", 2)
    assert "There is no table Friday" in error("stats", "--table", "Friday")


def test_forgetting_in_a_game_needs_a_yes_and_leaves_care_alone(wins, command):
    play("--table", "Friday", *THREE, lines=["Tom is on water", *TOM_WINS])
    lines = (
        "forget Tom's history",
        "no",
        "who won the last game",
        "forget Tom's history",
        "yes",
        "who won last time",
    )
    said, referee = play("--table", "Friday", lines=[*lines, "forget this table", "yes", "4 5"])
    assert (said[3], said[6]) == ("Tom won the last game.", "Nobody won the last game.")
    assert (referee.game.on_water, command("tables"), wins()[0]) == (["Tom"], "", 1)


def test_questions_are_answered_from_the_same_peoples_games():
    for lines in TOM_WINS, ALEX_WINS, ALEX_WINS:
        play(*THREE, lines=lines)
    play("--players", "Sam,Ben,Cat", lines=["4 5"])
    answers = {
        "Who won last week?": "Alex won the last game.",
        "who has won the most": "Wins in three games: Alex 2, Tom 1.",
        "is anyone on a streak": "Alex has won two in a row.",
        "who's worn the hat the longest": "Sam has worn the hat longest: seven rolls.",
        "who passes the dice to whom": "The commonest passes: Sam to Tom, once.",
        "are the dice fair?": "It's too soon to judge the dice: I have seen fourteen dice.",
    }
    said, _ = play(*THREE, lines=["2 2", "give the dice to Tom", *answers])
    assert said[3:] == [*answers.values()]


def weeks_ago(weeks, winner, hat):
    outcomes = tuple(Outcome(player, player == winner, player == hat) for player in ("Sam", "Tom"))
    return Result(datetime.now().astimezone() - timedelta(weeks=weeks), 9, outcomes, (3,) * 6)


def test_the_host_remarks_only_on_a_run():
    past = [weeks_ago(2, "Sam", "Tom"), weeks_ago(1, "Sam", "Tom")]
    assert opening_remark(past, "Tom", ["Sam", "Tom"]) == ["Tom's third hat in three weeks."]
    assert opening_remark(past, "Sam", ["Sam", "Tom"]) == ["Sam has won two in a row."]
    assert (
        opening_remark(past, "Ann", ["Ann", "Tom"]) == opening_remark(past[1:], "Tom", ["Sam", "Tom"]) == []
    )
    assert look_back("last_evening", [*past, weeks_ago(0, "Tom", "Tom")]) == "Sam won a week ago."


def test_a_lobby_saves_and_seats_tables_and_never_saves_over_one():
    with hosted() as evening:
        evening.type("Sam, Alex, Tom", RULE[0], "save this table as Friday")
        evening.type("Ann", "switch to hatman", "save this table as Monday", "save this table as friday")
        assert "There is a table Friday already" in evening.pad.said
        evening.type("play as table friday", "start")
        game = evening.snapshot.game
        assert (evening.pad.table, game.players, len(game.rules.lessons)) == (
            "Friday",
            ["Sam", "Alex", "Tom"],
            1,
        )


def test_half_a_call_for_care_and_a_question_about_it_are_answered():
    referee = new_referee()
    assert say(referee, "limit Sam").startswith("How many?")
    assert say(referee, "is Tom on water?") == "No, Tom is not on water."
    assert say(referee, "Tom is on water", "is Tom on water") == "Yes, Tom is on water."


@pytest.fixture
def days_later(monkeypatch):
    now = time.time()
    return lambda days: monkeypatch.setattr(time, "time", lambda: now + days * 24 * 3600)


def test_a_draw_between_everyone_is_nobodys_win(wins):
    for _ in range(2):
        assert opened(*THREE, lines=["1 6"]).close().closing[0] == "It's a draw."
    assert opened(*THREE, lines=["who is on a streak"]).last == "Nobody is on a streak."
    assert wins() == (2, dict.fromkeys(["Sam", "Alex", "Tom"], (2, 0)))


def test_the_ending_and_the_history_agree_and_an_open_game_has_no_winner_yet(wins, command):
    assert opened(*THREE, lines=ALEX_WINS).close().closing[0] == "Alex wins!"
    with Running(*THREE) as running:
        running.say(*TOM_WINS)
        assert wins() == (2, {"Alex": (2, 1), "Sam": (2, 0), "Tom": (2, 0)})
        assert [game["winners"] for game in command("games", "--json")] == [[], ["Alex"]]
        assert running.say("who won the last game") == "Alex won the last game."
        assert "Tom wins!" in running.say("play to two", "Sam broke the rule")
        assert running.say("who won the last game") == "Tom won the last game."
    assert wins()[1]["Tom"] == (2, 1)


def test_naming_a_table_gives_it_the_evenings_games_of_its_players(wins, days_later):
    play(*THREE, lines=TOM_WINS)
    days_later(1)
    play("--players", "Ann,Ben,Sam", lines=["4 5"])
    for _ in range(2):
        play(*THREE, lines=ALEX_WINS)
    guests = "Ann joins", "Ben joins", "Kim joins"
    assert opened(*THREE, lines=[*guests, "who has won the most"]).last.startswith("Wins in four games")
    play(*THREE, lines=["save this table as Friday"])
    assert wins("--table", "Friday") == (2, {"Alex": (2, 2), "Sam": (2, 0), "Tom": (2, 0)})


def test_the_last_game_is_the_last_played_whatever_the_clock_said(monkeypatch):
    class Ahead(datetime):
        @classmethod
        def now(cls):
            return datetime.now() + timedelta(days=90)

    with monkeypatch.context() as patched:
        patched.setattr("threeman.storage.journal.datetime", Ahead)
        play(*THREE, lines=TOM_WINS)
    play(*THREE, lines=ALEX_WINS)
    assert opened(*THREE, lines=["who won the last game"]).last == "Alex won the last game."


def test_a_table_seats_everyone_from_its_last_evening_and_knows_its_regulars():
    friday, five = ("--table", "Friday"), ["Sam", "Siobhan", "Tom", "Alex", "Kim"]
    lines = (
        "Tom is going home",
        "new game",
        "yes",
        "Kim joins after Alex",
        "Bob joins",
        "undo",
        "Sam is leaving",
    )
    play(*friday, "--players", "Sam,Siobhan=shiv on,Tom,Alex", lines=lines)
    assert play(*friday)[1].game.players == five
    play(*friday, "--players", "Sam,Alex,Kim")
    with Running("--web") as lobby:
        assert [button.label for button in lobby.pad.regulars] == ["Siobhan", "Tom"]
        assert "Sam, Alex, Kim and Tom" in lobby.say("Tom is here")
        assert "Tom and Siobhan" in lobby.say("siobhan")
    play(*friday, "--players", "Sam,Alex,Kim")
    game = play(*friday, lines=["Tom is here", "shiv on is here"])[1].game
    assert (sorted(game.players), game.seat("Siobhan").spoken) == (sorted(five), "shiv on")


@pytest.mark.parametrize("order", [1, -1])
def test_other_people_in_the_lobby_leave_the_table_alone(command, order):
    play("--table", "Friday", *THREE, lines=RULE)
    before = command("tables")
    swap = [["switch to hatman", "Ann, Ben, Cat"], ["Sam is leaving", "Alex is leaving", "Tom is leaving"]][
        ::order
    ]
    said, referee = play("--web", lines=[*swap[0], *swap[1], "start"])
    assert ("Table Friday." in said[0], referee.moves.at_table.name, command("tables")) == (True, "", before)


def test_what_is_changed_in_a_lobby_is_kept():
    opened("--web", lines=["Sam, Alex, Tom", "save this table as Friday", RULE[0], "Ann"])
    game = play("--table", "Friday")[1].game
    assert (game.players, len(game.rules.lessons)) == (["Sam", "Alex", "Tom", "Ann"], 1)
    opened("--web", lines=["switch to hatman", "house rule: four is left", "switch to common"])
    assert opened("--web", lines=["switch to hatman", "start"]).game.rules.lessons


def test_rules_that_an_opening_left_behind_come_back_in_the_lobby_too():
    play("--table", "Friday", *THREE, lines=RULE)
    with Running("--web", "--table", "Friday", "--rules", "hatman", *THREE) as evening:
        assert LEFT_BEHIND in evening.opening
        evening.say("change the table", "yes", "bring back the house rules", "start")
        assert len(evening.game.rules.lessons) == 1


def test_an_ending_offers_another_game_another_table_and_the_history():
    with Running("--web", *THREE) as evening:
        assert "Alex wins!" in evening.say(*ALEX_WINS, "end the game", "yes")
        assert [button.label for button in evening.pad.answers] == ["Play again", "Change the table"]
        assert evening.say("history") == "Wins in one game: Alex 1."
        assert evening.say("Ben").startswith("The game is over.")
        assert "Tom is on water." in evening.say("Tom is on water", "new game")
        evening.say("end the game", "yes")
        assert (evening.pad.phase, evening.pad.last_game.rolls[-1]) == ("over", 0)
        assert evening.say("resume the game").startswith("Welcome back.")
        assert "The lobby is open" in evening.say("end the game", "yes", "change the table")


def test_a_lobby_offers_the_game_that_a_crash_left_unfinished():
    play(*THREE, lines=TOM_WINS)
    with subprocess.Popen(
        [*THREEMAN, "play", "--text", *THREE], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        game.stdin.write(b"4 5\n")
        game.stdin.flush()
        assert all(game.stdout.readline() for _ in range(3))
        game.kill()
    with Running("--web") as lobby:
        assert ("not finished" in lobby.opening, lobby.pad.last_game) == (True, None)
        assert lobby.pad.answers[0].label == "Resume the last game"
        lobby.say("Ann")
    assert threeman("resume", "--text").stdout.startswith("Welcome back.")
