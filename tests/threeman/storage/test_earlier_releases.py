"""Homes that the earlier releases wrote."""

import os
import shutil
import sqlite3
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from simulation.crashes import killed_after
from simulation.evenings import opened
from simulation.table import ROOT, exchanges, threeman
from threeman.storage import earlier_releases
from threeman.storage.home import on_disk
from threeman.storage.people import Person, SharedCare
from threeman.storage.store import Store

FORMAT_1 = ROOT / "tests/threeman/storage/saved"
STORED = ROOT / "tests/threeman/storage/stored"
RESUME = ["resume", "--text", "--json"]
TABLE = ["--three-man", "Sam", "--players", "Sam,Alex,Tom,Maria"]


def install(name, home):
    shutil.copytree(STORED / name, home / "games", copy_function=shutil.copy)
    os.utime(game := home / "games/game.jsonl", (time.time() + 1,) * 2)
    return game


def water(*flags, **keywords):
    return opened(*flags, **keywords).game.on_water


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


def test_a_roll_saved_in_format_1_can_be_corrected_and_the_mixed_file_opens(home):
    shutil.copytree(FORMAT_1, home / "games")
    corrected = exchanges(*RESUME, lines=["redo", "correction 1 2"])[-1]["state"]
    assert (corrected["drinks"]["Tom"], exchanges(*RESUME)[0]["state"]) == (4, corrected)


def test_the_care_in_a_format_1_game_is_taken_in(home):
    install("format-1", home)
    new = opened(*TABLE, lines=["Alex broke the rule"]).game
    assert (new.on_water, new.care.cap) == (["Alex", "Tom"], 3)
    undone = opened(resume=2, lines=["undo five steps"]).game
    assert (undone.on_water, undone.seat("Alex").limit, undone.seat("Alex").tonight) == (["Tom"], 2, 1)
    assert water(resume=1, lines=["redo five steps"]) == ["Alex", "Tom"]


def test_the_care_in_a_format_2_game_and_its_care_file_is_taken_in(home):
    install("format-2", home)
    with on_disk() as stored:
        people, tonight = stored.people.everyone(), stored.people.tonight()
    shared = SharedCare(30, 3)
    assert {person.shared for person in people.values()} == {shared}
    assert sorted(person.name for person in people.values() if person.water) == ["Maria", "O\u2019Neil"]
    assert people["siobhan"] == Person("Siobhan", "shiv on", limit=2, shared=shared)
    assert [each for each in sorted(people) if tonight.count(each)] == ["siobhan", "tom"]
    assert water(resume=1, lines=["redo"]) == ["O\u2019Neil", "Siobhan"]
    assert water(resume=1, lines=["undo twenty steps"]) == ["O\u2019Neil"]


def test_two_spellings_are_not_counted_twice_when_the_old_store_is_lost(home):
    shutil.copytree(STORED / "store-2/games", home / "games")
    last = max(home.glob("games/*"))
    unsigned = (
        line.rpartition(b',"crc"')[0].replace(b"Sam", "Sám".encode())
        for line in last.read_bytes().splitlines()
    )
    (home / "games/respelt.jsonl").write_bytes(
        b"".join(b'%s,"crc":"%08x"}\n' % (x, zlib.crc32(x)) for x in unsigned)
    )
    os.utime(last, (time.time(),) * 2)
    with on_disk() as stored:
        assert (
            stored.people.tonight().count("sam") == stored.games.last().history.game.seat("Sam").tonight > 0
        )


def assert_store_2_is_whole(home):
    with on_disk() as stored:
        people, results = stored.people.everyone(), stored.games.results()
        assert (stored.tables.names(), len(stored.games.results("Friday"))) == (["Friday"], 2)
        assert [saved.history.game.rolls for saved in stored.games.readable(stored.games.latest_first())] == [
            2
        ] * 4
    assert (people["张伟"].water, "zed" in people, people["ben"].shared) == (
        True,
        False,
        SharedCare(None, 3, True),
    )
    assert [len(game.outcomes) for game in results] == [4, 2, 3]  # without the table Monday, and Zed
    resumed = opened(resume=1, lines=["redo"]).game
    assert (resumed.rolls, resumed.seat("Tom").water, resumed.seat("Siobhan").limit) == (3, True, 2)
    friday = opened("--table", "friday", lines=["Kim is here"]).game
    assert (friday.players, friday.seat("Siobhan").spoken) == (["Sam", "Siobhan", "Tom", "Kim"], "shiv on")
    assert len(friday.rules.lessons) == 1
    kept = {path.name: path.read_bytes() for path in home.glob("set-aside/*/*.jsonl")}
    assert kept == {path.name: path.read_bytes() for path in STORED.glob("store-2/games/*")}
    assert ((home / "games").exists(), len([*home.glob("set-aside/*/store.db")])) == (False, 1)


@pytest.mark.parametrize("operations", range(0, 11, 2))
def test_store_2_is_imported_whole_wherever_the_import_is_first_killed(home, monkeypatch, operations):
    shutil.copytree(STORED / "store-2", home, dirs_exist_ok=True)
    monkeypatch.setattr(earlier_releases, "BATCH", 1)
    with killed_after(operations, (Store, "save"), (Path, "rename")), on_disk():
        pass
    assert_store_2_is_whole(home)


def test_store_2_is_imported_once_by_commands_that_start_together(home):
    def games(_):
        with on_disk() as stored:
            return len(stored.games.latest_first())

    shutil.copytree(STORED / "store-2", home, dirs_exist_ok=True)
    with ThreadPoolExecutor(3) as commands:
        assert [*commands.map(games, range(3))] == [4, 4, 4]
    assert_store_2_is_whole(home)


def test_forgetting_and_deleting_reach_the_old_files(home):
    shutil.copytree(STORED / "store-2", home, dirs_exist_ok=True)
    threeman("people", "--forget", "Kim", "Zed").check_returncode()
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert (b"Kim" in kept, b"Zed" in kept, len([*home.glob("set-aside/*/*")])) == (False, False, 2)
    threeman("games", "--delete", 1)
    assert len([*home.glob("set-aside/*/*")]) == 1


def test_forgetting_reaches_the_games_that_only_carried_someones_care(home):
    install("format-2", home)
    with on_disk() as stored:
        stored.forget_people(["Maria"])
    assert not any(b"Maria" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_forgetting_reaches_a_seat_that_was_undone(home):
    *lines, last = (STORED / "format-1/game.jsonl").read_bytes().splitlines(keepends=True)
    joined = last.replace(b'"seats":[', b'"seats":[{"player":"Xavier"},')
    install("format-1", home).write_bytes(b"".join([*lines, last, joined, b'{"entry":"undone","calls":1}\n']))
    with on_disk() as stored:
        assert stored.games.last().history.undone
        stored.forget_people(["Xavier"])
    assert not any(b"Xavier" in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE people SET drink_limit = 'two'",
        "ALTER TABLE table_care RENAME TO table_cure",
        "ALTER TABLE evening DROP COLUMN latest",
        None,
    ],
)
def test_a_damaged_old_store_is_noticed_and_its_games_give_the_care(home, harm):
    shutil.copytree(STORED / "store-2", home, dirs_exist_ok=True)
    if harm:
        with closing(sqlite3.connect(home / "store.db")) as db:
            db.executescript(harm)
    else:  # a key that its index does not have
        (home / "store.db").write_bytes((home / "store.db").read_bytes().replace(b"tomTom", b"tonTom"))
    later = opened(*TABLE)
    assert ("check who is on water" in later.opening, later.game.on_water) == (True, ["Tom"])


@pytest.mark.parametrize(
    ("line", "lost"),
    [(-1, "The last step in the save is damaged"), (3, "An earlier step in the save is damaged")],
)
def test_a_damaged_line_loses_only_its_step(home, line, lost):
    lines = (game := install("format-2", home)).read_bytes().splitlines(keepends=True)
    lines[line] = b"[" + lines[line][1:]
    game.write_bytes(b"".join(lines))
    assert lost in opened(resume=1).opening


def test_what_is_not_ours_is_left_where_it_is(home):
    install("format-2", home)
    (home / "games/notes.txt").write_text("mine")
    with on_disk() as stored:
        stored.delete_games(stored.games.latest_first())
    assert [path.name for path in home.glob("*/**/*.*")] == ["notes.txt"]


def test_a_file_that_cannot_be_read_is_kept_and_named(home):
    install("format-2", home)
    (home / "games/junk.jsonl").write_text("no game\n")
    done = threeman("games")
    assert ("junk.jsonl can't be imported" in done.stderr, len(done.stdout.splitlines())) == (True, 1)
    assert [*home.glob("set-aside/*/junk.jsonl")]


@pytest.mark.parametrize("old", [FORMAT_1 / "format-1.jsonl", STORED / "format-2/game.jsonl"])
def test_flipped_bits_give_games_or_messages(home, old, capsys):
    (home / "games").mkdir()
    whole, chance = old.read_bytes(), Random(0)
    for number in range(60):
        flipped = bytearray(whole)
        flipped[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        (home / f"games/{number}.jsonl").write_bytes(flipped)
    with on_disk() as stored:
        imported = len([*stored.games.readable(stored.games.latest_first())])
    assert imported + capsys.readouterr().err.count("can't be imported") == 60
    for number in range(1, imported, 6):
        opened(resume=number, lines=["2 6", "undo", "undo", "4 5"])
