"""What cheap microphones do to sound. Each fault takes mono samples, and gives (frames, channels)."""

from functools import partial

import numpy as np
import soxr

from simulation.soundcard import above, loudness
from voice.audio import BLOCK, RATE


def mains(length, hertz, harmonics=1):
    """A hum, or with harmonics a buzz. Like the real mains, it is a little off and it wanders."""
    seconds = np.arange(length) / RATE
    phase = 2 * np.pi * np.cumsum(hertz + 0.03 + 0.02 * np.sin(2 * np.pi * seconds / 30)) / RATE
    return sum(np.sin(order * phase + order**2) / order for order in range(1, harmonics + 1))


def clean(sound):
    return sound[:, None]


def offset(sound):
    """Quiet speech, far from zero."""
    return clean(above(-46, 1, sound) + 0.1)


def hum(sound, hertz, harmonics=1):
    """4 dB louder than the speech."""
    return clean(sound + above(4, _speech_level(sound), mains(len(sound), hertz, harmonics)))


def opposed(sound):
    return np.stack([sound, -sound], axis=1)


def gate(sound):
    """Exact zeros, from 0.1 s after the sound falls 12 dB below the speech until it rises again."""
    blocks = np.resize(sound, (len(sound) // BLOCK, BLOCK))
    passing = np.convolve(blocks.std(axis=1) > _speech_level(sound) / 4, np.ones(10))[: len(blocks)] > 0
    return clean((blocks * passing[:, None]).ravel())


def high_voice(sound):
    """Seven semitones up, and as much faster."""
    return clean(soxr.resample(sound, RATE * 2 ** (7 / 12), RATE))


def _speech_level(sound):
    blocks = np.resize(sound, (len(sound) // BLOCK, BLOCK))
    levels = blocks.std(axis=1)
    return loudness(blocks[levels > np.percentile(levels, 98) / 5].ravel())


FAULTS = {
    "offset": offset,
    "hum at 50 Hz": partial(hum, hertz=50),
    "hum at 60 Hz": partial(hum, hertz=60),
    "buzz at 50 Hz": partial(hum, hertz=50, harmonics=60),
    "buzz at 60 Hz": partial(hum, hertz=60, harmonics=60),
    "opposed channels": opposed,
    "gate": gate,
    "high voice": high_voice,
}
