"""What a room adds to speech: echoes, dice and a party."""

import numpy as np
from scipy.signal import fftconvolve, lfilter

from simulation.voices import LEVEL, silence
from voice.audio import RATE, Samples


def clatter(chance: np.random.Generator) -> Samples:
    """Dice landing: ringing clicks, ever closer and fainter, the first much louder than speech."""
    sound, time = silence(0.6), np.arange(RATE // 25) / RATE
    for bounce in range(12):
        at = int(RATE * 0.55 * (1 - 0.8 ** (bounce + chance.random())))
        ring = sum(np.sin(2 * np.pi * pitch * time) for pitch in chance.uniform(400, 5000, 4))
        click = (ring / 4 + chance.standard_normal(len(time)) / 3) * np.exp(-time * 180)
        sound[at : at + len(time)] += 0.7 * 0.85**bounce * click
    return sound


def party_noise(talk: list[Samples], chance: np.random.Generator, seconds: int = 60) -> Samples:
    """Distant talk, chords and hum, as loud as a call."""
    length, beat = seconds * RATE, np.arange(RATE // 2) / RATE
    chorus = np.concatenate(talk)
    babble = sum(np.resize(np.roll(chorus, chance.integers(len(chorus))), length) for _ in range(6))
    notes = 110 * 2 ** (chance.integers(30, size=(2 * seconds, 3, 1)) / 12)
    music = (np.sin(2 * np.pi * notes * beat).sum(1) * np.exp(-4 * beat)).ravel()
    hum = lfilter([1], [1, -0.9], chance.standard_normal(length))
    parts = (1, in_a_room(babble, chance, -6)[:length]), (0.6, music), (0.4, hum)
    noise = sum(share * part / part.std() for share, part in parts)
    return np.asarray(noise * LEVEL / noise.std(), np.float32)


def in_a_room(samples: Samples, chance: np.random.Generator, direct_db: float = 5) -> Samples:
    time = np.arange(RATE // 2) / RATE
    echoes = chance.standard_normal(len(time)) * 10 ** (-3 * time / chance.uniform(0.3, 0.5)) * (time > 0.004)
    echoes *= 10 ** (-direct_db / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    return fftconvolve(samples, echoes / np.linalg.norm(echoes))


def random_response(chance: np.random.Generator) -> Samples:
    """Any room from a dry one to a bare one, near or far. Its first echoes are distinct, as a click shows."""
    time = np.arange(RATE // 2) / RATE
    density = (time / chance.uniform(0.005, 0.08)) ** 2 + 0.01
    echoes = chance.standard_normal(len(time)) * (chance.random(len(time)) < density) * (time > 0.001)
    echoes *= 10 ** (-3 * time / chance.uniform(0.2, 0.75)) / np.sqrt(np.minimum(density, 1))
    echoes *= 10 ** (-chance.triangular(-9, 0, 18) / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    return np.asarray(echoes / np.linalg.norm(echoes), np.float32)
