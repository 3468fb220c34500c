"""Conversations with the referee."""

import inspect
import unicodedata
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.actions import Action, Roll
from engine.questions import Asked
from grammar.commands import Enquiry, Request, Undo
from grammar.phrases.catalogue import PHRASES
from simulation.table import drinks, new_referee, say, wait
from threeman.referee.call import Call, Outcome
from threeman.storage.history import Entry
from threeman.views.lines import state

THREE = ["Sam", "Alex", "Tom"]

# Rules; the lines typed; the answer to the last. Sam has the hat and rolls, then Alex, then Tom.
TALKS = [
    ("classic", "rolled three and six", "Three and six. Sam, the Three Man, drinks. Nine, right: Tom drinks. Alex rolls."),
    ("classic", "3 4", "Three and four. Sam, the Three Man, drinks two. Seven: Everyone else drinks one. Alex rolls."),
    ("classic", "2 2|give dice to Tom|2 5", "Two and five. Tom drinks seven. Alex rolls."),
    ("classic", "2 2|Tom|3 3", "Double threes. Back at you! Sam drinks six. Alex rolls."),
    ("classic", "2 2|one each to Tom and Alex|2 5", "Two and five. Tom drinks two. Alex drinks five. Alex rolls."),
    ("classic", "2 2|Tom and Alex|Alex rolled a four", "Four. Tom, what did you roll?"),
    ("classic", "2 2|Tom and Alex|Alex rolled a four|Tom got a four", "Double fours. Back at you! Sam drinks eight. Alex rolls."),
    ("classic", "2 2|Tom|rolled a seven", "Seven. Tom drinks seven. Alex rolls."),
    ("classic", "2 2|keep them", "Alex rolls."),
    ("classic", "2 2|2 6", "Two and six. No pass. Eight, left: Tom drinks. Tom rolls."),
    ("classic", "2 2|Tom|Tom is in the bathroom", "Tom is away. Sam, who gets the dice?"),
    ("classic", "give dice to Tom", "The dice can be given only when a roll allows it. Sam rolls."),
    ("classic", "5 6|Tom", "Tom is the Three Man. Alex rolls."),
    ("classic", "rolled a seven", "Seven. Which two dice?"),
    ("classic", "rolled a three", "Three. And the other die?"),
    ("classic", "four and five, that's eight", "Four and five. Nine, right: Tom drinks. Alex rolls."),
    ("classic", "dice off the table", "Dice on the floor count. Sam rolls."),
    ("classic", "4 5|one die fell|reroll", "Undone: Four and five. Tom is let off. Sam rolls."),
    ("classic", "4 5|one die fell|off the table|that doesn't count", "Undone: Four and five. Tom is let off. Sam rolls."),
    ("classic", "4 5|correction, 2 6|reroll", "Undone: 2 calls. Alex is let off. Sam rolls."),
    ("classic", "4 5|one die fell|undo", "Undone. Alex rolls."),
    ("classic", "Tom is away|one die fell|reroll", "Sam rolls."),
    ("classic sloppy-jalopy", "4 5|one die fell|reroll|what's the score", "Drinks: Sam 0, Alex 1, Tom 1. Sam is winning."),
    ("classic", "Tom rolled 1 and 4", "I had Sam rolling. Is it Tom's turn?"),
    ("classic", "Tom rolled 4 and 5|yes", "Four and five. Nine, right: Alex drinks. Sam rolls."),
    ("classic", "Tom rolled 4 and 5|no", "Sam rolls."),
    ("classic", "4 5|correction, 2 6", "Corrected: Two and six. Eight, left: Alex drinks. Tom is let off. Alex rolls."),
    ("classic", "4 5|correction, 2 6|correction, 1 4", "Corrected: One and four. Alex is let off. Alex rolls."),
    ("classic", "1 4|5 6|no I said 4 6", "Corrected: Four and six. Sam is the Three Man. Tom rolls."),
    ("classic", "2 2|Tom|correction, Alex", "Corrected: Alex, roll both."),
    ("classic", "Tom is on water|no I said 4 5", "Four and five. Nine, right: Tom has water, and gets a point. Alex rolls."),
    ("classic", "4 5|correction, rolled a seven|2 6", "Corrected: Two and six. Eight, left: Alex drinks. Tom is let off. Alex rolls."),
    ("classic", "Tom rolled a seven|yes|2 5", "Two and five. Seven: Everyone drinks. Sam rolls."),
    ("classic", "Tom rolled a seven|no|2 5", "Two and five. Seven: Everyone drinks. Alex rolls."),
    ("classic", "1 4|4 5|undo|correction, 2 6", "Two and six. Eight, left: Tom drinks. Tom rolls."),
    ("classic", "2 2|Tom and Alex|Tom rolled 2 and 5", "Tom has only one die. Tom and Alex, roll one each."),
    ("classic", "Tom is leaving|new game|yes|what's the score", "Drinks: Sam 0, Alex 0, Tom 0."),
    ("classic", "4 5|rolled a seven|correction, 1 4", "One and four. Tom rolls."),
    ("classic", "4 5|correction, Tom rolled 1 4|yes", "Corrected: One and four. Tom is let off. Sam rolls."),
    ("classic", "1 4|1 5|2 4|undo three steps|redo", "Redone: One and four. Alex rolls."),
    ("classic", "undo", "There is nothing to undo. Sam rolls."),
    ("classic", "Alex is away|2 6", "Two and six. Eight, left: Tom drinks. Tom rolls."),
    ("classic", "Sam is away|1 3|2 3|Sam is back", "Welcome back, Sam. Sam drinks two. Alex rolls."),
    ("classic", "Sam is away|Tom is leaving|1 4", "It takes two to play. Tell me when someone is back."),
    ("classic", "Alex is away|Sam is leaving", "Good night, Sam. Tom is the Three Man. Waiting for two players."),
    ("classic", "maria joins after Sam|2 6", "Two and six. Eight, left: Maria drinks. Maria rolls."),
    ("classic", "Thom joins after Sam", "Tom and Thom sound alike. Please give one of them a nickname."),
    ("classic", "swap Alex and Tom|1 4", "One and four. Tom rolls."),
    ("classic", "pause the game|1 4", "The game is paused. To go on, say: resume the game."),
    ("classic", "be brief|3 6", "Three six. Sam and Tom drink. Alex."),
    ("classic", "say sips|4 5", "Four and five. Nine, right: Tom sips. Alex rolls."),
    ("classic", "Tom is on water|4 5|how many has Tom had", "Tom has had zero drinks. Tom also has one point."),
    ("classic", "limit Tom to three|2 2|Tom|1 4|2 6", "Two and six. Eight, left: Tom gets a point. Tom rolls."),
    ("classic", "cap penalties at two|2 2|Tom|2 5", "Two and five. Tom drinks two. Alex rolls."),
    ("classic", "cap penalties at two|2 2|Tom|2 5|what's the score", "Drinks: Sam 0, Alex 0, Tom 2. Sam and Alex are winning."),
    ("classic", "4 5|what's the score|say that again", "Drinks: Sam 0, Alex 0, Tom 1. Sam and Alex are winning."),
    ("classic", "3 5|why", "Any three, die or total: the Three Man drinks. An eight: the player on the left drinks."),
    ("classic", "what does a seven do", "A seven: everyone drinks."),
    ("classic", "what does a five do", "Five does nothing."),
    ("classic", "turn on high five|what does a five do", "A total of five, while someone else has the hat: the roller high-fives the Three Man. A total of five: the roller drinks."),
    ("classic snake-eyes", "turn on ones", "The options snake-eyes and ones contradict each other. Choose one. Sam rolls."),
    ("classic", "turn on triple doubles", "The option triple-doubles contradicts classic, where a turn is one roll. Sam rolls."),
    ("hatman", "5 5|four to Tom", "Tom drinks four. Sam, give out six drinks."),
    ("hatman", "2 2|five to Tom", "There are only 4 to give. Sam, give out four drinks."),
    ("hatman", "2 2|one to Tom|split the rest between Tom and Alex", "Tom drinks two. Alex drinks. Sam rolls again."),
    ("hatman", "2 2|all to Sam", "Sam, pick someone else, or say: skip it. Sam, give out four drinks."),
    ("hatman", "2 2|skip it", "Sam rolls again."),
    ("hatman", "1 1|the rule is No \x1b[2J names", "Sam's rule: No [2J names. Alex rolls."),
    ("hatman", "1 1|the rule is no names|drop the last rule", "Dropped Sam's rule: no names. Alex rolls."),
    ("hatman", "1 1|no pointing|1 1|no names|scrap the pointing rule", "Dropped Sam's rule: no pointing. Tom rolls."),
    ("hatman", "1 1|no pointing|drop the rule about swearing", "There is no such made-up rule to drop. Alex rolls."),
    ("classic", "get rid of the nine rule", "A nine: nothing happens, instead of the old rule. Keep it?"),
    ("classic", "4 5, house rule: seven is left|no|what's the score", "Drinks: Sam 0, Alex 0, Tom 1. Sam and Alex are winning."),
    ("classic", "no more doubles rule|yes|2 2", "Double twos. Alex rolls."),
    ("classic snake-eyes", "ditch the snake eyes rule", "Snake eyes is off. Sam rolls."),
    ("hatman pass-doubles", "2 2|Tom and Alex", "Both dice go to one player. Sam, who gets the dice?"),
    ("hatman pass-doubles", "2 2|Tom|1 1|3 3", "Double threes. Sam drinks twelve. Sam rolls again."),
    ("hatman virgin", "4 6", "Four and six. A dry start: Sam drinks. Reverse: now counterclockwise. Sam rolls again."),
    ("hatman virgin", "1 1|skip it", "Sam rolls again."),
    ("hatman party-foul", "2 2|skip it|one die fell", "Off the table: no roll. Sam drinks. Sam rolls again."),
    ("classic sloppy-jalopy", "2 2|Tom|dice off the table", "Off the table: no roll. Tom drinks. Tom, roll both."),
    ("classic bathroom", "Alex is away|1 4|2 6", "Two and six. The clock stops. Eight, left: Sam drinks. Sam rolls."),
    ("hatman", "1 1|my rule is that a Mr A says thanks.", "Sam's rule: a Mr A says thanks. Alex rolls."),
    ("hatman", "1 1|new rule: one|correction, the rule is two", "Corrected: Sam's rule: two. Dropped Sam's rule: one. Alex rolls."),
    ("hatman", "5 5|2 Tom", "Tom drinks two. Sam, give out eight drinks."),
    ("hatman", "5 5|two five", "Two and five. Ten drinks not given. Seven, left: Alex drinks. Sam rolls again."),
    ("hatman", "5 5|Tom drinks four, Alex drinks one|rest to Tom", "Tom drinks five. Sam rolls again."),
    ("classic", "2 2|split them between Tom and Alex", "Tom and Alex, roll one each."),
    ("classic", "1 4|actually, 4 and 5", "Corrected: Four and five. Nine, right: Tom drinks. Alex rolls."),
    ("classic arithmophobia", "six and five, that's 13", "Six and five. Sam can't count. Sam drinks. Sam, who gets the hat?"),
    ("classic", "1 6|undo", "Undone: One and six. Everyone is let off. Sam rolls."),
    ("classic", "1 6|undo|redo", "Redone: One and six. One drink each back on Sam, Alex and Tom. Alex rolls."),
    ("classic", "until 10pm", "The game ends at ten o'clock at night. Sam rolls."),
    ("classic", "for two hours", "The game lasts 120 minutes. Sam rolls."),
    ("classic", "45|score", "Drinks: Sam 0, Alex 0, Tom 1. Sam and Alex are winning."),
    ("classic", "Spotify is playing", "Is Spotify joining the game?"),
    ("classic", "can we get pizza|no|who's playing", "Playing: Sam, Alex and Tom."),
    ("classic", "add ice", "Is Ice joining the game?"),
    ("classic", "Xochitl is playing, she's driving|yes|who's playing", "Playing: Sam, Alex, Tom and Xochitl. On water: Xochitl."),
    ("classic", "Xochitl joins", "Welcome, Xochitl, after Tom. Sam rolls."),
    ("classic", "add Zoe", "Welcome, Zoe, after Tom. Sam rolls."),
    ("classic arithmophobia", "4 + 5 = 8", "Four and five. Sam can't count. Nine, right: Tom drinks. Sam drinks. Alex rolls."),
    ("classic", "2 2|give dice to Bob", "Bob is not one of the players."),
    ("classic", "rolled 7 and 2", "That can't be 7. Call it again."),
    ("classic", "pass the crisps to Tom", ""),
    ("classic", "x" * 1001, "A line can have 1,000 characters at most."),
]  # fmt: skip


@pytest.mark.parametrize(("rules", "lines", "answer"), TALKS, ids=lambda text: text[:50])
def test_the_referee_answers(rules, lines, answer):
    assert say(new_referee(*rules.split(), players=THREE), *lines.split("|")) == answer


def hear(referee, words, start, sure=True):
    command = referee.parser.parse(words, referee.moment)
    reply = command and referee.hear(Call(command, words, "voice", start, start + 1, start + 1.2, sure))
    return " ".join(reply.said) if reply and reply.outcome is not Outcome.IGNORED else None


@pytest.mark.parametrize(("second_starts", "rolls"), [(2.4, 1), (2.6, 2)])
def test_two_callers_of_one_roll_count_once(second_starts, rolls):
    referee = new_referee()
    hear(referee, "rolled four and five", 0)
    hear(referee, "five four", second_starts)
    assert referee.game.rolls == rolls


def test_typed_lines_never_merge():
    referee = new_referee()
    say(referee, "4 5", "4 5")
    assert referee.game.rolls == 2


@pytest.mark.parametrize(("starts", "holders"), [(2, ("Tom", "Alex")), (4, ("Tom",))])
def test_a_call_can_go_on_after_a_pause(starts, holders):
    referee = new_referee()
    say(referee, "2 2")
    hear(referee, "give dice to tom", 0)
    hear(referee, "and alex", starts)
    assert referee.game.throwers == holders


def test_a_total_long_after_a_roll_is_a_new_call_and_the_listener_is_told():
    referee = new_referee()
    hear(referee, "four and five", 0)
    assert (referee.wait_until(2), hear(referee, "that's a nine", 2)) == (None, None)
    assert referee.wait_until(20).said == []
    assert hear(referee, "that's a seven", 20) == "Seven. Which two dice?"


@pytest.mark.parametrize(
    ("total", "sure", "fined"), [("eight", True, 1), ("nine", True, 0), ("eight", False, 0)]
)
def test_a_wrong_total_costs_a_drink_only_when_clearly_heard(total, sure, fined):
    referee = new_referee("classic", "arithmophobia")
    hear(referee, "four and five", 0)
    hear(referee, f"that's {total}", 2, sure)
    assert (referee.game.rolls, referee.game.seat("Sam").drinks) == (1, fined)


@pytest.mark.parametrize(
    ("answer", "sure", "drunk"),
    [
        ("yes", True, {"Priya": 1}),
        ("five four", False, {"Priya": 1}),
        ("no", True, {}),
        ("two six", True, {"Alex": 1}),
    ],
)
def test_a_doubtful_call_gets_one_short_question(answer, sure, drunk):
    referee = new_referee("classic", "arithmophobia")
    assert hear(referee, "four and five that's eight", 0, sure=False) == "Four and five?"
    hear(referee, answer, 3, sure)
    assert (drinks(referee.game), referee.awaits_yes) == (drunk, False)


def test_a_doubtful_correction_still_corrects():
    referee = new_referee()
    say(referee, "4 5")
    hear(referee, "correction two six", 0, sure=False)
    hear(referee, "correction two six", 3)
    assert drinks(referee.game) == {"Alex": 1}


def test_a_question_lapses_in_silence():
    referee = new_referee()
    hear(referee, "four five", 0, sure=False)
    assert referee.wait_until(11.5).said == []
    assert (hear(referee, "yes", 12), referee.game.rolls) == (None, 0)


def test_a_doubtful_call_that_the_game_would_refuse_gets_silence():
    assert hear(new_referee(), "give dice to tom", 0, sure=False) is None


def test_the_bathroom_clock_runs_to_its_cap_without_nagging():
    referee = new_referee("classic", "bathroom")
    say(referee, "Alex is away", "1 4")
    assert wait(referee, 300) == [
        "Alex owes six drinks so far.",
        "Alex owes twelve drinks, and misses the turn.",
        "Tom rolls.",
    ]
    assert say(referee, "Alex is back") == "Welcome back, Alex. Alex drinks twelve. Tom rolls."


def test_a_pause_stops_the_clock_and_undo_steps_over_it():
    referee = new_referee("classic", "bathroom")
    say(referee, "Alex is away", "1 4")
    wait(referee, 9)
    say(referee, "pause the game")
    wait(referee, 60)
    say(referee, "resume the game")
    wait(referee, 1)
    assert drinks(referee.game) == {"Alex": 2}
    assert (say(referee, "undo three steps"), drinks(referee.game)) == (
        "Undone: 3 calls. Alex is let off. Sam rolls.",
        {},
    )


def test_made_up_rules_are_read_with_the_others():
    assert "Sam's rule: no names." in say(
        new_referee("hatman"), "1 1", "the rule is no names", "read the rules"
    )


def test_a_twenty_first_player_is_refused():
    assert "20 players" in say(new_referee(players=[f"P{n}" for n in range(20)]), "Maria joins the game")


LINES = [p.example for p in PHRASES if p.kind != "Care"] + [  # undo passes over care
    "2 2",
    "1 1",
    "5 6",
    "1 4",
    "Tom",
    "Alex and Tom",
    "correction 3 3",
] * 5
seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)


@seeded
@given(st.sampled_from(["classic", "hatman"]), st.lists(st.sampled_from(LINES), min_size=10, max_size=40))
def test_undo_and_redo_restore_the_game_exactly(rules, lines):
    referee = new_referee(rules, "ones", "party-foul", players=THREE)
    for line in lines:
        history, before = referee.moves.history, referee.game
        steps = len(history.steps)
        say(referee, line)
        if len(history.steps) > steps:
            played = referee.game
            say(referee, "undo")
            assert referee.game == before
            say(referee, "redo")
            assert referee.game == played
        assert state(referee)["roller"] in [seat.player for seat in referee.game.seats]


@seeded
@given(st.text(max_size=60), st.sampled_from(["{}", "the rule is {}", "{} joins after Sam"]))
def test_nothing_typed_comes_back_as_a_control_character(text, form):
    referee = new_referee("hatman")
    said = [say(referee, line) for line in ("1 1", form.format(text), "read the rules", "what's the score")]
    assert "Cc" not in map(unicodedata.category, "".join(said))


@pytest.mark.parametrize(
    ("first", "second", "starts", "rolls"),
    [("voice", "keyboard", 2, 1), ("phone a", "voice", 2, 1), ("phone a", "voice", 3, 2), ("keyboard", "keyboard", 1.1, 2)],
)  # fmt: skip
def test_one_roll_from_two_sources_counts_once_and_the_later_is_told(first, second, starts, rolls):
    referee = new_referee()
    referee.hear(Call(Roll((4, 5)), "4 5", first, 0, 1, 1))
    reply = referee.hear(Call(Roll((5, 4)), "5 4", second, starts, starts + 1, starts + 1))
    assert (referee.game.rolls, reply.said[0] == "Counted already.") == (rolls, rolls == 1)


def test_a_doubt_answered_no_leaves_the_roll_before_it_to_be_corrected():
    referee = new_referee()
    say(referee, "4 5")
    hear(referee, "two six", 10, sure=False)
    hear(referee, "no", 13)
    hear(referee, "correction four six", 16)
    assert (referee.game.rolls, referee.game.last.dice) == (1, (4, 6))


def test_a_queued_question_about_a_player_who_never_joined_gets_a_refusal():
    referee = new_referee()
    say(referee, "Zoe joins")
    asked = referee.parser.parse("how many has Zoe had", referee.moment)
    say(referee, "undo")
    assert referee.hear(Call(asked, "", "voice", 0, 1, 1)).said == ["Zoe is not one of the players."]


def test_a_stored_or_printed_tag_is_written_out_and_not_taken_from_a_class_name():
    def family(base):
        return [member for child in base.__subclasses__() for member in (child, *family(child))]

    for kind in {*family(Action), *family(Request), *family(Asked), *get_args(Entry)} - {Enquiry}:
        assert f'tag="{kind.__struct_config__.tag}"' in inspect.getsource(kind), kind


@pytest.mark.parametrize(("sources", "rolls"), [(("phone a", "voice"), 1), (("voice", "voice"), 0)])
def test_two_people_who_reach_for_undo_get_one(sources, rolls):
    referee = new_referee()
    say(referee, "4 5", "2 6")
    for at, source in enumerate(sources, 10):
        referee.hear(Call(Undo(), "undo", source, at, at, at))
    assert referee.game.rolls == rolls


def test_the_bathroom_clock_does_not_end_the_chance_to_redo():
    referee = new_referee("classic", "bathroom")
    say(referee, "Alex is away", "4 6", "Tom, drink", "undo")
    wait(referee, 6)
    assert "One drink back on Tom" in say(referee, "redo")


@pytest.mark.parametrize(
    ("lines", "examples"),
    [
        ("2 2|Tom", "Alex, not Tom. Skip it."),
        ("Alex is away|2 2", "Keep them. Tom. Give them to Tom."),
    ],
)
def test_help_names_players_who_are_here_and_nobody_twice_in_one_example(lines, examples):
    assert say(new_referee(players=THREE), *lines.split("|"), "help").startswith(f"You can say: {examples}")
