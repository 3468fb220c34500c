"""Sound as the speech network sees it: a row of numbers for each step of 30 ms, whatever the volume."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice.audio import BLOCK, RATE, Samples
from voice.recognition.acoustics import FRAMES_PER_STEP, AcousticStream
from voice.weights import Array

STEP = FRAMES_PER_STEP * BLOCK  # samples
STEP_S = STEP / RATE
LEVEL_MEMORY_S = 10

# Kaldi's cepstra, as the acoustic network was trained on them.
WINDOW, FFT, BANDS, BAND_HZ, EMPHASIS = 400, 512, 40, (20, 7600), 0.97
_USUAL_POWER = 3e9  # of a frame of speech at the level that the network hears best
_FLOOR = 1e-7 * _USUAL_POWER
_PITCH_BINS = slice(2, 66)  # up to 2 kHz, where the harmonics tell one voice from another


def mel_filters(hertz: NDArray[np.floating]) -> Array:
    """The share of each of those frequencies in each band."""
    mel, (lowest, highest) = (np.log1p(np.divide(each, 700)) for each in (hertz, BAND_HZ))
    place = (mel[..., None] - lowest) / (highest - lowest) * (BANDS + 1)
    return np.asarray(np.maximum(1 - abs(place - np.arange(BANDS) - 1), 0), np.float32)


def _cosine_transform() -> Array:
    band = np.arange(BANDS)
    lifter = np.where(band > 0, 1 + 11 * np.sin(np.pi * band / 22), 0.5**0.5)
    cosines = np.cos(np.pi / BANDS * (band[:, None] + 0.5) * band) * (2 / BANDS) ** 0.5
    return np.asarray(cosines * lifter, np.float32)


MEL_FILTERS, COSINE_TRANSFORM = mel_filters(np.fft.rfftfreq(FFT, 1 / RATE)), _cosine_transform()
TAPER = (np.hanning(WINDOW) ** 0.85).astype(np.float32)


class Features:
    """For one stream."""

    def __init__(self) -> None:
        self._acoustics = AcousticStream()
        self._overlap = np.zeros(WINDOW - BLOCK + 1, np.float32)
        self._loudness, self._frames = 0.0, 0

    def add(self, sound: Samples) -> Array:
        """The sound is a whole number of steps."""
        sound = np.concatenate([self._overlap, sound])
        self._overlap = sound[-len(self._overlap) :]
        frames = sliding_window_view(sound[1:] - EMPHASIS * sound[:-1], WINDOW)[::BLOCK]
        power = self._levelled(abs(np.fft.rfft(frames * TAPER, FFT)) ** 2)
        bands = power @ MEL_FILTERS
        steps = [x.reshape(-1, FRAMES_PER_STEP, x.shape[1]) for x in (power[:, _PITCH_BINS], bands)]
        spectra = np.hstack([steps[0].mean(1), steps[1].mean(1), steps[1].mean(2)])
        return np.hstack([self._acoustics.add(np.log(bands) @ COSINE_TRANSFORM), np.log(spectra)])

    def _levelled(self, power: NDArray[np.floating]) -> Array:
        """The level follows the squared power, so it rises at once with a voice, and falls slowly."""
        levels = []
        for total in power[:, _PITCH_BINS].sum(1).tolist():
            self._frames = min(self._frames + 1, LEVEL_MEMORY_S * RATE // BLOCK)
            self._loudness += (total**2 - self._loudness) / self._frames
            levels.append([self._loudness**0.5 + 1e-9])
        return np.asarray(power * np.float32(_USUAL_POWER / np.array(levels)) + _FLOOR, np.float32)
