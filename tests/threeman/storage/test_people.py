"""Care outlasts games, spellings, clocks and accidents."""

import os
import resource
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from engine.game import Seat
from simulation.evenings import Running, opened
from simulation.table import ROOT, error, threeman
from threeman.storage import games
from threeman.storage.people import People, key

STORED = ROOT / "tests/threeman/storage/stored"
TABLE = ["--three-man", "Sam", "--players", "Sam,Alex,Tom,Maria"]
HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    """Sets the time to so many hours from now."""
    now = time.time()
    return lambda hours: monkeypatch.setattr(time, "time", lambda: now + hours * HOUR)


@contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def water(*flags, **keywords):
    return opened(*flags, **keywords).game.on_water


@pytest.mark.parametrize(
    "spellings",
    [
        "O'Neil O\u2019Neil ONEIL",
        "Søren Soren",
        "Łukasz lukasz",
        "José Jose\u0301 JOSE",
        "Kim🍺 Kim",
        "Саша САША",
    ],
)
def test_all_spellings_are_one_person(spellings):
    first, *others = spellings.split()
    opened("--players", f"Sam,Tom,{first}", "--water", first)
    for name in others:
        assert water("--players", f"Sam,Tom,{name}") == [name]


@pytest.mark.parametrize("names", [("Mary Ann", "Maryann"), ("राम", "रमा")])
def test_names_that_can_share_a_table_are_two_people(names):
    assert len({*map(key, names)}) == 2


def test_care_is_kept_for_good_and_the_opening_says_how_to_lift_it(clock):
    assert water(*TABLE, "--water", "Tom", "--limit", "Maria=1", lines=["4 5"]) == ["Tom", "Maria"]
    clock(24)
    opened("--players", "Sam,Alex,Zoe")
    clock(48)
    later = opened(lines=["Tom joins"])
    assert (later.game.on_water, "Tom is on water." in later.last) == (["Tom"], True)
    opening = opened(*TABLE).opening
    assert "Tom is on water. Maria's limit is one drink." in opening
    assert "To lift that, say: Tom is off water, or no limit for Maria." in opening


def test_a_limit_counts_all_the_evenings_games_and_starts_again_with_the_next(clock):
    assert water(*TABLE, "--limit", "2", lines=["2 2", "Tom", "2 5", "new game", "yes"]) == ["Tom"]
    assert water(*TABLE, "--limit", "3") == []
    assert water(resume=3, lines=["Tom broke the rule"]) == ["Tom"]
    clock(13)
    assert water(resume=1, lines=["undo", *["Tom broke the rule"] * 2]) == []
    assert water(*TABLE, lines=["Tom broke the rule"]) == ["Tom"]


def test_a_clock_that_is_set_back_and_put_right_starts_no_new_evening(clock):
    opened(*TABLE, "--limit", "1", lines=["4 5"])
    for hours in (-48, 1):
        clock(hours)
        assert water(*TABLE) == ["Maria"]


def test_a_save_from_the_future_is_not_the_latest_game(home):
    opened(*TABLE)
    os.utime(games.numbered(1), (time.time() + HOUR,) * 2)
    opened(*TABLE, lines=["4 6", "Tom is on water"])
    resumed = opened(resume=1).game
    assert (resumed.rolls, resumed.on_water, water(*TABLE)) == (1, ["Tom"], ["Tom"])


def test_an_older_game_cannot_bring_back_an_older_limit():
    opened(*TABLE, lines=["limit Maria to ten"])
    opened(*TABLE, lines=["limit Maria to one", "4 5"])
    assert water(resume=2, lines=["undo"]) == ["Maria"]


def test_a_second_referee_hears_of_care_and_says_so():
    with Running(*TABLE) as first, Running(*TABLE) as second:
        first.say("Maria is on water")
        assert second.say() == "Maria is on water."
        assert "Maria has water" in second.say("4 5")
    assert water(*TABLE) == ["Maria"]


def test_gentle_keeps_whatever_was_stricter():
    opened(*TABLE, "--limit", "3", "--cap", "1")
    assert "limit is three sips. The cap is one sip." in opened("--gentle").opening


def test_someone_who_left_comes_back_to_a_new_game_on_water():
    with Running(*TABLE, "--water", "Tom") as running:
        assert "Tom is on water." in running.say("Tom is leaving", "new game", "yes", "Tom joins")


def test_a_spoken_form_is_remembered():
    opened("--players", "Sam,Tom,Siobhán=shiv on")
    assert opened(*TABLE, lines=["Siobhan joins"]).game.seat("Siobhan").spoken == "shiv on"


def test_a_damaged_line_of_water_is_named_and_the_water_stays():
    opened(*TABLE, lines=["Tom is on water", "be brief"])
    (path := games.numbered(1)).write_bytes(path.read_bytes().replace(b'"water":true', b'"water":trux'))
    resumed = opened(resume=1)
    assert (resumed.game.on_water, '"Tom is on water"' in resumed.opening) == (["Tom"], True)


@pytest.mark.parametrize("harm", [os.remove, lambda path: path.write_bytes(b"junk" * 2000)])
def test_a_lost_store_is_made_again_from_the_saved_games(home, harm):
    opened(*TABLE, "--water", "Tom", "--limit", "1", lines=["4 5"])
    harm(home / "store.db")
    assert water(*TABLE) == ["Tom", "Maria"]


def test_a_store_that_is_deleted_during_play_is_written_anew(home):
    opened("--players", "Ann,Ben,Zoe", "--water", "Zoe")
    with Running(*TABLE) as running:
        shutil.rmtree(home)
        running.say("Tom is on water")
    assert water("--players", "Sam,Tom,Zoe") == ["Tom", "Zoe"]


def test_a_full_disk_hides_no_care_and_loses_none_once_there_is_room(home):
    opened(*TABLE, "--water", "Tom")
    with full_disk():
        running = Running(*TABLE)
        running.say("Sam is on water")
    running.close()
    shutil.rmtree(home / "games")
    assert ("Tom is on water." in running.opening, "can't save" in running.opening) == (True, True)
    assert water(*TABLE) == ["Sam", "Tom"]


def test_deleting_games_keeps_care_and_says_how_to_remove_it(home):
    opened(*TABLE, "--water", "Tom,Sam", "--cap", "2", lines=["4 5"])
    with full_disk():
        assert "threeman people --forget" in threeman("games", "--delete", 1).stderr
    listing = "Alex\nMaria: 1 in the latest evening\nSam: on water\nTom: on water\nEveryone: cap 2\n"
    assert (games.saved(), threeman("people").stdout) == ([], listing)
    threeman("people", "--forget", "tom")
    assert b"Tom" not in b"".join(path.read_bytes() for path in home.glob("store*"))
    assert water(*TABLE) == ["Sam"]
    assert "Nobody was forgotten" in threeman("people", "--forget", lines=["no"]).stderr
    threeman("people", "--forget", lines=["yes"])
    assert (water(*TABLE), (home / "store.db").stat().st_mode & 0o077) == ([], 0)


def test_a_newer_store_is_named(home):
    with closing(sqlite3.connect(home / "store.db")) as db:
        db.execute("PRAGMA user_version = 99")
    assert "needs a newer threeman" in error("people")


def install(name, home):
    shutil.copytree(STORED / name, home / "games", copy_function=shutil.copy)
    os.utime(home / "games/game.jsonl", (time.time() + 1,) * 2)


def test_the_care_in_a_format_1_game_is_taken_in(home):
    install("format-1", home)
    new = opened(*TABLE, lines=["Alex broke the rule"]).game
    assert (new.on_water, new.care.cap) == (["Alex", "Tom"], 3)
    assert water(resume=2, lines=["undo five steps"]) == ["Alex", "Tom"]


def test_the_care_in_a_format_2_game_and_its_care_file_is_taken_in(home):
    install("format-2", home)
    with full_disk():
        assert "Nothing was deleted" in error("games", "--delete", 1)
    with closing((people := People.on_disk()).store):
        assert people.everyone() == [
            Seat("Alex"),
            Seat("Maria", water=True),
            Seat("O\u2019Neil", water=True),
            Seat("Sam"),
            Seat("Siobhan", "shiv on", earlier=1, limit=2),
            Seat("Tom", earlier=1),
        ]
    assert not (home / "games/care.json").exists()
    resumed = opened(resume=1, lines=["redo"]).game
    assert (resumed.on_water, resumed.care.limit, resumed.care.cap) == (["O\u2019Neil", "Siobhan"], 30, 3)
    assert water(resume=1, lines=["undo twenty steps"]) == ["O\u2019Neil"]
