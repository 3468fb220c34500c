"""The store through damage, deletion, locks and a full disk."""

import os
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from random import Random

import pytest

from engine.game import Seat
from simulation.crashes import harm_from_flips, killed_after
from simulation.evenings import Running, opened
from simulation.table import error
from threeman.storage import database
from threeman.storage.home import on_disk

TABLE = ["--three-man", "Sam", "--players", "Sam,Alex,Tom,Maria"]


@contextmanager
def full_disk(_):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "store.db", isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)


def swap(path, old, new):
    stored = path.read_bytes()
    assert old in stored
    path.write_bytes(stored.replace(old, new))


HARMS = {
    "deleted": os.remove,
    "emptied": lambda path: path.write_bytes(b""),
    "junk": lambda path: path.write_bytes(b"junk" * 2000),
    "water": lambda path: swap(path, b'"name":"Tom","water":true', b'"name":"Tom","limit":9999'),
    "hidden": lambda path: swap(path, b"people", b"peoqle"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_the_spare_takes_over_and_the_opening_says_so_once(home, harm):
    opened("--players", "Sam,Tom,Zoë", "--three-man", "Sam", "--table", "Friday", lines=["4 5", "Zoë swore"])
    opened("--players", "Sam,Tom,Zoe", "--water", "Tom", lines=["Zoe broke the rule"])
    HARMS[harm](home / "store.db")
    later = opened("--table", "Friday")
    assert (later.game.on_water, later.game.seat("Zoë").tonight) == (["Tom"], 3)
    assert "using its spare copy from" in later.opening
    resumed = opened(resume=3, lines=["undo"])
    assert (resumed.game.rolls, "spare" in resumed.opening) == (1, False)


@pytest.mark.parametrize("operations", range(4))
def test_a_recovery_that_is_killed_loses_no_step_that_the_spare_lacks(home, tmp_path, operations):
    with Running(*TABLE, "--water", "Tom") as running:
        shutil.copy(home / "spare.db", tmp_path)
        running.say("4 5", "2 6")
    shutil.copy(tmp_path / "spare.db", home)
    HARMS["hidden"](home / "store.db")
    with killed_after(operations, (database, "salvage"), (Path, "rename")), on_disk() as stored:
        stored.people.everyone()
    resumed = opened(resume=1).game
    assert (resumed.rolls, resumed.on_water) == (2, ["Tom"])


def test_damage_to_care_is_told_even_with_no_spare(home):
    opened(*TABLE, "--water", "Tom")
    (home / "spare.db").unlink()
    HARMS["water"](home / "store.db")
    assert "check who is on water" in opened(*TABLE).opening
    assert opened(resume=2).game.players == ["Sam", "Alex", "Tom", "Maria"]


@pytest.mark.parametrize("harm", HARMS)
def test_a_harmed_spare_is_made_again(home, harm):
    opened(*TABLE, "--water", "Tom")
    HARMS[harm](home / "spare.db")
    assert "spare" not in opened(*TABLE, lines=["Sam is on water"]).opening
    (home / "store.db").unlink()
    assert opened(resume=2).game.on_water == ["Sam", "Tom"]


def test_a_flipped_bit_blocks_no_game_and_loses_no_water():
    assert harm_from_flips(15, Random(0))["harmed"] == 0


def test_a_step_that_the_spare_lacks_is_lost_alone(home, tmp_path):
    with Running(*TABLE) as running:
        shutil.copy(home / "spare.db", tmp_path)
        running.say("switch to hatman", "turn on triple doubles", "4 5")
    shutil.copy(tmp_path / "spare.db", home)
    swap(home / "store.db", b'"heard":"switch', b'"heard":"swatch')
    resumed = opened(resume=1)
    assert (resumed.game.rules.name, resumed.game.rolls) == ("hatman", 1)
    assert "A step in the save is damaged" in resumed.opening


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda home: (home / "store.db").unlink()])
def test_a_store_that_is_deleted_during_play_is_written_anew(home, harm):
    opened("--players", "Ann,Ben,Zoe", "--water", "Zoe")
    with Running(*TABLE) as running:
        running.say("4 5", "2 6")
        harm(home)
        running.say("Tom is on water")
    assert opened(resume=1, lines=["undo"]).game.rolls == 1
    assert opened("--players", "Sam,Tom,Zoe").game.on_water == ["Tom", "Zoe"]


@pytest.mark.parametrize("trouble", [full_disk, locked])
def test_trouble_hides_no_care_and_loses_nothing_once_it_is_over(home, trouble):
    opened(*TABLE, "--water", "Tom")
    with trouble(home):
        running = Running(*TABLE)
        running.say("Sam is on water", "4 5")
    assert ("Tom is on water." in running.opening, "can't save" in running.opening) == (True, True)
    assert running.say() == "The game is saved again."
    running.close()
    resumed = opened(resume=1).game
    assert (resumed.rolls, resumed.on_water) == (1, ["Sam", "Tom"])


@pytest.mark.parametrize("trouble", [full_disk, locked])
def test_care_is_never_behind_the_game_that_it_was_given_in(home, trouble):
    running = Running(*TABLE)
    with trouble(home):
        running.say("Tom is on water")
        running.close()
    with on_disk() as stored:
        assert (len(stored.games.last().history.steps), stored.people.everyone()["tom"].water) == (1, False)


def test_what_was_held_back_undoes_nothing_that_another_referee_has_written():
    with Running(*TABLE) as first, on_disk() as other:
        other.people.meet(Seat("TOM"))
        first.say("Tom is on water")
    assert opened(*TABLE).game.on_water == ["Tom"]


def test_text_that_cannot_be_stored_is_not_taken_for_damage(home):
    opened(*TABLE)
    with pytest.raises(UnicodeEncodeError), Running("--web", "--voice", os.fsdecode(b"\xff")) as lobby:
        lobby.say("Ann")
    assert not (home / "set-aside").exists()


def test_a_newer_store_is_named(home):
    with closing(sqlite3.connect(home / "store.db")) as db:
        db.execute("PRAGMA user_version = 4")
    assert "needs a newer threeman" in error("people")


def test_a_windows_share_is_given_to_sqlite_as_a_path(monkeypatch):
    class Share(PureWindowsPath):
        def absolute(self):
            return self

    monkeypatch.setattr(sqlite3, "connect", lambda name, *_, **__: name)
    assert database.connect(Share(r"\\nas\share\store.db")).startswith("file:////nas/share/store.db?")
