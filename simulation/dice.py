"""Synthetic throws of dice, and the other sounds of a table. Each has a peak of PEAK and starts at once."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.random import Generator
from scipy.fft import irfft, next_fast_len, rfft, rfftfreq

from voice.audio import RATE, Samples

PEAK = 0.5
LONGEST_THROW_S = 1.4


def throw(rng: Generator, hits: Sequence[Samples] = ()) -> Samples:
    """Dice land, bounce and tumble to rest. `hits` are recorded impacts, to use instead of ours."""
    hits = hits or _dice_hits(rng)
    strikes = []
    for die in range(rng.choice([1, 2, 3], p=[0.15, 0.75, 0.1])):
        start, force = (_between(rng, 0.005, 0.15), _between(rng, 0.4, 1.3)) if die else (0, 1)
        strikes += [(start + at, force * gain, _pick(rng, hits)) for at, gain in _bounces(rng)]
    if rng.random() < 0.5:  # the dice knock against each other
        click = _impact(rng, _between(rng, 2500, 7000), _between(rng, 0.0005, 0.003))
        strikes += [(at, _between(rng, 0.1, 0.8), click) for at in rng.uniform(0, 0.35, rng.integers(1, 4))]
    return _scaled(_sequence(strikes))


def other_sound(rng: Generator) -> Samples:
    """A glass, a coin, cutlery, claps, knocks, a cup put down, a rustle or a crunch."""
    kinds = _glasses, _coin, _cutlery, _claps, _knocks, _put_down, _rustle, _crunch
    return _scaled(_pick(rng, kinds)(rng))


def drums(rng: Generator, seconds: float) -> Samples:
    """A bass drum, a snare and a cymbal, each repeating a bar of its own."""
    beat, strikes = rng.uniform(0.11, 0.3), []
    for hertz, ring_s, share in ((90, 0.05, 0.3), (1500, 0.04, 0.25), (7000, 0.02, 0.8)):
        drum = _impact(rng, hertz * _between(rng, 0.6, 1.5), ring_s * _between(rng, 0.4, 2))
        bar = (rng.random(8) < share) * rng.uniform(0.4, 1, 8) + 0.001
        strikes += [(count * beat, bar[count % 8], drum) for count in range(int(seconds / beat) + 1)]
    return _scaled(_sequence(strikes)[: int(seconds * RATE)])


def coloured(sound: Samples, rng: Generator, spread_db: float = 4) -> Samples:
    """Through a random smooth equaliser, and sometimes a codec's or a small microphone's band limits."""
    size = next_fast_len(len(sound) + 256, real=True)
    hertz = rfftfreq(size, 1 / RATE)
    gains = np.interp(hertz, np.geomspace(100, RATE / 2, 8), 10 ** (rng.normal(0, spread_db, 8) / 20))
    if rng.random() < 0.2:
        gains *= np.interp(hertz / rng.uniform(3400, 7500), [1, 1.1], [1, 0.003])
    if rng.random() < 0.3:
        gains *= np.minimum(hertz / rng.uniform(80, 400), 1) ** 2
    return irfft(rfft(sound, size) * gains.astype(np.float32), size)[: len(sound)]


def _bounces(rng: Generator) -> Iterator[tuple[float, float]]:
    """When one die strikes, and how hard: ever sooner and softer, until it tumbles from edge to edge."""
    gap, tumble_gap = rng.uniform(0.06, 0.2), _between(rng, 0.02, 0.07)
    kept, fade_db = rng.uniform(0.6, 0.92), rng.uniform(12, 36)
    length, unevenness = _between(rng, 0.25, LONGEST_THROW_S - 0.15), rng.uniform(0.1, 0.5)
    at, gain = 0.0, 1.0
    while at < length:
        yield at, gain
        if rng.random() < 0.2:  # a second corner lands just after the first
            yield at + rng.uniform(0.006, 0.03), gain * rng.uniform(0.3, 1)
        at += max(gap, tumble_gap * (1 - 0.6 * at / length)) * rng.lognormal(0, unevenness)
        gap *= kept
        gain = 10 ** ((rng.normal(0, 3.5) - fade_db * at / length) / 20)


def _dice_hits(rng: Generator) -> list[Samples]:
    """One kind of dice on one table: a short click, and the table's thud. Each spot differs a little."""
    click_hz, click_s = _between(rng, 900, 6000), _between(rng, 0.0006, 0.005)
    table_hz, table_s = _between(rng, 180, 1800), _between(rng, 0.003, 0.022)
    thud, modes = _between(rng, 0.1, 3), table_hz * rng.lognormal(0.2, 0.6, 8)

    def hit() -> Samples:
        click = _impact(rng, click_hz * rng.lognormal(0, 0.25), click_s)
        table = _ring(rng, modes, table_s), _impact(rng, table_hz, table_s)
        return _scaled(_sequence([(0, 1, click), *((0, thud * rng.random(), part) for part in table)]))

    return [hit() for _ in range(5)]


def _glasses(rng: Generator) -> Samples:
    modes, ring_s = _between(rng, 600, 3500) * np.cumprod(rng.uniform(1.1, 1.9, 5)), _between(rng, 0.02, 0.25)
    times = np.cumsum([0, *rng.uniform(0.03, 0.4, rng.integers(4))])
    return _sequence((at, rng.uniform(0.3, 1), _struck(rng, modes / 1.5, ring_s)) for at in times)


def _coin(rng: Generator) -> Samples:
    """It bounces just as a die does, but it rings."""
    modes, ring_s = rng.uniform(2500, 7800, 4), _between(rng, 0.03, 0.2)
    hits = [_struck(rng, modes, ring_s) for _ in range(3)]
    return _sequence((at, gain, _pick(rng, hits)) for at, gain in _bounces(rng))


def _cutlery(rng: Generator) -> Samples:
    pieces = [_struck(rng, rng.uniform(1200, 7800, 10), _between(rng, 0.015, 0.08)) for _ in range(3)]
    times = [0, *rng.uniform(0, rng.uniform(0.1, 1.2), rng.integers(9))]
    return _sequence((at, _between(rng, 0.2, 1), _pick(rng, pieces)) for at in times)


def _claps(rng: Generator) -> Samples:
    hertz, ring_s = _between(rng, 800, 3000), _between(rng, 0.003, 0.012)
    return _evenly(rng, [_impact(rng, hertz, ring_s) for _ in range(3)], rng.uniform(0.15, 0.45))


def _knocks(rng: Generator) -> Samples:
    modes, ring_s = _between(rng, 90, 700) * rng.lognormal(0.3, 0.6, 8), _between(rng, 0.006, 0.04)
    return _evenly(rng, [_struck(rng, modes, ring_s) for _ in range(3)], rng.uniform(0.12, 0.35))


def _put_down(rng: Generator) -> Samples:
    hits = _dice_hits(rng)
    times = [0, *rng.uniform(0.005, 0.07, rng.integers(3))]
    return _sequence((at, rng.uniform(0.2, 1), _pick(rng, hits)) for at in times)


def _rustle(rng: Generator) -> Samples:
    length = int(RATE * _between(rng, 0.1, 1.5))
    swells = rng.lognormal(0, rng.uniform(0.3, 1), 2 + int(length / RATE * _between(rng, 5, 150)))
    envelope = np.interp(np.linspace(0, len(swells) - 1, length), np.arange(len(swells)), swells)
    return _noise(rng, _between(rng, 300, 7000), length) * envelope * np.hanning(length) ** 0.3


def _crunch(rng: Generator) -> Samples:
    """Crisps, ice or a packet: many small cracks, with no rhythm."""
    hertz, length = _between(rng, 1500, 6000), _between(rng, 0.1, 1)
    cracks = [_impact(rng, hertz * rng.lognormal(0, 0.5), _between(rng, 0.0004, 0.003)) for _ in range(6)]
    times = [0, *length * rng.beta(1.3, 2, int(length * _between(rng, 80, 400)))]
    return _sequence((at, rng.lognormal(0, 0.9), _pick(rng, cracks)) for at in times)


def _evenly(rng: Generator, hits: Sequence[Samples], gap: float) -> Samples:
    times = np.cumsum([0, *gap * rng.lognormal(0, 0.06, rng.integers(6))])
    return _sequence((at, rng.uniform(0.6, 1), _pick(rng, hits)) for at in times)


def _struck(rng: Generator, modes: np.ndarray, ring_s: float) -> Samples:
    click = _impact(rng, np.median(modes), 0.002)
    return _sequence([(0, 1, _ring(rng, modes, ring_s)), (0, _between(rng, 0.1, 1.5), click)])


def _ring(rng: Generator, modes: np.ndarray, ring_s: float) -> Samples:
    """Modal synthesis: a sum of fading sine waves."""
    time = np.arange(int(5 * ring_s * RATE), dtype=np.float32) / RATE
    hertz = np.minimum(modes, 0.49 * RATE).astype(np.float32)[:, None]
    fading = np.exp(-time / (ring_s * rng.uniform(0.4, 1, hertz.shape)).astype(np.float32))
    return _scaled(rng.normal(size=len(modes)) @ (np.sin(2 * np.pi * hertz * time) * fading))


def _impact(rng: Generator, hertz: float, ring_s: float) -> Samples:
    length = int(6 * ring_s * RATE)
    return _scaled(_noise(rng, hertz, length) * np.exp(-np.arange(length) / (ring_s * RATE)))


def _noise(rng: Generator, hertz: float, length: int) -> Samples:
    """Strongest near that frequency."""
    size = next_fast_len(length, real=True)
    octaves = np.log2((rfftfreq(size, 1 / RATE) + 20) / hertz) / rng.uniform(0.5, 1.5)
    return irfft(rfft(rng.standard_normal(size)) / (1 + octaves**2), size)[:length]


def _sequence(strikes: Iterable[tuple[float, float, Samples]]) -> Samples:
    """Each sound at its time, with its gain."""
    placed = [(int(at * RATE), gain, hit) for at, gain, hit in strikes]
    sound = np.zeros(max(start + len(hit) for start, _, hit in placed), np.float32)
    for start, gain, hit in placed:
        sound[start : start + len(hit)] += gain * hit
    return sound


def _scaled(sound: np.ndarray) -> Samples:
    return np.asarray(sound * (PEAK / abs(sound).max()), np.float32)


def _between(rng: Generator, low: float, high: float) -> float:
    """Evenly on a log scale."""
    return low * (high / low) ** rng.random()


def _pick(rng: Generator, choices: Sequence):
    return choices[rng.integers(len(choices))]
