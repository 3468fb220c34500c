import json
import resource
import shutil
import subprocess
from contextlib import contextmanager
from random import Random

import pytest

from engine.game import Seat
from simulation.crashes import steps_lost
from simulation.evenings import opened
from simulation.table import ROOT, THREEMAN, TYPED, error, exchanges, threeman
from threeman.evening.inbox import Inbox, Stop, Typed
from threeman.evening.loop import Evening
from threeman.evening.phases import Starting
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from threeman.storage.home import on_disk

RESUME = ["resume", "--text", "--json"]


def test_resume_goes_on_from_the_last_step_with_undo_and_redo_intact():
    played = exchanges(*TYPED, lines=["4 5", "be brief", "2 2", "give dice to Tom", "1 2", "undo"])
    resumed = exchanges(*RESUME, lines=["redo", "undo four steps", "2 6"])
    assert [line["state"] for line in resumed[:3]] == [played[n]["state"] for n in (-1, -2, 0)]
    assert resumed[-1]["said"].startswith("Two six.")


def test_a_killed_referee_loses_no_announced_step():
    assert steps_lost(kills=5, chance=Random(0)) == 0


@contextmanager
def running():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*THREEMAN, *TYPED], text=True, **pipes) as referee:

        def enter(*lines):
            print(*lines, sep="\n", file=referee.stdin, flush=True)
            return [json.loads(referee.stdout.readline()) for _ in lines]

        referee.stdout.readline()
        referee.enter = enter
        referee.room = lambda size: resource.prlimit(referee.pid, resource.RLIMIT_FSIZE, (size, -1))
        yield referee


@pytest.mark.linux
def test_a_full_disk_is_announced_once_and_again_at_the_end():
    with running() as referee:
        referee.room(0)
        played = referee.enter(*["2 6"] * 30)
        assert "could not be saved" in referee.communicate()[1]
    assert sum("can't save the game" in line["said"] for line in played) == 1
    assert (sum(played[-1]["state"]["drinks"].values()), referee.returncode) == (30, 1)


@pytest.mark.linux
def test_what_a_full_disk_held_back_is_saved_at_the_end_even_across_a_new_game():
    with running() as referee:
        referee.room(0)
        last = referee.enter("4 5", "2 6", "new game", "yes", "3 4")[-1]
        referee.room(-1)
        referee.communicate()
    assert (referee.returncode, exchanges(*RESUME)[0]["state"]) == (0, last["state"])
    assert "> 2 6" in threeman("games", 2).stdout


def test_a_call_that_was_waiting_on_an_answer_is_asked_for_again():
    with running() as referee:
        referee.enter("Tom rolled 4 5")
        referee.kill()
    assert 'I had not counted "Tom rolled 4 5"' in exchanges(*RESUME)[0]["said"]
    assert "not counted" not in exchanges(*RESUME, lines=["Tom rolled 4 5", "no"])[0]["said"]
    assert "not counted" not in exchanges(*RESUME)[0]["said"]


def test_steps_held_back_are_written_when_the_disk_recovers(home):
    (home / "store.db").mkdir()
    with subprocess.Popen(
        [*THREEMAN, *TYPED], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as referee:
        assert "can't save" in referee.stdout.readline()
        (home / "store.db").rmdir()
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
    assert (
        exchanges(*RESUME, lines=["2 5"])[1]["said"] == "Two and five. Seven, left: Alex drinks. Alex rolls."
    )


def test_a_new_game_needs_a_yes_and_the_old_one_stays_saved():
    played = exchanges(*TYPED, lines=["4 5", "new game", "no", "new game", "yes"])
    assert [sum(line["state"]["drinks"].values()) for line in played] == [0, 1, 1, 1, 1, 0]
    assert len(threeman("games").stdout.splitlines()) == 2
    assert "> 4 5\nFour and five. Nine, right: Tom drinks." in threeman("games", 2).stdout


def test_a_step_is_saved_with_its_care_and_its_counts_before_it_is_announced():
    saved, inbox = [], Inbox()
    for message in (*map(Typed, ["4 5", "Tom is on water", "undo"]), Stop()):
        inbox.post(message)

    def look(*_):
        with on_disk() as other:
            people, game = other.people, other.games.last().history.game
            saved.append((game.rolls, people.tonight().count("tom"), people.everyone()["tom"].water))

    with on_disk() as home:
        setup = GameSetup(load(), tuple(map(Seat, ["Sam", "Alex", "Tom"])), "Sam")
        Evening(inbox, home, [look]).run(Starting(setup))
    assert saved == [(0, 0, False), (1, 1, False), (1, 1, True), (0, 0, True)]


def test_a_save_grows_in_step_with_the_game_however_many_rules_are_made():
    lines = [line for n in range(60) for line in ("1 1", f"the rule is rule number {n}")]
    played = opened(
        "--players", "Sam,Alex,Tom", "--rules", "hatman", lines=[*lines, "drop Sam's rule", "undo"]
    )
    with on_disk() as home:
        entries = home.games.entries(home.games.numbered(1)).all()
    assert len(entries["120"]) < 1.5 * len(entries["20"])
    assert opened(resume=1).game.made_rules == played.game.made_rules
    assert len(played.game.made_rules) == 60


def test_saves_are_private_and_deleting_leaves_no_trace_of_them(home):
    for players, word in ("Sam,Alex,Tom", "okay"), ("Ann,Ben,Joe", "wow"), ("Kim,Lee,Max", "okay"):
        opened("--players", players, lines=[f"{word} 4 5"])
    assert not any(path.stat().st_mode & 0o077 for path in home.iterdir())
    assert b"wow 4 5" in (home / "spare.db").read_bytes()
    threeman("games", "--delete", 2)
    assert [line[-3:] for line in threeman("games").stdout.splitlines()] == ["Max", "Tom"]
    assert not any(b"wow 4 5" in path.read_bytes() for path in home.glob("*.db*"))
    assert "Nothing was deleted" in threeman("games", "--delete", lines=["no"]).stderr
    threeman("games", "--delete", lines=["yes"])
    (home / "store.db").unlink()
    assert not threeman("games").stdout
