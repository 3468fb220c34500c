"""Whether the sound after a call may be its speaker's, with noise in place of speech."""

import numpy as np
import pytest

from simulation.scripted import cut
from voice.audio import RATE
from voice.recognition.cuts import Cutter
from voice.recognition.pauses import Pauses
from voice.recognition.recent import RecentSound
from voice.recognition.settings import SETTINGS


@pytest.mark.parametrize(
    ("before", "after", "is_unfinished", "may_go_on"),
    [(0.01, 0.5, False, True), (0.01, 0.1, False, False), (0.5, 0.5, False, False), (0.5, 0.5, True, True)],
)
def test_a_second_conversation_holds_up_only_an_unfinished_call(before, after, is_unfinished, may_go_on):
    levels = np.repeat([before, before, before, 1, after], RATE)
    (sound := RecentSound()).add(levels * np.random.default_rng(0).standard_normal(len(levels)))
    pauses = Pauses(sound, Cutter(sound, None, SETTINGS), bool, SETTINGS)
    assert pauses.may_go_on(cut(("four five", 1), start=3, end=4), is_unfinished) == may_go_on
