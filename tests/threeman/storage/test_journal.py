import json
import resource
import shutil
import subprocess
from random import Random

import pytest

from simulation.crashes import steps_lost
from simulation.table import ROOT, THREEMAN, TYPED, error, exchanges, threeman

RESUME = ["resume", "--text", "--json"]


def only_game(home):
    (path,) = home.glob("games/*.jsonl")
    return path


def test_resume_goes_on_from_the_last_step_with_undo_and_redo_intact():
    played = exchanges(*TYPED, lines=["4 5", "be brief", "2 2", "give dice to Tom", "1 2", "undo"])
    resumed = exchanges(*RESUME, lines=["redo", "undo four steps", "2 6"])
    assert [line["state"] for line in resumed[:3]] == [played[n]["state"] for n in (-1, -2, 0)]
    assert resumed[-1]["said"].startswith("Two six.")


def test_a_killed_referee_loses_no_announced_step():
    assert steps_lost(kills=5, chance=Random(0)) == 0


@pytest.mark.parametrize("tear", [lambda data: data[:-30], lambda data: data[:-30] + b"\0" * 40 + b"\n"])
def test_a_torn_last_line_loses_only_that_line(home, tear):
    played = exchanges(*TYPED, lines=["4 5", "2 6"])
    only_game(home).write_bytes(tear(only_game(home).read_bytes()))
    assert exchanges(*RESUME, lines=["2 6"])[0]["state"] == played[1]["state"]
    assert exchanges(*RESUME)[0]["state"] == played[2]["state"]


def test_damage_elsewhere_is_named_and_left_alone(home):
    exchanges(*TYPED, lines=["4 5", "2 6"])
    only_game(home).write_bytes(damaged := only_game(home).read_bytes().replace(b'"4 5"', b"oops"))
    assert "damaged at line 3" in error(*RESUME)
    assert only_game(home).read_bytes() == damaged


def test_a_full_disk_is_announced_once_and_the_game_goes_on():
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    played = exchanges(*TYPED, lines=["2 6"] * 30, preexec_fn=small_disk)
    assert sum("can't save the game" in line["said"] for line in played) == 1
    assert sum(played[-1]["state"]["drinks"].values()) == 30
    assert exchanges(*RESUME)[0]["state"] in [line["state"] for line in played[1:]]


def test_steps_held_back_are_written_when_the_disk_recovers(home):
    (home / "games").write_text("in the way")
    with subprocess.Popen(
        [*THREEMAN, *TYPED], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as referee:
        assert "can't save" in referee.stdout.readline()
        (home / "games").unlink()
        last = json.loads(referee.communicate("4 5\n")[0])
    assert "saved again" in last["said"]
    assert exchanges(*RESUME)[0]["state"] == last["state"]


def test_two_referees_cannot_write_to_one_game():
    with subprocess.Popen([*THREEMAN, *TYPED], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        assert "open in another referee" in error(*RESUME)


def test_a_saved_game_keeps_its_own_rules(tmp_path):
    rules = shutil.copy(ROOT / "examples/pub.toml", tmp_path)
    exchanges(*TYPED, "--rules", rules)
    (tmp_path / "pub.toml").unlink()
    assert exchanges(*RESUME, lines=["2 5"])[1]["said"] == "Two and five. Alex drinks. Alex rolls."


def test_a_new_game_needs_a_yes_and_the_old_one_stays_saved():
    played = exchanges(*TYPED, lines=["4 5", "new game", "no", "new game", "yes"])
    assert [sum(line["state"]["drinks"].values()) for line in played] == [0, 1, 1, 1, 1, 0]
    assert len(threeman("games").stdout.splitlines()) == 2
    assert "> 4 5\nFour and five. Tom drinks." in threeman("games", 2).stdout


def test_a_game_saved_in_format_1_opens_whole(home):
    shutil.copytree(ROOT / "tests/threeman/storage/saved", home / "games")
    resumed = exchanges(*RESUME, lines=["redo", "Alex is back", "undo twenty steps"])
    assert resumed[0]["state"] == {
        "roller": "Sam",
        "three_man": "Sam",
        "six_man": "Tom",
        "direction": "counterclockwise",
        "awaiting": "handed_dice",
        "drinks": {"Sam": 0, "Alex": 0, "Siobhan": 1, "Tom": 1},
        "players": ["Sam", "Alex", "Siobhan", "Tom"],
        "away": ["Alex"],
        "water": [],
        "holders": ["Tom"],
        "options": ["pass-doubles", "six-man"],
        "made_rules": ["no names"],
    }
    assert resumed[1]["state"]["drinks"]["Tom"] == 8
    assert resumed[3]["state"]["made_rules"] == []


def test_a_newer_format_is_named(home):
    exchanges(*TYPED)
    only_game(home).write_bytes(only_game(home).read_bytes().replace(b'"version":1', b'"version":2'))
    assert "needs a newer threeman" in error(*RESUME)
