import json

import pytest

from simulation.table import TYPED, exchanges, new_referee
from threeman.views.events import kinds
from threeman.views.lines import JsonLines

SAM_AND_ALEX = ["Sam", "Alex"]


@pytest.fixture
def last_line(capsys):
    def typed(lines):
        referee, printer = new_referee(), JsonLines(only_answers=True)
        for line in lines.split(";"):
            printer.print(referee.read(line), referee)
        return json.loads(capsys.readouterr().out.splitlines()[-1])

    return typed


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        ("whose turn is it", None),
        ("4 5", [4, 5]),
        ("4 5; 2 6; undo", [4, 5]),
        ("4 5; undo", None),
        ("4 5; correction 4 6", [4, 6]),
        ("2 2; give dice to Tom", [2, 2]),
        ("2 2; give dice to Tom; 1 5", [1, 5]),
        ("2 2; give dice to Tom and Alex; Tom got a 4; Alex got a 1", [4, 1]),
    ],
)
def test_the_state_has_the_last_dice_that_stand(last_line, lines, dice):
    assert last_line(lines)["state"]["dice"] == dice


@pytest.mark.parametrize(("lines", "over"), [("end the game", False), ("end the game; yes", True)])
def test_the_state_says_when_the_game_is_over(last_line, lines, over):
    assert last_line(lines)["state"]["over"] is over


@pytest.mark.parametrize(
    ("lines", "types"),
    [
        ("4 5", ["roll", "drinks"]),
        ("4 5; pass the crisps", []),
        ("4 5; undo", ["undo"]),
        ("4 5; undo; redo", ["redo"]),
        ("4 5; correction 2 6", ["correction", "roll", "drinks"]),
        ("Tom is away", ["away"]),
    ],
)
def test_a_line_has_the_events_of_its_own_call(last_line, lines, types):
    assert [event["type"] for event in last_line(lines)["events"]] == types


@pytest.mark.parametrize(
    ("lines", "event"),
    [
        ("4 5", {"type": "drinks", "player": "Priya", "count": 1, "taken": 1}),
        ("2 2; Tom and Alex", {"type": "give_dice", "players": ["Tom", "Alex"]}),
        ("2 2; Tom rolled 1 4", {"type": "give_dice", "players": ["Tom"]}),
        ("4 5; undo", {"type": "undo", "rolls": -1, "drinks": {"Priya": -1}}),
        ("4 5; Tom is away; reroll", {"type": "undo", "rolls": -1, "drinks": {"Priya": -1}}),
        ("4 5; undo; redo", {"type": "redo", "rolls": 1, "drinks": {"Priya": 1}}),
        ("Tom broke the rule", {"type": "rule_broken", "players": ["Tom"], "count": 1}),
    ],
)
def test_an_event_has_the_fields_that_the_manual_lists(last_line, lines, event):
    assert event in last_line(lines)["events"]
    assert event.keys() == {"type", *kinds()[event["type"]][1]}


@pytest.mark.parametrize(
    ("lines", "ended"),
    [
        ("4 5; 1 2; end the game; yes", {4: ["Alex"]}),
        ("4 5; 1 2; new game; yes; 1 6; change the table; yes", {4: ["Alex"], 7: []}),
        ("play to one; 4 5; score; new game", {2: SAM_AND_ALEX}),
        (
            "play to one; 4 5; undo; redo; no, it was 2 6",
            {2: SAM_AND_ALEX, 4: SAM_AND_ALEX, 5: ["Sam", "Tom"]},
        ),
    ],
)
def test_the_reply_that_ends_a_game_names_its_winners(lines, ended):
    played = enumerate(exchanges(*TYPED, lines=lines.split("; ")))
    events = [(n, event) for n, line in played for event in line["events"] if event["type"] == "game_over"]
    assert events == [(n, {"type": "game_over", "winners": ended[n]}) for n in sorted(ended)]
