"""Hearing small hard things land and tumble, amid talk, glasses and music. See docs/developers/hearing.md."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.audio import RATE, Samples
from voice.weights import stored

WEIGHTS = Path(__file__).with_suffix(".npz")

WINDOW, HOP = 128, 64  # samples: short enough to tell one bounce from the next
BAND_EDGES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20, 23, 27, 31, 36, 41, 47, 53, 60)  # bins of 125 Hz
BANDS = len(BAND_EDGES) - 1
BACKGROUND_FRAMES = 128
LONG_WINDOW, LONG_HOP = 512, 256  # samples: long enough to tell a ringing glass from a click
LONG_BAND_EDGES = np.array([4, 20, 36, 56, 80, 110, 146, 190, 240])  # bins of 31 Hz
FEATURES = 2 * BANDS + len(LONG_BAND_EDGES) - 1
SILENT_POWER = 1e-11
MAX_CONTRAST = 100  # of a band's recent mean power to its background


class Layer(NamedTuple):
    """A convolution that looks only back in time. One with no stride adds to its input."""

    taps: int
    stride: int = 1
    dilation: int = 1

    @property
    def span(self) -> int:
        return (self.taps - 1) * self.dilation + 1


LAYERS = (*[Layer(4, stride=2)] * 3, *(Layer(3, dilation=dilation) for dilation in (1, 2, 4, 8)))
STEP = HOP * 2**3  # samples from one of the network's outputs to the next
BATCH = 3 * STEP  # samples. Each run of the network has a fixed cost, which this spreads.

PEAK_DELAY_S = 0.5  # the network is trained to peak this long after the first impact
PEAK_WAIT_S = 0.09  # for a higher peak
LONGEST_CLATTER_S = 1.0
MIN_LOG_ODDS = -4.0  # so low that a throw is hardly ever missed altogether


class Clatter(NamedTuple):
    at: float  # its start, in seconds since the stream's
    log_odds: float  # that it was a throw


class ClatterDetector:
    """Follows one stream. It reports doubtful clatters too, so weigh each by its log odds."""

    def __init__(self) -> None:
        self._network = Network()
        self._blocks: list[Samples] = []
        self._waiting = 0  # samples in those blocks
        self._steps = 0
        self._peak: Clatter | None = None
        self._reported: Clatter | None = None

    def add(self, block: Samples) -> Clatter | None:
        """A clatter that began about 0.7 s ago, if there was one."""
        self._blocks.append(block)
        self._waiting += len(block)
        if self._waiting < BATCH:
            return None
        batch, rest = np.split(np.concatenate(self._blocks), [self._waiting // STEP * STEP])
        self._blocks, self._waiting = [rest], len(rest)
        for log_odds in self._network.log_odds(batch).tolist():
            self._steps += 1
            clatter = Clatter(max(self._onset, 0), log_odds)
            if log_odds > (self._peak.log_odds if self._peak else MIN_LOG_ODDS) and self._is_new(clatter):
                self._peak = clatter
        if not self._peak or self._onset - self._peak.at < PEAK_WAIT_S:
            return None
        self._reported, self._peak = self._peak, None
        return self._reported

    @property
    def _onset(self) -> float:
        """The moment that the network's latest output is about."""
        return self._steps * STEP / RATE - PEAK_DELAY_S

    def _is_new(self, clatter: Clatter) -> bool:
        """Later bounces are no new clatter, but a doubtful clink must not hide a clear throw after it."""
        last = self._reported
        return not last or clatter.at - last.at > LONGEST_CLATTER_S or last.log_odds < 0 < clatter.log_odds


class Network:
    """Keeps the end of each layer's input, so that nothing is computed twice."""

    def __init__(self) -> None:
        self._samples = np.zeros(LONG_WINDOW - LONG_HOP, np.float32)
        self._levels: Samples | None = None
        self._inputs = [
            np.zeros((layer.span - layer.stride, len(weight) // layer.taps), np.float32)
            for layer, (weight, _) in zip(LAYERS, _weights(), strict=False)
        ]

    def log_odds(self, samples: Samples) -> Samples:
        """One for each STEP of the samples, which follow those given before."""
        samples = np.concatenate([self._samples, samples], dtype=np.float32)
        self._samples = samples[LONG_HOP - LONG_WINDOW :]
        levels = band_levels(samples)
        if self._levels is None:
            self._levels = np.tile(levels.mean(axis=0), (BACKGROUND_FRAMES, 1))
        levels = np.concatenate([self._levels, levels])
        self._levels = levels[-BACKGROUND_FRAMES:]

        x = features(levels, tonality(samples))
        *convolutions, (last_weight, last_bias) = _weights()
        for index, (layer, (weight, bias)) in enumerate(zip(LAYERS, convolutions, strict=True)):
            joined = np.concatenate([self._inputs[index], x])
            self._inputs[index] = joined[len(x) :]
            taps = joined[_tap_rows(layer, len(x))].reshape(-1, len(weight))
            y = np.maximum(taps @ weight + bias, 0)
            x = x + y if layer.stride == 1 else y
        return (x @ last_weight + last_bias).ravel()


def band_levels(samples: Samples) -> Samples:
    """The log power in each band, a row for each frame. The frames end where those of `tonality` do."""
    frames = _frames(samples[LONG_WINDOW - LONG_HOP - (WINDOW - HOP) :], WINDOW, HOP)
    levels: Samples = np.log(np.square(frames @ _FOURIER) @ _BAND_SUMS + SILENT_POWER)
    return levels


def tonality(samples: Samples) -> Samples:
    """For each frame, how much more of each band's power is in a few peaks than it would be in noise."""
    spectra = np.fft.rfft(_frames(samples, LONG_WINDOW, LONG_HOP) * _LONG_TAPER)
    power = np.square(np.abs(spectra)) + SILENT_POWER

    def band_means(x: np.ndarray) -> np.ndarray:
        return np.asarray(np.add.reduceat(x, LONG_BAND_EDGES, axis=1)[:, :-1] / np.diff(LONG_BAND_EDGES))

    unevenness = np.log(band_means(power)) - band_means(np.log(power))
    return np.repeat(unevenness - np.euler_gamma, LONG_HOP // HOP, axis=0)


def features(levels: Samples, tonal: Samples) -> Samples:
    """Each band against its own recent past and against the other bands, so that the gain does not matter.

    `levels` begins with BACKGROUND_FRAMES more rows, which serve only as that past.
    """

    def recent_mean(x: np.ndarray) -> np.ndarray:
        sums = x.cumsum(axis=0)
        return np.asarray((sums[BACKGROUND_FRAMES:] - sums[:-BACKGROUND_FRAMES]) / BACKGROUND_FRAMES)

    # Without this floor, every sound that followed digital silence would be off the scale.
    floor = np.log(recent_mean(np.exp(levels, dtype=float)) / MAX_CONTRAST + SILENT_POWER)
    now, background = levels[BACKGROUND_FRAMES:], np.maximum(recent_mean(levels), floor)
    contrasts = np.hstack([(now - background) / 2, (now - now.mean(axis=1, keepdims=True)) / 3, tonal * 1.5])
    return np.asarray(contrasts.clip(-4, 5), np.float32)


def _frames(samples: Samples, window: int, hop: int) -> Samples:
    return np.ascontiguousarray(sliding_window_view(samples, window)[::hop])


@cache
def _tap_rows(layer: Layer, frames: int) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
    return np.arange(0, frames, layer.stride)[:, None] + np.arange(0, layer.span, layer.dilation)


@cache
def _weights() -> list[tuple[Samples, Samples]]:
    arrays = stored(WEIGHTS)
    return [(arrays[f"{index}.weight"].T, arrays[f"{index}.bias"]) for index in range(len(LAYERS) + 1)]


_LONG_TAPER = np.hanning(LONG_WINDOW).astype(np.float32)
# For frames this short, a product of matrices is quicker than an FFT.
_BINS = np.arange(BAND_EDGES[0], BAND_EDGES[-1])
_WAVES = np.hanning(WINDOW)[:, None] * np.exp(2j * np.pi * np.outer(np.arange(WINDOW), _BINS) / WINDOW)
_FOURIER = np.hstack([_WAVES.real, _WAVES.imag]).astype(np.float32)
_BAND_SUMS = np.eye(BANDS, dtype=np.float32)[np.digitize(np.tile(_BINS, 2), BAND_EDGES) - 1]
