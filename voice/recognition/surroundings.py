"""What the sound around an utterance says about it, whatever its words."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice.audio import RATE, Samples
from voice.chances import logistic
from voice.recognition.decoding import RecentSound, levels
from voice.recognition.features import STEP_S
from voice.recognition.same_voice import said_more
from voice.recognition.speech import Utterance

BESIDE_S = 0.8  # on each side, in which the same voice is looked for
RINGING_S = 0.12  # for which a room repeats the last word
LULL_WITHIN_S = 5  # before an utterance. A lull is a whole second with no talk.
TALK_DB, ROOM_DB = 14, 7  # talk is at most so far below the utterance, and at least so far above the room
GRID_S = 0.06  # edges that differ by less have the same surroundings


class Surroundings(NamedTuple):
    voice_before: float = 0  # the chance that its speaker had just said something else
    voice_after: float = 0  # and that they go on
    talk_after: bool = False  # by anybody
    lull: float = 1  # from 0 for unbroken talk
    softer_db: float = 0  # than the loudest speaker of the last few seconds

    @property
    def spoke_before(self) -> float:
        """Amid talk, somebody else's voice can pass for the same one, so only a near certainty counts."""
        return self.voice_before * max(self.lull, self.voice_before**4)


def survey(sound: RecentSound, utterance: Utterance) -> Surroundings:
    start, end = (round(time / GRID_S) * GRID_S for time in (utterance.start, utterance.end))
    return _survey(sound, start, end, until=sound.now // (2 * GRID_S) * 2 * GRID_S)


@lru_cache(16)  # as an utterance is reported again at each step
def _survey(sound: RecentSound, start: float, end: float, until: float) -> Surroundings:
    def decibels(start: float, end: float) -> Samples:
        return np.asarray(20 * np.log10(levels(sound.between(start, end)) + 1e-5))

    window = sound.between(start - BESIDE_S, min(until, end + BESIDE_S))
    first = len(sound.between(start - BESIDE_S, start))
    voice_before, voice_after = map(logistic, said_more(window, first, first + round((end - start) * RATE)))
    level = float(np.quantile(decibels(start, end + GRID_S), 0.9))
    room, loudest = np.quantile(decibels(0, until), [0.1, 0.95]).tolist()
    least_talk = max(level - TALK_DB, room + ROOM_DB)
    talk_after = (decibels(end + RINGING_S, until) > least_talk).sum() * STEP_S > RINGING_S / 2
    lull = _lull(decibels(start - LULL_WITHIN_S, start) > least_talk)
    return Surroundings(voice_before, voice_after, bool(talk_after), lull, max(loudest - level, 0))


def _lull(is_talk: NDArray[np.bool_]) -> float:
    """It falls to 0 when talk takes up a quarter of even the quietest second."""
    second = round(1 / STEP_S)
    quietest = np.convolve(is_talk, np.ones(second), "valid").min() if len(is_talk) > 2 * second else 0
    return max(1 - 4 * float(quietest) / second, 0)
