"""Lines laid out in random rooms, with a note of who said what when."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import soxr
from numpy.random import Generator
from scipy.signal import butter, lfilter, oaconvolve, sosfilt

from simulation.corpus import Line
from simulation.voices import LEVEL
from voice.audio import RATE, Samples

UNHEARD_THROWS = 0.03  # the share that land on a sleeve or a mat
IDLE_THROW_S = 80  # between throws that are only somebody playing with the dice

T = TypeVar("T")


class Said(NamedTuple):
    line: Line
    start: float
    end: float


class Acoustics(NamedTuple):
    noise_db: float  # below the players
    aside_db: float | None = None  # a second conversation, likewise
    reverberation_s: float = 0.45  # to fall by 60 dB; with none, the sound is dry
    clinks_s: float = 8  # between glasses, coins and claps, on average
    narrowband: bool = False


class Surroundings(NamedTuple):
    """What is heard besides the players."""

    noises: Sequence[Samples]
    talk: Sequence[Line]
    clinks: Sequence[Samples]


class Mix:
    """Each voice keeps its seat, its pitch and its tone. Times are in seconds."""

    def __init__(self, acoustics: Acoustics, chance: Generator, pitch_range: float = 0) -> None:
        self._acoustics, self._chance, self._pitch_range = acoustics, chance, pitch_range
        self._seats: dict[str, tuple[Samples, float]] = {}
        self._sounds: list[tuple[int, Samples]] = []
        self.said: list[Said] = []
        self.thrown: list[float] = []

    def say(self, line: Line, at: float, decibels: float = 0) -> float:
        """Gives the time at which it ends."""
        self.said.append(Said(line, at, self.play(line.samples, line.voice, at, decibels)))
        return self.said[-1].end

    def throw(self, samples: Samples, at: float) -> None:
        self.play(samples, "dice", at, self._chance.uniform(-12, 0))
        self.thrown.append(at)

    def play(self, samples: Samples, seat: str, at: float, decibels: float, far: bool = False) -> float:
        if seat not in self._seats:
            pitch = np.exp(self._chance.triangular(-0.6, 0, 1) * self._pitch_range)
            self._seats[seat] = self._response(far), pitch
        response, pitch = self._seats[seat]
        dry = soxr.resample(samples, RATE * pitch, RATE, "LQ")
        wet = oaconvolve(dry, response)
        gain = LEVEL / wet[: len(dry)].std() * 10 ** (decibels / 20)
        self._sounds.append((int(at * RATE), wet * gain))
        return at + len(dry) / RATE

    def sound(self, seconds: float, around: Surroundings) -> Samples:
        acoustics, chance, length = self._acoustics, self._chance, int(seconds * RATE)
        at, far = 0.0, chance.random() < 0.7
        while acoustics.aside_db and at < seconds:
            line = pick(around.talk, chance)
            at = self.play(line.samples, f"aside {line.voice}", at, -acoustics.aside_db, far)
            at += chance.uniform(0.1, 0.5)
        for at in chance.uniform(0, seconds, chance.poisson(seconds / acoustics.clinks_s)):
            self.play(pick(around.clinks, chance), f"clink {chance.integers(4)}", at, chance.uniform(-14, 2))
        noise = pick(around.noises, chance)
        track = noise.take(np.arange(length) + chance.integers(len(noise)), mode="wrap")
        track *= LEVEL / track.std() * 10 ** (-acoustics.noise_db / 20)
        for first, wet in self._sounds:
            track[first : first + len(wet)] += wet[: max(length - first, 0)]
        if acoustics.narrowband:
            track = sosfilt(butter(10, chance.uniform(3300, 3900), fs=RATE, output="sos"), track)
        return track.clip(-1, 1).astype(np.float32)

    def _response(self, far: bool) -> Samples:
        """The direct sound, then echoes that start sparse and lose their treble first."""
        chance, seconds = self._chance, self._acoustics.reverberation_s
        response = np.zeros(int(RATE * (0.01 + min(seconds, 0.5))))
        if seconds:
            time = np.arange(len(response)) / RATE
            echoes = chance.standard_normal(len(time)) * (time > chance.uniform(0.001, 0.005))
            density = (time / chance.uniform(0.005, 0.05)).clip(0.1, 1) ** 2
            echoes *= (chance.random(len(time)) < density) / density**0.5
            dull, fading = lfilter([0.3], [1, -0.7], echoes), 10 ** (-3 * time / seconds)
            response = dull * fading + (echoes - dull) * fading ** chance.uniform(1, 1.8)
            direct_db = chance.uniform(-10, -2) if far else chance.uniform(-6, 7)
            response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
        response[0] = 1
        return lfilter([1, chance.uniform(-0.5, 0.5)], 1, response).astype(np.float32)


def pick(among: Sequence[T], chance: Generator) -> T:
    return among[chance.integers(len(among))]


def dip(samples: Samples, chance: Generator) -> int:
    """The quietest place in a random part of the middle, which is most often between two words."""
    first, width = int(len(samples) * chance.uniform(0.25, 0.5)), RATE * 3 // 100
    power = samples[first : first + len(samples) // 4] ** 2
    return first + width // 2 + int(np.convolve(power, np.ones(width), "valid").argmin())


def with_a_pause(line: Line, seconds: float, chance: Generator) -> Line:
    at = dip(line.samples, chance)
    return line._replace(samples=np.insert(line.samples, at, np.zeros(int(RATE * seconds))))


def random_acoustics(chance: Generator) -> Acoustics:
    quiet = chance.random() < 0.14
    return Acoustics(
        noise_db=chance.choice([30, 40, 40, 50, 120]) if quiet else chance.uniform(3, 22),
        aside_db=chance.uniform(5, 14) if chance.random() < (0.15 if quiet else 0.6) else None,
        reverberation_s=0 if chance.random() < (0.6 if quiet else 0.08) else chance.uniform(0.2, 0.7),
        clinks_s=chance.choice([3, 5, 10, 100]),
        narrowband=chance.random() < 0.12,
    )


def pauses(pace: str, chance: Generator) -> Iterator[float]:
    """Between two speakers, in "banter", in a "game" or with lines "apart". Below zero, they overlap."""
    while True:
        match pace:
            case "banter":
                yield chance.uniform(-0.15, 0.5)
            case "game":
                yield chance.uniform(-0.15, 0.9) + max(chance.uniform(-1.5, 1.5), 0)
            case _:
                yield chance.uniform(1.5, 4) + 8 * (chance.random() < 0.03)


def converse(mix: Mix, lines: Iterable[Line], pace: str, chance: Generator, at: float = 0) -> float:
    """One line after another, at uneven levels. Gives the time at which the last ends."""
    voice = ""
    for line, pause in zip(lines, pauses(pace, chance), strict=False):
        at = max(at + (max(pause, chance.uniform(0.35, 0.9)) if line.voice == voice else pause), 0)
        is_soft = chance.random() < (0.06 if line.expect else 0.2)
        at, voice = mix.say(line, at, chance.uniform(-3, 3) - is_soft * chance.uniform(2, 6)), line.voice
    return at


def noises(recorded: Samples, talk: Sequence[Line], chance: Generator, count: int) -> list[Samples]:
    """Half a minute each of a party at another speed, babble, chords and rumble, in random shares."""
    length, beat, made = 30 * RATE, np.arange(RATE // 2) / RATE, []
    for _ in range(count):
        party = np.roll(recorded, chance.integers(len(recorded)))[: 2 * length]
        party = np.resize(soxr.resample(party, RATE * chance.uniform(0.8, 1.25), RATE, "LQ"), length)
        crowd = Mix(Acoustics(120, clinks_s=np.inf), chance)
        for at in chance.uniform(0, 29, chance.integers(60, 160)):
            crowd.play(pick(talk, chance).samples, str(chance.integers(6)), at, chance.uniform(-12, -6), True)
        babble = crowd.sound(30, Surroundings([party], (), ()))
        notes = 110 * 2 ** (chance.integers(36, size=(60, 3, 1)) / 12)
        chords = sum(np.sin(2 * np.pi * k * notes * beat) / k for k in range(1, chance.integers(2, 8)))
        music = (chords.sum(1) * np.exp(-chance.uniform(1, 8) * beat)).ravel()
        rumble = lfilter([1], [1, -chance.uniform(0, 0.98)], chance.standard_normal(length))
        shares = chance.dirichlet([1.2, 0.7, 0.2, 0.25]) ** 0.5
        parts = zip(shares, (party, babble, music, rumble), strict=True)
        made.append(sum(share * part / part.std() for share, part in parts).astype(np.float32))
    return made


def play_game(mix: Mix, game: dict[str, Any], throws: Sequence[Samples], chance: Generator) -> float:
    """A scripted game. With no throws, the dice make no sound. Gives the time at which it ends."""
    at, drunk, voice = 2.0, 0.0, ""  # nobody throws or calls until the last roll's drinks are drunk
    for said, pause in zip(game["lines"], pauses("game", chance), strict=False):
        if "throws" in said:
            landing = max(at + chance.uniform(-2, 1), drunk + chance.exponential(2))
            if throws and chance.random() > UNHEARD_THROWS:
                mix.throw(pick(throws, chance), landing)
            at, voice = max(at, landing + 0.5 + chance.exponential(0.5)), ""
            continue
        line = said["line"]._replace(voice=said["speaker"], expect=said.get("means"))
        at += max(pause, chance.uniform(0.35, 0.9)) if line.voice == voice else pause * (1 if voice else 0.3)
        at, voice = mix.say(line, max(at, drunk) if line.expect else at, chance.uniform(-4, 3)), line.voice
        drunk = at + chance.uniform(2, 4) if line.expect else drunk
    for idle in chance.uniform(0, at, int(at / IDLE_THROW_S) * bool(throws)):
        mix.throw(pick(throws, chance), idle)
    return at + 2
