"""What the screens show between calls."""

from engine.game import Seat
from simulation.pads import Hosted
from threeman.evening.inbox import Inbox, Stop, Typed, Wake
from threeman.evening.loop import Evening
from threeman.evening.phases import Starting
from threeman.evening.screens import Screens
from threeman.referee.noticed import NearlyHeard, Thrown
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import load
from threeman.storage.home import Home
from threeman.views.terminal import picture


def pad_after(*messages):
    """Each message comes with its time."""
    times, shown = iter([*(at for at, _ in messages), 0, 0, 0]), []
    inbox = Inbox(lambda: next(times))
    for message in (*(message for _, message in messages), Stop()):
        inbox.post(message)
    setup = GameSetup(load(), tuple(map(Seat, ["Sam", "Alex", "Tom"])))
    Evening(inbox, Home(), screens=Screens([shown.append])).run(Starting(setup))
    return shown[-2].pad


def in_a_terminal(pad):
    return "".join(text for _, text in picture(pad, "", 80, 24, False))


def test_the_dice_tumble_from_a_throw_until_its_roll_or_for_a_few_seconds():
    tumbling = pad_after((1, Thrown()), (2, Typed("whose turn is it")), (3, Wake()))
    assert tumbling.tumbling
    assert "│   ?   │ │   ?   │" in in_a_terminal(tumbling)
    assert not pad_after((1, Thrown()), (2, Typed("4 5"))).tumbling
    assert not pad_after((1, Thrown()), (9, Wake())).tumbling


def test_a_call_that_was_nearly_heard_is_shown_until_the_next_or_for_a_few_seconds():
    nearly = (1, NearlyHeard("four and five"))
    assert "Nearly heard: four and five" in in_a_terminal(pad_after(nearly, (3, Wake())))
    assert not pad_after(nearly, (2, Typed("4 5"))).nearly_heard
    assert not pad_after(nearly, (9, Wake())).nearly_heard


def test_the_last_games_score_keeps_its_own_unit_and_a_game_for_points_shows_no_drinks():
    with Hosted(["Sam", "Alex", "Tom"]) as game:
        game.type("play for points", "4 5", "new game", "yes", "play for drinks")
        assert (game.pad.last_game.unit, game.pad.score.unit) == ("points", "drinks")
        game.type("4 5", "new game", "yes", "play for points")
        assert (game.pad.last_game, game.pad.score.unit) == (None, "points")


def test_the_winner_stays_on_the_pad_whatever_is_called_after_the_finish():
    with Hosted(["Sam", "Alex", "Tom"]) as game:
        game.type("play to two", "4 5", "1 2", "1 2")
        assert (game.pad.prompt, "wins" in game.pad.said) == ("Alex wins!", False)
        game.type("4 5")
        assert game.pad.prompt == "Alex wins!"
        game.type("end the game")
        assert game.pad.prompt == "End the game?"
