"""Water and limits end only when someone says so."""

import os
import re
import time
from collections import Counter
from random import Random

import pytest

from engine import care
from simulation.table import exchanges, new_referee, say, threeman
from threeman.cli import parser
from threeman.commands.table_flags import game_setup
from threeman.evening.inbox import Inbox, Stop, Typed
from threeman.evening.loop import Evening
from threeman.evening.phases import Starting, reopen_game
from threeman.setup.new_game import last_table
from threeman.storage import games
from threeman.storage.evening_care import tonight
from threeman.storage.journal import Journal
from threeman.storage.saving import Saving

NAMES = ["Sam", "Alex", "Tom", "Maria"]
AGAIN = ["play", "--text", "--json", "--three-man", "Sam"]
PLAY = [*AGAIN, "--players", ",".join(NAMES)]
RESUME = ["resume", "--text", "--json"]


def water(*arguments, lines=()):
    return exchanges(*arguments, lines=lines)[-1]["state"]["water"]


def test_water_flags_add_up_and_the_opening_says_who_has_care():
    (opening,) = exchanges(*PLAY, "--water", "Sam", "--water", "tom", "--limit", "Alex=4")
    assert opening["state"]["water"] == ["Sam", "Tom"]
    assert "Sam and Tom are on water. Alex's limit is four drinks." in opening["said"]


@pytest.mark.parametrize(
    ("lines", "dry", "told"),
    [
        ("4 6|Tom is on water|1 4|undo three steps", ["Tom"], "Tom is on water."),
        ("4 6|Tom is on water|undo two steps|redo", ["Tom"], "Tom is on water."),
        ("4 6|1 4|Tom is on water|undo two steps|undo", ["Tom"], "Tom is on water."),
        ("Sam is on water|1 4|Tom is on water|undo two steps|undo", ["Tom"], "Sam is off water."),
        ("Tom is on water|undo three steps", ["Tom"], "Tom is on water."),
        ("Tom is on water|undo", [], "Tom is off water."),
        ("Tom is on water|Tom is off water|undo", ["Tom"], "Tom is on water."),
        ("Tom is on water|Tom is off water|undo|redo", [], "Tom is off water."),
        ("Tom is on water|correction, Sam is on water", ["Sam", "Tom"], "Sam is on water."),
        ("4 6|Tom is on water|correction 2 5", ["Tom"], "Tom has water."),
        ("Zoe joins|Zoe is on water|undo two steps|Zoe joins", ["Zoe"], "Zoe is on water."),
        ("4 5|limit Maria to one|1 4|undo two steps", ["Maria"], "Maria's limit is one drink."),
        (
            "limit Maria to one|1 4|undo two steps|4 6|Maria broke the rule|correction 2 5",
            ["Maria"],
            "Maria has water.",
        ),
    ],
)
def test_care_outlives_any_undo_but_one_aimed_at_that_step_alone(lines, dry, told):
    referee = new_referee(players=NAMES)
    assert told in say(referee, *lines.split("|"))
    assert referee.game.on_water == dry


@pytest.mark.parametrize(
    ("lines", "dry"),
    [
        ("4 5, Maria is on water", "Maria"),
        ("Alex rolled 4 and 5, Tom is on water|no", "Tom"),
        ("pause the game|4 5, Tom is on water", "Tom"),
        ("Alex is leaving|Alex and Tom are on water", "Tom"),
        ("new game, Tom is on water|no", "Tom"),
        ("Zoe joins, Zoe is on water", "Zoe"),
        ("zoe's joining, she's driving", "Zoe"),
        ("Sam is away|1 3|Sam is back and he is on water", "Sam"),
        ("Tom is on water|Alex is on water|Tom is off water|no, I said Alex is off water", "Tom"),
        (
            "Tom is on water|4 6|Tom is off water|Alex, drink|Tom is on water|undo two steps|correction 1 4",
            "Tom",
        ),
        ("Tom's had enough", "Tom"),
        ("Tom is leaving|Tom is on water|Tom is back", "Tom"),
        ("Tom is on water|Tom is away|Tom's back on it", "Tom"),
        ("Zoe joins|Zoe is on water|correction Zara joins", "Zara"),
        ("limit Tom to two|4 6|Tom, drink|Tom, drink|Tom is on water|correction 1 4|Tom is off water", "Tom"),
        ("limit Maria to one|4 5|take one off Maria", "Maria"),
    ],
)
def test_care_is_not_lost_among_other_calls(lines, dry):
    referee = new_referee(players=NAMES)
    said = say(referee, *lines.split("|"))
    assert (referee.game.on_water, f"{dry} drinks" in said) == ([dry], False)


def test_care_counts_when_the_roll_beside_it_has_been_counted_already():
    referee = new_referee(players=NAMES)
    referee.read("4 6", "a phone")
    say(referee, "4 6, Tom is on water")
    assert (referee.game.rolls, referee.game.on_water) == (1, ["Tom"])


def test_the_whole_table_can_go_on_water():
    assert "Everyone has water" in say(new_referee(players=NAMES), "we're all on water", "2 5")


@pytest.mark.parametrize("forfeit", ["has a jagerbomb", "does a keg stand", "has a negroni"])
def test_a_forfeit_that_may_be_a_drink_is_not_asked_of_someone_on_water(forfeit):
    lines = [f"house rule: on a five the roller {forfeit}", "yes", "Sam is on water", "1 4"]
    assert "Sam has water" in say(new_referee(players=NAMES), *lines)


def test_coming_back_under_a_limit_is_announced():
    lines = ["limit Maria to one", "4 5", "undo"]
    assert "Maria is under the limit again." in say(new_referee(players=NAMES), *lines)


@pytest.mark.parametrize(("players", "dry"), [("Mary Ann,Maryann,Sam", "Maryann"), ("राम,रमा,Sam", "राम")])
def test_care_never_passes_to_a_like_name(players, dry):
    assert water(*AGAIN, "--players", players, "--water", dry, lines=["new game", "yes"]) == [dry]


def test_a_name_keeps_its_care_for_the_evening(home):
    exchanges(*PLAY, "--water", "Tom")
    (opening,) = exchanges(*AGAIN, "--players", "Sam,Alex,tom,Maria,Priya")
    assert (opening["state"]["water"], "tom is on water." in opening["said"]) == (["tom"], True)
    exchanges(*AGAIN, "--players", "Sam,Alex,Maria")
    assert water(*PLAY) == ["Tom"]
    for path in home.glob("games/*"):
        os.utime(path, (time.time() - 13 * 3600,) * 2)
    assert water(*PLAY) == []


def test_the_last_table_keeps_its_water_for_good_but_not_its_drinks(home):
    assert water(*PLAY, "--water", "Tom", "--limit", "1", lines=["4 5"]) == ["Tom", "Maria"]
    for path in home.glob("games/*"):
        os.utime(path, (0, 0))
    assert water(*AGAIN) == ["Tom"]


def test_someone_who_left_comes_back_to_a_new_game_on_water():
    last = exchanges(*PLAY, "--water", "Tom", lines=["Tom is leaving", "new game", "yes", "Tom joins"])[-1]
    assert (last["state"]["water"], "Tom is on water." in last["said"]) == (["Tom"], True)


def test_a_limit_counts_the_evening():
    assert water(*PLAY, "--limit", "2", lines=["2 2", "Tom", "2 5", "new game", "yes"]) == ["Tom"]
    assert water(*PLAY) == ["Tom"]
    assert water(*PLAY, "--limit", "3") == []
    assert water(*RESUME, lines=["Tom broke the rule"]) == ["Tom"]


def test_gentle_keeps_whatever_was_stricter():
    exchanges(*PLAY, "--limit", "3", "--cap", "1")
    assert "limit is three sips. The cap is one sip." in exchanges(*AGAIN, "--gentle")[0]["said"]


def test_an_older_game_is_resumed_with_the_care_given_since():
    exchanges(*PLAY, lines=["4 6", "undo"])
    exchanges(*PLAY, lines=["Tom is on water"])
    assert water(*RESUME, 2, lines=["redo", "undo"]) == ["Tom"]


def test_deleting_a_game_takes_nobody_off_water():
    exchanges(*PLAY, "--water", "Tom")
    threeman("games", "--delete", 1)
    assert water(*PLAY, lines=["4 5"]) == ["Tom"]
    exchanges(*RESUME, lines=["Tom is off water"])
    assert water(*PLAY) == []


def test_the_cap_is_on_what_one_player_gets_from_one_roll():
    referee = new_referee("hatman", players=NAMES)
    say(referee, "cap penalties at two", "6 6", *["give 2 drinks to Tom"] * 6)
    assert referee.game.seat("Tom").taken == 2
    say(referee, "2 2", "all to Tom", "Tom broke the rule")
    assert referee.game.seat("Tom").taken == 5


def test_a_drink_that_is_owed_outlasts_leaving():
    lines = ["Sam is away", "3 1", "Sam is leaving", "Sam joins the game"]
    assert "Sam drinks." in say(new_referee(players=NAMES), *lines)


LIMIT = 4
CALLS = [
    "2 5",
    "3 4",
    "4 5",
    "2 6",
    "3 3",
    "6 6",
    "1 3",
    "correction 2 5",
    "correction 3 6",
    "rolled a seven",
]
CALLS += ["undo", "undo", "undo three steps", "redo", "redo two steps", "new game|yes", "who drinks"] * 2
CALLS += ["{}", "{} is on water", "{} is off water", "{} is away", "{} is back", "{} is leaving", "{} joins"]
CALLS += ["{} broke the rule", "correction {} is on water", "{} is on water|2 5|undo two steps"]


def told_to_drink(said, game):
    """By name, or as one of "everyone" who has not been named in another sentence."""
    sentences = re.findall(r"[^.!?:]+", said)
    orders = [
        s for s in sentences if re.search(r"\bdrinks?\b|owes", s) and not re.search("limit|give|cap ", s)
    ]
    told = {name for name in NAMES for order in orders if name in order}
    for order in orders:
        if "everyone" in order.lower():
            named = " ".join(sentences[: sentences.index(order)]) if "else" in order else ""
            told |= {name for name in game.present if name not in named}
    return told


@pytest.mark.parametrize("seed", range(12))
def test_nobody_on_water_or_past_a_limit_is_told_to_drink_all_evening(seed, monkeypatch):
    chance, dry, drunk, checked = Random(seed), set(), {}, Counter()
    monkeypatch.setattr("threeman.setup.new_game.randbits", chance.getrandbits)

    def listen(reply, referee):
        game, said = referee.game, " ".join(reply.said)
        before = sum(drunk.values(), Counter())
        drunk[referee.moves.journal.path] = Counter({seat.player: seat.taken for seat in game.seats})
        for name in told_to_drink(said, game):
            assert name not in dry, said
            assert before[name] < LIMIT or said.startswith("Corrected"), said
            assert sum(drunk.values(), Counter())[name] <= LIMIT, said
        for name in NAMES:
            if reply.heard.endswith(f"{name} is on water") and name in game.players:
                dry.add(name)
            elif reply.heard in ("undo", "redo", f"{name} is off water") and f"{name} is off water" in said:
                dry.discard(name)
        assert dry & set(game.players) <= set(game.on_water), said
        checked.update(dry=bool(dry), at_limit=max(before.values(), default=0) >= LIMIT)

    for restart in range(6):
        if restart and chance.random() < 0.4:
            journal, lost = Journal.resume(games.numbered(1))
            first = reopen_game(journal, journal.history.preferences, care.latest(tonight()), lost)
        else:
            table = ["--players", ",".join(chance.sample(NAMES, chance.choice([3, 4])))]
            flags = chance.choice([table, []]) if restart else [*table, "--limit", str(LIMIT)]
            args = parser().parse_args(["play", *flags, "--rules", chance.choice(["classic", "hatman"])])
            first = Starting(game_setup(args, None if args.players else last_table()))
        inbox = Inbox()
        for call in chance.choices(CALLS, k=60):
            for line in call.format(chance.choice(NAMES)).split("|"):
                inbox.post(Typed(line))
        inbox.post(Stop())
        with Saving() as saving:
            Evening(inbox, saving, [listen]).run(first)
    assert min(checked.values()) > 0
