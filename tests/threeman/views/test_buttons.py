"""Whatever a page offers can be sent, and is obeyed."""

import msgspec
import pytest

from engine.actions import Action, Teach
from engine.rules.effects import Forfeit
from engine.rules.schema import Lesson, Rule, When
from grammar.commands import Preferences
from simulation.table import ROOT, after, new_game, new_referee, say
from threeman.evening.screens import Screens
from threeman.referee.call import OnSeat, Reply
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from threeman.views import buttons, editor
from threeman.views.controls import one_die
from threeman.web.taps import Sent


def as_tapped(command):
    sent = {"id": "1", "phone": "phone-1", "words": "a tap", "step": 0, "seen": 0, "command": command}
    return msgspec.json.decode(msgspec.json.encode(sent), type=Sent).call()._replace(tap=None)


def pad_of(referee):
    shown = []
    Screens([shown.append]).game(referee, Reply("", []), "")
    return shown[-1].pad


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        *(("classic", lines) for lines in ("2 2", "2 2|Tom", "2 2|Tom and Alex|4", "5 6", "1 4", "new game")),
        *(("classic", lines) for lines in ("Alex is away|1 5", "pause the game")),
        ("hatman", "4 4"),
    ],
)
def test_every_answer_on_the_pad_is_obeyed(rules, lines):
    def at_the_question():
        referee = new_referee(rules, "bathroom", *["ones"] * (rules == "classic"))
        say(referee, *lines.split("|"))
        return referee

    pad = pad_of(at_the_question())
    commands = [answer.command for answer in pad.answers]
    commands += [{"intent": "total", "number": 2, "by": player} for player, face in pad.one_die if not face]
    commands += [OnSeat(player) for player in pad.picking.players] if pad.picking else []
    assert commands
    for command in commands:
        game = at_the_question()
        before = game.position
        assert game.hear(as_tapped(command)).accepted, command
        assert game.position != before or command == OnSeat(*before.game.holders[:1]), command


@pytest.mark.parametrize(
    ("lines", "hint", "wants_dice"),
    [
        ("4 5", "Tap the roll", True),
        ("4 4", "Tap a seat for each", False),
        ("1 1", "Type the rule below", False),
        ("pause the game", "Paused", False),
        ("end the game", "Tap yes or no", False),
        ("play to one|add one to Tom", "Game over", False),
    ],
)
def test_the_hint_fits_the_question(lines, hint, wants_dice):
    say(referee := new_referee("hatman"), *lines.split("|"))
    assert (pad_of(referee).hint, pad_of(referee).wants_dice) == (hint, wants_dice)


def test_the_roll_for_the_hat_is_one_die_by_name():
    game = GameSetup(load(str(ROOT / "examples/barmeister.toml")), new_game().seats).game()
    assert one_die(game) == ((game.roller, None),)
    assert after(game, buttons.answers(game, False)[0].command).three_man


def test_every_button_of_a_menu_can_be_sent_and_every_action_is_played():
    def table():
        return new_referee("hatman", "six-man", "opposite-sex", "arithmophobia", "party-foul")

    game = table().game
    menus = [
        *buttons.for_a_seat(game, "Tom"),
        *buttons.for_the_table(game),
        *buttons.settings(game, Preferences()),
    ]
    offered = [button for menu in menus for button in menu.buttons if button.command and not button.on]
    assert len(offered) > 50
    for button in offered:
        (referee := table()).hear(as_tapped(button.command))
        if isinstance(button.command, Action):
            assert len(referee.moves.history.steps) == 2 or referee.awaits_yes, button


def test_every_effect_in_the_editor_can_be_taught():
    game, (_, when) = new_game(), editor.choices(Preferences())["rolls"][0]
    for label, effect, _ in editor.choices(Preferences())["effects"]:
        teach = as_tapped(Teach(Lesson(Rule(when, (effect,) if effect else ())))).command
        assert editor.preview(teach, game, Preferences()).odds, label


@pytest.mark.parametrize("drink", [True, False])
def test_a_preview_for_points_says_whether_a_rules_own_words_will_be_left_out(drink):
    song = Teach(Lesson(Rule(When(total=5), (Forfeit("roller", "sings a song"),), drink=drink)))
    assert ("left out" in editor.preview(song, new_game(), Preferences(points=True)).read_back) == drink


def test_a_player_who_reaches_their_limit_is_tagged_even_when_away():
    referee = new_referee()
    say(referee, "limit Priya to one drink", "4 5")
    assert pad_of(referee).places[-1].due == "Drink one, then water"
    say(referee, "Priya is away")
    assert pad_of(referee).places[-1].tags == ("away", "water")


def test_a_drink_is_not_due_again_after_an_undo():
    referee = new_referee()
    say(referee, "4 5")
    assert pad_of(referee).places[-1].due == "Drink one"
    say(referee, "4 6", "undo")
    assert not any(place.due for place in pad_of(referee).places)
