"""The real process, with a sound server that has stopped answering."""

import pytest

from simulation.live import LiveGame
from simulation.soundcard import SoundCard


@pytest.fixture
def card():
    with SoundCard() as card:
        yield card


def test_a_freeze_is_reported_and_the_game_still_ends_with_the_score(card, model):
    with LiveGame(card, model) as game, card.frozen():
        game.notice("The microphone is not answering")
        game.type("four and five")
        assert game.finish() == 0
    assert "Tom 1" in game.notices[-1]


def test_a_game_can_be_typed_when_it_is_frozen_from_the_start(card, model):
    with card.frozen(), LiveGame(card, model) as game:
        game.notice("The sound system is not answering")
        game.type("four and five")
        assert game.finish() == 0
    assert "Tom 1" in game.notices[-1]
