"""Care outlasts games, spellings, clocks and accidents."""

import time

import pytest

from engine.game import Seat
from grammar.names import BadName, key, read_seats
from simulation.evenings import Running, opened
from simulation.table import error, threeman
from threeman.storage.home import on_disk
from threeman.storage.store import Store

TABLE = ["--three-man", "Sam", "--players", "Sam,Alex,Tom,Maria"]
HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    """Sets the time to so many hours from now."""
    now = time.time()
    return lambda hours: monkeypatch.setattr(time, "time", lambda: now + hours * HOUR)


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


@pytest.mark.parametrize(
    "names", [("Mary Ann", "Maryann"), ("राम", "रमा"), ("张伟", "张薇"), ("周五", "周舞")]
)
def test_different_names_are_two_people_or_tables(names):
    assert len({*map(key, names)}) == 2


def test_care_is_kept_for_good_and_the_opening_says_how_to_lift_it(clock):
    assert water(*TABLE, "--water", "Tom", "--limit", "Maria=1", lines=["4 5"]) == ["Tom", "Maria"]
    clock(24)
    opened("--players", "Sam,Alex,Zoe")
    clock(48)
    later = opened(lines=["Tom joins"])
    assert (later.game.on_water, "Tom is on water." in later.last) == (["Tom"], True)
    opening = opened(*TABLE).opening
    assert "Tom is on water. To lift that, say: Tom is off water. Maria's limit is one drink." in opening
    assert "To lift that, say: no limit for Maria." in opened("--players", "Sam,Alex,Maria").opening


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


@pytest.mark.parametrize("names", ["O'Neil,ONeil", "Zoë,Zoe"])
def test_one_person_cannot_have_two_seats(names):
    with pytest.raises(BadName, match="nickname"):
        read_seats(f"{names},Tom")


def shared(*flags, **keywords):
    played = opened(*flags, **keywords)
    return played.game.care.limit, played.game.care.cap, played.referee.moves.preferences.sips


def test_the_tables_care_goes_whole_with_whoever_has_played_under_it_and_strangers_have_none():
    gentle, none = (20, 2, True), (None, None, False)
    assert shared(*TABLE, "--gentle") == shared(*TABLE) == gentle
    assert shared("--players", "Ann,Ben,Cat") == none
    assert shared("--players", "Ann,Ben,Dev", lines=["Tom joins", "Tom is leaving"]) == gentle
    assert shared("--players", "Ann,Kim,Lee") == gentle
    assert shared(lines=["no limit for the table", "lift the cap", "say drinks", "undo"])[2] is False
    assert shared("--players", "Kim,Lee,Cat", lines=["no limit for the table", "lift the cap"]) == none
    assert shared("--players", "Kim,Lee,Cat") == none
    assert shared(*TABLE, "--no-sips") == shared(*TABLE) == (20, 2, False)


def test_sitting_in_a_lobby_passes_no_care_on():
    opened(*TABLE, "--gentle")
    swapped = ["Ann, Ben, Cat", *(f"{name} is leaving" for name in ("Sam", "Alex", "Tom", "Maria")), "start"]
    assert shared("--web", lines=swapped) == (None, None, False)


def test_a_renamed_player_keeps_their_care_count_history_and_seat():
    opened("--players", "Ann,Ben,Tommy", "--limit", "Tommy=9", lines=["Tommy broke the rule"])
    opened(*TABLE, "--table", "Friday", "--water", "Sam", lines=["2 6", "2 6"])
    with Running("--table", "Friday", "--limit", "Tom=5", "--water", "Tom") as running:
        running.say("Tom broke the rule")
        running.referee.moves.journal.rename("Tom", Seat("Tommy"))
        running.say("undo")
        seat = running.game.seat("Tommy")
        assert (seat.water, seat.limit, seat.tonight) == (True, 5, 2)
    with on_disk() as home:
        assert home.people.tonight().count("tom") == 0
        assert "Tommy" in home.tables.require("Friday").players
        assert "Tommy" in [outcome.player for outcome in home.games.results("Friday")[0].outcomes]
    assert water(resume=2) == ["Sam", "Tommy"]


def test_an_old_name_is_remembered_only_for_its_care():
    opened(*TABLE, "--water", "Tom", lines=["rename Tom to Tommy", "rename Sam to Sammy"])
    with on_disk() as home:
        assert set(home.people.everyone()) == {"sammy", "alex", "tom", "tommy", "maria"}
    assert water(*TABLE) == ["Tom"]


def test_deleting_games_keeps_care_and_says_how_to_remove_it():
    opened(*TABLE, "--water", "Tom,Sam", "--cap", "2", lines=["4 5"])
    assert "threeman people --forget" in threeman("games", "--delete", 1).stderr
    listing = (
        "Alex: cap 2\nMaria: 1 in the latest evening, cap 2\nSam: on water, cap 2\nTom: on water, cap 2\n"
    )
    assert threeman("people").stdout == listing
    assert "Nobody was forgotten" in threeman("people", "--forget", lines=["no"]).stderr
    threeman("people", "--forget", lines=["yes"])
    assert shared(*TABLE) == (None, None, False)
    assert water(*TABLE) == []


def test_a_forgotten_name_is_in_no_file_though_another_game_is_open(home):
    table = "--players", "Sam,Alex,Xavier=zay vee", "--three-man", "Sam", "--table", "Friday"
    opened(*table, lines=["4 5", "XAVIER is on water", "2 2", "give the dice to zay vee", "1 4", "undo"])
    with Running("--players", "Ann,Ben,Cat") as other:
        threeman("people", "--forget", "xavier").check_returncode()
        kept = b"".join(path.read_bytes() for path in home.glob("*.db*")).lower()
        assert (b"xavier" in kept, b"zay vee" in kept, b"alex" in kept) == (False, False, True)
        other.say("4 5")
    assert opened(resume=2, lines=["redo"]).game.seat("Someone 1").drinks == 6
    with Running("--web") as lobby:
        assert "At the table: Sam and Alex." in lobby.opening


def is_on_disk(name, home):
    return any(name.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize("line", ["Ann", "save this table as Monday"])
def test_an_open_lobby_brings_back_no_regular_who_is_forgotten(home, line):
    opened("--table", "Friday", "--players", "Sam,Alex,Tom,Xavier")
    opened("--table", "Friday", *TABLE)
    with Running("--web") as lobby:
        with on_disk() as other:
            other.forget_people(["Xavier"])
        lobby.say(line)
    assert not is_on_disk("Xavier", home)


def test_an_open_lobby_brings_back_no_table_that_is_forgotten(home):
    opened("--table", "Friday", *TABLE)
    with Running("--web") as lobby:
        with on_disk() as other:
            other.forget_table("Friday")
        lobby.say("Ann", "start")
    with on_disk() as stored:
        assert stored.tables.names() == []


def test_forgetting_that_is_cut_off_before_the_rewrite_leaves_no_name(home, monkeypatch):
    opened("--players", "Sam,Alex,Xavier", lines=["4 5", "2 6"] * 5)
    monkeypatch.setattr(Store, "erase", lambda _: None)
    with on_disk() as stored:
        stored.forget_people(["Xavier"])
    assert not is_on_disk("Xavier", home)


def test_a_store_that_is_set_aside_during_forgetting_keeps_no_name(home):
    opened("--players", "Sam,Alex,Xavier")
    with on_disk() as stored:
        stored.people.meet(Seat("Ann"))
        stored.store.save()
        stored.forget_people(["Xavier"])
        (home / "store.db").unlink()
    assert not is_on_disk("Xavier", home)


@pytest.mark.parametrize("name", ["Xavier", "Bob"])
def test_forgetting_either_name_removes_the_one_from_before_a_rename(home, name):
    opened("--players", "Sam,Alex,Xavier", lines=["4 5", "rename Xavier to Bob"])
    threeman("people", "--forget", name).check_returncode()
    assert (is_on_disk("Xavier", home), is_on_disk("Bob", home)) == (False, name != "Bob")


def test_a_word_of_the_rules_is_no_name_to_forget():
    opened(*TABLE, lines=["1 6"])
    assert "Nothing is kept about everyone" in error("people", "--forget", "everyone")


def test_forgetting_reaches_a_rule_in_a_game_that_they_missed(home):
    rule = "house rule: on a ten Xavier drinks two", "yes"
    opened("--table", "Friday", "--players", "Sam,Alex,Xavier", lines=rule)
    opened("--table", "Friday", *TABLE, lines=["4 5"])
    with on_disk() as stored:
        stored.forget_people(["Xavier"])
    assert not is_on_disk("Xavier", home)
    assert [seat.drinks for seat in opened(resume=1, lines=["4 6"]).game.seats] == [0, 0, 0, 1]
