import json
import os
import resource
import shutil
import subprocess
from contextlib import contextmanager, suppress
from random import Random

import pytest

from engine.game import Seat
from simulation.crashes import steps_lost
from simulation.evenings import opened
from simulation.table import PLAYERS, ROOT, THREEMAN, TYPED, error, exchanges, say, threeman
from threeman.errors import UserError
from threeman.evening.inbox import Inbox, Stop, Typed
from threeman.evening.loop import Evening
from threeman.evening.phases import Starting
from threeman.evening.screens import Screens
from threeman.referee.moves import Moves
from threeman.referee.referee import Referee
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from threeman.storage.journal import Journal
from threeman.storage.reading import read
from threeman.storage.saving import Saving

FORMAT_1 = ROOT / "tests/threeman/storage/saved"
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
    resumed = exchanges(*RESUME, lines=["2 6"])[0]
    assert (resumed["state"], "last step in the save is damaged" in resumed["said"]) == (
        played[1]["state"],
        True,
    )
    assert exchanges(*RESUME)[0]["state"] == played[2]["state"]


def test_a_damaged_middle_line_is_told_and_the_game_goes_on(home):
    played = exchanges(*TYPED, lines=["4 5", "2 6"])
    only_game(home).write_bytes(damaged := only_game(home).read_bytes().replace(b'"heard":"4 5"', b"x" * 13))
    (resumed,) = exchanges(*RESUME)
    assert "An earlier step in the save is damaged" in resumed["said"]
    assert (resumed["state"], only_game(home).read_bytes()) == (played[-1]["state"], damaged)


def damage(path, *markers):
    """One letter of each line that has one of these in it."""
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(b"[" + line[1:] if any(m in line for m in markers) else line for line in lines))


def test_a_lost_step_is_named_though_a_change_of_manner_follows_it(home):
    opened("--players", "Sam,Alex,Tom", lines=["1 6", "say sips"])
    damage(only_game(home), b'"1 6"')
    assert 'and lost: "1 6". Please call it again.' in opened(resume=1).opening


@pytest.mark.parametrize(
    ("damaged", "rules"),
    [([b"switch to"], ("hatman", ("triple-doubles",))), ([b"switch to", b"turn on"], ("classic", ()))],
)
def test_a_game_goes_on_without_the_line_that_switched_its_rules(home, damaged, rules):
    opened("--players", "Sam,Alex,Tom", lines=["switch to hatman", "turn on triple doubles", "1 4"])
    damage(only_game(home), *damaged)
    resumed = opened(resume=1, lines=["2 6"])
    assert ((resumed.game.rules.name, resumed.game.options), resumed.game.rolls) == (rules, 2)
    assert '"switch to hatman"' in resumed.opening
    assert opened().game.rules.name == rules[0]


@pytest.mark.parametrize("saved_by", ["this version", "format 1"])
def test_a_flipped_bit_gives_a_game_or_a_message(home, saved_by):
    if saved_by == "format 1":
        shutil.copytree(FORMAT_1, home / "games")
    else:
        exchanges(*TYPED, lines=["4 5", "2 2", "Tom"])
    path, chance = only_game(home), Random(0)
    whole = path.read_bytes()
    games = read(path).history.states
    for _ in range(300):
        flipped = bytearray(whole)
        flipped[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        path.write_bytes(flipped)
        with suppress(UserError):
            saved = read(path)
            if saved_by == "this version":
                assert saved.lost
                assert {game.seats for game in saved.history.states} <= {game.seats for game in games}
            say(Referee(Moves(Journal(None, saved.header, saved.history))), "2 6", "undo", "undo", "4 5")


def test_a_step_is_synced_before_it_is_announced(home, monkeypatch):
    synced, announced, inbox = [b""], [], Inbox()
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(only_game(home).read_bytes()))
    for message in (Typed("4 5"), Typed("2 6"), Typed("undo"), Stop()):
        inbox.post(message)

    def look(_):
        announced.append(synced[-1].count(b"\n"))

    with Saving() as saving:
        evening = Evening(inbox, saving, [lambda reply, _: look(reply)], Screens([look]))
        evening.run(Starting(GameSetup(load(), tuple(map(Seat, PLAYERS)))))
    assert announced[:8] == [2, 2, 3, 3, 4, 4, 5, 5]  # the header, and a line for each step so far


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


@pytest.mark.parametrize(
    "harm", [lambda path: shutil.rmtree(path.parent), lambda path: path.write_bytes(b"")]
)
def test_a_save_that_is_deleted_during_play_is_written_anew(home, harm):
    with running() as referee:
        played = referee.enter("4 5", "2 6", "3 4", "undo")
        harm(only_game(home))
        referee.enter("be brief")
        referee.communicate()
    states = [line["state"] for line in exchanges(*RESUME, lines=["redo", "undo two steps"])]
    assert states == [played[n]["state"] for n in (1, 2, 0)]


def test_a_call_that_was_waiting_on_an_answer_is_asked_for_again():
    with running() as referee:
        referee.enter("Tom rolled 4 5")
        referee.kill()
    assert 'I had not counted "Tom rolled 4 5"' in exchanges(*RESUME)[0]["said"]
    assert "not counted" not in exchanges(*RESUME, lines=["Tom rolled 4 5", "no"])[0]["said"]
    assert "not counted" not in exchanges(*RESUME)[0]["said"]


def test_a_save_grows_in_step_with_the_game_however_many_rules_are_made(home):
    lines = [line for n in range(200) for line in ("1 1", f"the rule is rule number {n}")]
    played = exchanges(*TYPED, "--rules", "hatman", lines=[*lines, "drop Sam's rule", "undo"])
    sizes = [len(line) for line in only_game(home).read_bytes().splitlines()]
    assert sizes[400] < 1.5 * sizes[20]
    assert exchanges(*RESUME)[0]["state"] == played[-1]["state"]
    assert len(played[-1]["state"]["made_rules"]) == 200


def test_saves_are_private_and_can_be_deleted(home):
    for players in ("Sam,Alex,Tom", "Ann,Ben,Joe", "Kim,Lee,Max"):
        exchanges("play", "--text", "--json", "--players", players)
    assert not any(path.stat().st_mode & 0o077 for path in (home / "games", *home.glob("games/*")))
    threeman("games", "--delete", 2)
    assert [line[-3:] for line in threeman("games").stdout.splitlines()] == ["Max", "Tom"]
    assert "Nothing was deleted" in threeman("games", "--delete", lines=["no"]).stderr
    threeman("games", "--delete", lines=["yes"])
    assert not list(home.glob("games/*"))


@pytest.mark.parametrize("command", [["games"], RESUME, ["play", "--text", "--json"]])
def test_a_save_that_cannot_be_read_is_skipped_with_a_notice(home, command):
    exchanges(*TYPED)
    (home / "games/old.jsonl").mkdir()
    done = threeman(*command)
    assert (done.returncode, done.stderr.count("Skipping the saved game"), "Sam" in done.stdout) == (
        0,
        1,
        True,
    )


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
    assert (
        exchanges(*RESUME, lines=["2 5"])[1]["said"] == "Two and five. Seven, left: Alex drinks. Alex rolls."
    )


def test_a_new_game_needs_a_yes_and_the_old_one_stays_saved():
    played = exchanges(*TYPED, lines=["4 5", "new game", "no", "new game", "yes"])
    assert [sum(line["state"]["drinks"].values()) for line in played] == [0, 1, 1, 1, 1, 0]
    assert len(threeman("games").stdout.splitlines()) == 2
    assert "> 4 5\nFour and five. Nine, right: Tom drinks." in threeman("games", 2).stdout


def test_a_game_saved_in_format_1_opens_whole(home):
    shutil.copytree(FORMAT_1, home / "games")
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
        "roles": {},
        "points": False,
        "winners": [],
        "holders": ["Tom"],
        "options": ["pass-doubles", "six-man"],
        "made_rules": ["no names"],
        "dice": [2, 2],
        "over": False,
    }
    assert resumed[1]["state"]["drinks"]["Tom"] == 8
    assert resumed[3]["state"]["made_rules"] == []


def test_a_newer_format_is_named(home):
    exchanges(*TYPED)
    only_game(home).write_bytes(only_game(home).read_bytes().replace(b'"version":2', b'"version":3'))
    assert "needs a newer threeman" in error(*RESUME)


def test_a_roll_saved_in_format_1_can_be_corrected_and_the_mixed_file_opens(home):
    shutil.copytree(FORMAT_1, home / "games")
    corrected = exchanges(*RESUME, lines=["redo", "correction 1 2"])[-1]["state"]
    assert (corrected["drinks"]["Tom"], exchanges(*RESUME)[0]["state"]) == (4, corrected)
