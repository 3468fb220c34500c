"""Following whoever is speaking: their nearest microphone leads, and others that hear them are added to it.

This is delay-and-sum beamforming, with the delays taken afresh from each window, so clocks may drift.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice.audio import BLOCK, Samples
from voice.microphones.agreement import CHANCE_AGREEMENT, compare
from voice.microphones.levels import WINDOW, band_powers, has_gap, spectra
from voice.microphones.track import Track

STEP = 4 * BLOCK  # samples that are steered alike
LOOK_AHEAD = 5 * BLOCK
MOST_ADDED = 5  # microphones, the loudest
FULL_AGREEMENT = 0.3  # with the lead, at which a microphone is added at its full weight
# Times louder than the lead that another must be to take over. Only a new talker is that loud in mid-word.
LOUDER_IN_A_PAUSE, LOUDER_IN_A_WORD = 1.2, 2.5
PAUSE = 0.5  # of the window's power
STEPS_ALONE = 12  # with nothing heard in common, after which the anchor leads again

_FADE_IN = np.linspace(0, 1, BLOCK, dtype=np.float32)


class Share(NamedTuple):
    """One microphone's part in a step."""

    track: Track
    gain: float
    delay: int


class Beam:
    def __init__(self) -> None:
        self._lead: Track | None = None
        self._alone = 0
        self._tail: Samples | None = None  # how the last step would have gone on

    def steer(self, tracks: Sequence[Track], start: int) -> list[Share]:
        """The shares in the step that begins then, the lead's first. The first track's level is kept."""
        windows = {track: track.read(start + STEP + LOOK_AHEAD - WINDOW, WINDOW) for track in tracks}
        whole = [track for track in tracks if not has_gap(windows[track][-STEP - LOOK_AHEAD :])] or [
            tracks[0]
        ]
        heard = dict(zip(whole, spectra(np.array([windows[track] for track in whole])), strict=True))
        powers = {
            track: float(np.mean(band_powers(heard[track]) / track.levels.background)) for track in whole
        }
        loudest = sorted(whole, key=powers.__getitem__, reverse=True)[:MOST_ADDED]
        agreement, delays = compare(
            np.array([[heard[track] for track in loudest]]), np.array([t.levels.background for t in loudest])
        )

        agreeing = [
            track for track, row in zip(loudest, agreement, strict=True) if max(row) > CHANCE_AGREEMENT
        ]
        self._alone = 0 if agreeing else self._alone + 1
        lead = self._lead if self._lead and self._lead in loudest else (agreeing or loudest)[0]
        if agreeing:
            gain = powers[agreeing[0]] / powers[lead]
            knocked = lead not in agreeing and gain < 1 / LOUDER_IN_A_PAUSE  # loud, with a sound of its own
            lead = agreeing[0] if knocked or gain > _margin(windows[lead]) else lead
        elif self._alone > STEPS_ALONE and tracks[0] in loudest:
            lead = tracks[0]
        self._lead, row = lead, loudest.index(lead)

        trust = np.interp(agreement[row], (CHANCE_AGREEMENT, FULL_AGREEMENT), (0, 1))
        weights = trust * np.minimum([powers[track] / powers[lead] for track in loudest], 1)
        weights[row] = 1
        weights *= tracks[0].levels.amplitude / np.linalg.norm(weights)  # which keeps the background steady
        shares = [
            Share(track, float(weight / track.levels.amplitude), int(delay))
            for track, weight, delay in zip(loudest, weights, delays[row], strict=True)
            if weight
        ]
        return sorted(shares, key=lambda share: share.track is not lead)

    def mix(self, shares: Sequence[Share], start: int) -> Samples:
        sound = np.zeros(STEP + BLOCK, np.float32)
        for track, gain, delay in shares:
            sound += gain * track.read(start + delay, len(sound))
        sound[:BLOCK] = self.fade_into(sound[:BLOCK])
        self._tail = sound[STEP:]
        return sound[:STEP].clip(-1, 1)

    def fade_into(self, block: Samples) -> Samples:
        """The block that follows the last step, with no click between them."""
        tail, self._tail = self._tail, None
        return block if tail is None else tail + _FADE_IN * (block - tail)


def _margin(window: Samples) -> float:
    at_the_change = window[-STEP - LOOK_AHEAD - BLOCK :][: 2 * BLOCK]
    return LOUDER_IN_A_PAUSE if at_the_change.var() < PAUSE * window.var() else LOUDER_IN_A_WORD
