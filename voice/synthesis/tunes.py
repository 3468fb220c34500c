"""Short tunes, computed from their notes."""

from collections.abc import Sequence

import numpy as np

from voice.audio import RATE, Samples

MIDDLE_C_HZ = 261.63
PEAK = 0.3  # about as loud as the voice, whose peaks are brief
FADE_S = 0.03  # at each end of a note: a sharper edge would be a click, as of dice landing
OVERTONES = (1, 0.4, 0.2, 0.1)

Note = tuple[int, float]  # semitones above middle C, and seconds


def tune(notes: Sequence[Note]) -> Samples:
    return np.concatenate([_note(*note) for note in notes], dtype=np.float32)


def _note(semitones: int, seconds: float) -> Samples:
    t = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * MIDDLE_C_HZ * 2 ** (semitones / 12) * t
    wave = np.sum([level * np.sin(n * phase) for n, level in enumerate(OVERTONES, 1)], axis=0)
    fade = np.sin(np.pi / 2 * np.clip(np.minimum(t, seconds - t) / FADE_S, 0, 1)) ** 2
    return np.asarray(PEAK * fade * np.exp(-t / seconds) * wave / wave.max(), np.float32)
