"""What a table can say about water and limits, and what it hears back."""

import pytest

from grammar.parsing.typed import read_line
from simulation.evenings import Running, opened
from simulation.table import new_referee, say
from threeman.referee.call import KEYBOARD, VOICE, Call

NAMES = ["Sam", "Alex", "Tom", "Maria"]
TABLE = ["--three-man", "Sam", "--players", ",".join(NAMES)]


def table(*lines):
    referee = new_referee(players=NAMES)
    return referee, say(referee, *lines) if lines else ""


def call(referee, words, source=VOICE, speaker=None, sure=True):
    now = referee.now = referee.now + 2
    command = read_line(words, referee.parser, referee.moment)
    reply = command and referee.hear(Call(command, words, source, now, now, now, sure, speaker))
    return " ".join(reply.said) if reply else ""


@pytest.mark.parametrize(
    ("lines", "dry", "told"),
    [
        ("4 5|Tom is on water|undo", ["Tom"], "Undone: Four and five. Maria is let off. Tom stays on water."),
        ("4 6|Sam broke the rule|Tom is on water|that doesn't count", ["Tom"], "Undone. Sam is let off."),
        ("Tom is on water|undo", ["Tom"], "nothing to undo. Tom stays on water."),
        ("Tom is on water|undo", ["Tom"], "To lift that, say: Tom is off water."),
        (
            "4 6|limit Tom to two|undo",
            [],
            "Tom's limit stays at two drinks. To lift that, say: no limit for Tom",
        ),
        ("4 6|Tom is on water|1 4|undo three steps", ["Tom"], "Undone: 2 calls. Tom stays on water."),
        ("4 6|Tom is on water|undo|redo", ["Tom"], "Redone: Four and six."),
        ("4 6|Tom is on water|undo|redo|redo", ["Tom"], "nothing to redo"),
        ("Tom is on water|Tom is off water|undo", ["Tom"], "Tom is on water."),
        ("Tom is on water|Tom is off water|undo|redo|undo", ["Tom"], "Tom stays on water."),
        ("Tom is on water|4 6|Tom is off water|undo two steps|Tom is on water|redo", ["Tom"], ""),
        ("Tom is on water|correction, Sam is on water", ["Sam", "Tom"], "Sam is on water."),
        ("4 6|Tom is on water|correction 2 5", ["Tom"], "Tom has water"),
        ("Zoe joins|Zoe is on water|undo|Zoe joins", ["Zoe"], "Zoe is on water."),
        ("4 5|limit Maria to one|1 4|undo two steps", [], "Maria is under the limit again."),
        (
            "limit Maria to one|1 4|undo|4 6|Maria broke the rule|correction 2 5",
            ["Maria"],
            "Maria has water",
        ),
    ],
)
def test_undo_and_corrections_pass_over_care(lines, dry, told):
    referee, said = table(*lines.split("|"))
    assert (told in said, referee.game.on_water) == (True, dry), said


@pytest.mark.parametrize("word", ["reroll", "cocked"])
@pytest.mark.parametrize(
    "since",
    ["Tom is on water", "Alex is away", "Tom broke the rule|Tom is on water|Zoe joins|swap Sam and Tom"],
)
def test_a_reroll_takes_the_roll_and_leaves_care_seats_and_penalties(since, word):
    referee, said = table("4 5", *since.split("|"), word)
    unrolled, _ = table(*since.split("|"))
    assert said.startswith("Undone: Four and five. Maria is let off.")
    assert (referee.game.seats, referee.game.roller) == (unrolled.game.seats, "Sam")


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
        ("Zoe joins and Zoe is on water", "Zoe"),
        ("Zoe joins and is on water", "Zoe"),
        ("Zoe joins on water", "Zoe"),
        ("Zoe is playing but she is driving", "Zoe"),
        ("Zoe joins and she's on water|Tom", "Zoe"),
        ("Tom is away|Tom is back but on water", "Tom"),
        ("Tom is away|Tom is back, and Sam is on water", "Sam"),
        ("Tom is away|Tom is back and not on water|Sam is on water", "Sam"),
        ("Tom water", "Tom"),
        ("Tom: sober", "Tom"),
        ("Sam is away|1 3|Sam is back and he is on water", "Sam"),
        ("Tom is on water|Alex is on water|Tom is off water|no, I said Alex is off water", "Tom"),
        ("Tom's had enough", "Tom"),
        ("Tom is driving us home", "Tom"),
        ("Tom is leaving|Tom is on water|Tom is back", "Tom"),
        ("Tom is on water|Tom is away|Tom's back on it", "Tom"),
        ("Zoe joins|Zoe is on water|correction Zara joins", "Zara"),
        ("limit Tom to two|4 6|Tom, drink|Tom, drink|Tom is on water|correction 1 4|Tom is off water", "Tom"),
        ("limit Maria to one|4 5|take one off Maria", "Maria"),
        ("everyone but Sam is on water", "Alex Tom Maria"),
        ("everyone is on water except Sam and Tom", "Alex Maria"),
        ("Alex is on water, Tom too", "Alex Tom"),
        ("Alex is on water|so is Tom", "Alex Tom"),
        ("Alex is on water, and Tom is being weird", "Alex"),
        ("Alex is on water|me too|Maria", "Alex Maria"),
        ("Sam is throwing up|it's Alex's turn|3 1|3 2|Sam is back", "Sam"),
        ("2 2|she's had enough|Maria|Tom", "Maria"),
        ("I'm driving|4 6|2 2|Tom", ""),
        ("Tom is driving me mad|yes", ""),
        ("Tom is driving Sam mad", ""),
        ("if Tom is on water|yes", ""),
    ],
)
def test_care_is_not_lost_among_other_calls(lines, dry):
    referee, said = table(*lines.split("|"))
    assert referee.game.on_water == dry.split()
    assert not any(f"{name} drinks" in said for name in dry.split())


def test_care_counts_when_the_roll_beside_it_has_been_counted_already():
    referee, _ = table()
    call(referee, "4 6")
    say(referee, "4 6, Tom is on water")
    assert (referee.game.rolls, referee.game.on_water) == (1, ["Tom"])


@pytest.mark.parametrize(
    "words", ["I'm on water", "I'm driving", "I've had enough", "water please", "no more for me"]
)
@pytest.mark.parametrize("sure", [True, False])
def test_asking_for_oneself_gets_who_unless_the_speaker_is_known(words, sure):
    referee, _ = table()
    assert call(referee, words, sure=sure) == "Who?"
    assert call(referee, "Tom").startswith("Tom is on water.")
    assert "Maria" in call(referee, words, speaker="Maria", sure=sure)
    call(referee, "yes")
    assert referee.game.on_water == ["Tom", "Maria"]


def test_other_calls_in_the_first_person_use_the_speaker():
    referee, _ = table("2 2")
    assert call(referee, "give them to me") == ""
    assert call(referee, "give them to me", speaker="Tom") == "Tom, roll both."
    say(referee, "Alex and Maria are away")
    assert call(referee, "I'm back") == "Who?"
    assert call(referee, "I'm back", speaker="Maria").startswith("Welcome back, Maria.")
    assert call(referee, "I'm back").startswith("Welcome back, Alex.")
    assert call(referee, "limit me to ten", speaker="Alex").startswith("Alex's limit is ten")


@pytest.mark.parametrize(
    ("given", "lift", "question"),
    [
        ("Tom is on water", "Tom is off water", "Take Tom off water?"),
        ("limit Tom to two", "no limit for Tom", "Lift Tom's limit?"),
        ("limit everyone to two", "limit Tom to ten", "Raise Tom's limit to ten drinks?"),
        ("cap penalties at two", "lift the cap", "Lift the cap?"),
    ],
)
def test_a_spoken_lift_needs_a_yes_of_its_own(given, lift, question):
    referee, _ = table(given)

    def care():
        return referee.game.care, [(seat.water, seat.limit) for seat in referee.game.seats]

    before = care()
    assert call(referee, f"4 6, {lift}") == f"Four and six. {question}"
    for words in ("no", "Maria rolled 1 4", f"yes, {lift}", "2 6", "yes", lift):
        call(referee, words)
        assert care() == before
    call(referee, "yes")
    assert care() != before


@pytest.mark.parametrize(
    "line", ["Tom is drinking again", "Tom is off water, he says", "no more water for Tom"]
)
def test_a_typed_lift_that_is_not_plain_needs_a_yes(line):
    referee, said = table("Tom is on water", line)
    assert (said, referee.game.on_water) == ("Take Tom off water?", ["Tom"])
    assert say(referee, "yes").startswith("Tom is off water.")
    assert table("Tom is drinking again")[1] == ""


def test_a_tighter_limit_and_a_typed_lift_need_no_yes():
    referee, _ = table("limit Tom to ten")
    assert call(referee, "limit Tom to five").startswith("Tom's limit is five")
    assert call(referee, "no limit for Tom", KEYBOARD).startswith("Tom's limit is lifted")


def test_the_cap_is_on_what_one_player_gets_from_one_roll():
    referee = new_referee("hatman", players=NAMES)
    say(referee, "cap penalties at two", "6 6", *["give 2 drinks to Tom"] * 6)
    assert referee.game.seat("Tom").taken == 2
    say(referee, "2 2", "all to Tom", "Tom broke the rule")
    assert referee.game.seat("Tom").taken == 5


def test_a_drink_that_is_owed_outlasts_leaving():
    assert "Sam drinks." in table("Sam is away", "3 1", "Sam is leaving", "Sam joins the game")[1]


def test_what_was_handed_to_someone_unwell_is_no_debt_once_they_are_better():
    assert "drinks" not in table("Sam is throwing up", "3 1", "Sam is off water", "Sam is back")[1]


def test_words_for_everyone_leave_out_whoever_is_on_water_even_while_away():
    assert "Tom has water. Seven: Everyone else drinks." in table("Tom is on water", "Tom is away", "2 5")[1]
    assert "Everyone has water" in table("we're all on water", "2 5")[1]


def test_water_or_a_break_is_offered_at_each_25_of_the_evening_and_asks_nothing():
    offers = []
    with Running(*TABLE) as running:
        for count in range(1, 53):
            if count == 20:
                running.say("new game", "yes")
            if "Tom, you're welcome to water or a break." in running.say("Tom broke the rule"):
                offers.append((count, running.referee.pending))
    assert offers == [(25, None), (50, None)]


def test_only_a_first_game_says_that_a_drink_is_a_sip():
    games = opened(*TABLE), opened(*TABLE), opened(*TABLE, lines=["Zoe joins", "new game", "yes"])
    assert ["just a sip" in game.last for game in games] == [True, False, True]


def test_scores_give_what_each_really_had_in_the_order_of_the_seats():
    with Running(*TABLE, "--water", "Alex", "--limit", "Tom=2") as running:
        said = running.say("2 5", "2 5", "2 5", "take one off Sam", "what's the score")
        shown = [(standing.player, standing.totals[-1]) for standing in running.pad.score.standings]
        assert [(place.player, place.drinks) for place in running.pad.places] == shown
        assert [standing.points for standing in running.pad.score.standings] == [0, 3, 1, 0]
        assert [place.tags[1:] for place in running.pad.places] == [(), ("3 pts",), ("1 pt",), ()]
    assert said == "Drinks: Sam 2, Alex 0, Tom 2, Maria 3. Points on water: Alex 3, Tom 1. Sam is winning."
    assert shown == [("Sam", 2), ("Alex", 0), ("Tom", 2), ("Maria", 3)]
    assert running.game.seat("Alex").drinks == 3


def test_the_voice_and_the_page_agree_on_the_drink_that_reaches_a_limit():
    with Running(*TABLE, "--limit", "1") as running:
        assert "Maria drinks." in running.say("4 5")
        assert running.pad.places[3].due == "Drink one, then water"
        running.say("Maria is on water")
        assert running.pad.places[3].due == "Water for you"
