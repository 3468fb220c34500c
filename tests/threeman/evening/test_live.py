"""The real process, with PortAudio on a virtual sound card."""

from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from simulation.live import LiveGame
from simulation.soundcard import SoundCard, above, loudness, reverberant, until
from voice import files

FIXTURES = Path(__file__).parents[3] / "audio_fixtures"


def samples(path):
    return np.concatenate(list(files.blocks(path)))


@pytest.fixture
def card():
    with SoundCard() as card:
        yield card


@pytest.fixture(scope="module")
def four_and_five():
    return samples(FIXTURES / "calls/rolled-four-and-five.ogg")


@pytest.mark.parametrize(
    ("gain", "delay", "response", "line"),
    [(1.0, 0, (1.0,), "rolled four and five"), (0.3, 0.3, reverberant(), "what can I say")],
    ids=["a roll, loud", "the help, late"],
)
def test_it_does_not_obey_its_own_voice(card, model, gain, delay, response, line):
    with card.wired(gain, delay, response), LiveGame(card, model) as game:
        asked = game.type(line)
        assert card.microphone.first_sound(asked.at)
        card.microphone.quiet(1.5)
        assert game.finish() == 0
    assert [answer.heard for answer in game.answers] == ["", line]


def test_a_call_over_the_voice_is_heard_and_cuts_it_off(card, model, four_and_five):
    gain = 0.1
    with card.wired(gain, 0.1), LiveGame(card, model) as game:
        reading = game.type("read the rules")
        until(lambda: len(card.speaker.audible) > 150, "the reading to be under way")
        card.speak(above(10, gain * loudness(card.speaker.since(reading.at)), four_and_five))
        answer = game.answer(2)
        assert answer.said.startswith("Four and five.")
        card.speaker.quiet(0.5)
        # The rest of the rules would be some 1,500 blocks.
        assert 50 < sum(at > answer.at for at in card.speaker.audible) < 500


def test_a_dead_microphone_is_reported_and_typing_works_until_it_is_back(card, model, four_and_five):
    with ExitStack() as stack:
        with card.muted():
            game = stack.enter_context(LiveGame(card, model))
            assert "muted" in game.notice("The microphone gives only silence")
            assert game.type("two and six").said.startswith("Two and six.")
        game.notice("working again")
        game.type("stop talking")
        card.speaker.quiet(1)
        card.speak(four_and_five)
        assert (answer := game.answer(3)).said.startswith("Four and five.")
        assert card.speaker.first_sound(answer.at)
        assert game.finish() == 0
    assert "Traceback" not in "".join(game.notices)
