"""Sound as the networks see it: Whisper's 80 mel bands every 10 ms, whatever the volume."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.audio import BLOCK, RATE, Samples
from voice.weights import Array

WINDOW, BANDS = 400, 80
FRAMES_PER_STEP = 3  # of the finder of utterances
STEP = FRAMES_PER_STEP * BLOCK  # samples
STEP_S = STEP / RATE
LEVEL_MEMORY_S = 10

_USUAL_POWER = 5.0  # of a loud frame of speech, as Whisper was trained on it
_FLOOR = 1e-7 * _USUAL_POWER
_ABOVE_HUM = slice(4, None)  # bands


def _mel_filters() -> Array:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz and logarithmic above."""
    per_mel = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / per_mel, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * per_mel))
    hertz, bands = np.fft.rfftfreq(WINDOW, 1 / RATE), sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, (0, 2 / (at[2] - at[0]), 0)) for at in bands], np.float32).T


_FILTERS, _TAPER = _mel_filters(), np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def _band_powers(sound: Samples) -> Array:
    spectra = np.fft.rfft(sliding_window_view(sound, WINDOW)[::BLOCK] * _TAPER)
    return np.asarray((spectra.real**2 + spectra.imag**2) @ _FILTERS, np.float32)


def _scaled(powers: Array, level: Array) -> Array:
    return np.asarray(np.log10(powers * (_USUAL_POWER / (level + 1e-12)) + _FLOOR) / 4 + 1, np.float32)


def spectrogram(cut: Samples) -> Array:
    """For the transcriber: by band, then by frame."""
    powers = _band_powers(np.pad(cut, WINDOW // 2))
    return np.ascontiguousarray(_scaled(powers, np.quantile(powers[:, _ABOVE_HUM].sum(1), 0.9)).T)


class Features:
    """For the finder of utterances: a row for each step of one stream."""

    def __init__(self) -> None:
        self._overlap = np.zeros(WINDOW - BLOCK, np.float32)
        self._loudness, self._frames = 0.0, 0

    def add(self, sound: Samples) -> Array:
        """The sound is a whole number of steps."""
        sound = np.concatenate([self._overlap, sound])
        self._overlap = sound[-len(self._overlap) :]
        powers = _band_powers(sound)
        return _scaled(powers, self._levels(powers)).reshape(-1, FRAMES_PER_STEP * BANDS)

    def _levels(self, powers: Array) -> Array:
        """They follow the squared power, so they rise at once with a voice, and fall slowly."""
        levels = []
        for total in powers[:, _ABOVE_HUM].sum(1).tolist():
            self._frames = min(self._frames + 1, LEVEL_MEMORY_S * RATE // BLOCK)
            self._loudness += (total**2 - self._loudness) / self._frames
            levels.append([self._loudness**0.5])
        return np.array(levels, np.float32)


def level(sound: Samples, quantile: float = 0.9) -> float:
    """The root mean square of its loud steps, or of any other share of them."""
    return float(
        np.quantile(np.add.reduceat(sound**2, np.arange(0, len(sound), STEP)) / STEP, quantile) ** 0.5
    )
