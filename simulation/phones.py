"""A round table with a phone in front of each player, and a laptop across the room."""

from collections.abc import Sequence

import numpy as np
from scipy.signal import fftconvolve, lfilter

from voice.audio import BLOCK, RATE, Samples

SPEED_OF_SOUND = 343
# In metres.
SEATS_RADIUS, PHONES_RADIUS, MOUTH_HEIGHT = 0.9, 0.65, 0.25
LAPTOP = np.array([2.0, 0.5, 0])
CRITICAL_DISTANCE = 1.0  # at which the room's echoes are as loud as the direct sound
REVERBERATION_S = 0.35

Line = tuple[str, float, Samples]  # who says it, and at how many seconds


def at_each_microphone(
    players: Sequence[str], lines: Sequence[Line], seconds: float, noise: float, seed: int = 0
) -> dict[str, Samples]:
    """By its owner, which is "" for the laptop. Speech keeps its level at a metre, and `noise` is an RMS."""
    chance, length = np.random.default_rng(seed), round(seconds * RATE / BLOCK) * BLOCK
    angles = dict(zip(players, np.linspace(0, 2 * np.pi, len(players), endpoint=False), strict=True))

    def place(player: str, radius: float, height: float = 0) -> np.ndarray:
        return np.array([radius * np.cos(angles[player]), radius * np.sin(angles[player]), height])

    heard = {}
    for owner, microphone in {"": LAPTOP, **{each: place(each, PHONES_RADIUS) for each in players}}.items():
        sound = lfilter([1], [1, -0.8], chance.standard_normal(length))
        sound *= noise / sound.std()
        ways = {p: np.linalg.norm(place(p, SEATS_RADIUS, MOUTH_HEIGHT) - microphone) for p in players}
        responses = {player: _response(metres, chance) for player, metres in ways.items()}
        for player, at, words in lines:
            part = sound[round(at * RATE) :]
            arriving = fftconvolve(words, responses[player])[: len(part)]
            part[: len(arriving)] += arriving
        heard[owner] = sound.astype(np.float32)
    return heard


def _response(metres: float, chance: np.random.Generator) -> np.ndarray:
    time = np.arange(round(REVERBERATION_S * RATE)) / RATE
    response = chance.standard_normal(len(time)) * 10 ** (-3 * time / REVERBERATION_S) * (time > 0.004)
    response /= np.linalg.norm(response) * CRITICAL_DISTANCE
    response[0] = 1 / metres
    return np.pad(response, (round(metres / SPEED_OF_SOUND * RATE), 0))


def late(sound: Samples, seconds: float) -> Samples:
    return np.pad(sound, (round(seconds * RATE), 0))[: len(sound)]


def drifting(sound: Samples, parts_per_million: float) -> Samples:
    """As recorded by a clock that runs that much too fast."""
    places = np.arange(len(sound))
    return np.interp(places / (1 + parts_per_million / 1e6), places, sound).astype(np.float32)
