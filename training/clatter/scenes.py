"""Endless short scenes of a table, with the times of their throws, made from permissively licensed sound."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.signal import fftconvolve, find_peaks

from simulation import dice
from simulation.corpus import clips, is_permissive
from simulation.rooms import party_noise, random_response
from voice.audio import RATE, Samples

SPEECH_SETS = {"benchmarks/training-speech": 0.6, "train/lines": 0.4}  # and their shares
NOISE_SECONDS = 12
POOL = 1500  # of each kind of sound. Making one costs far more than mixing it, so each is used several times.


def hits_in(throw: Samples) -> list[Samples]:
    """The impacts of a recorded throw that are clear of the next one."""
    envelope = np.log(uniform_filter1d(np.pad(throw, 64) ** 2, 32).clip(1e-12))
    peaks, _ = find_peaks(envelope, envelope.max() - 6, distance=RATE // 100, prominence=2.5)
    starts = np.maximum(peaks - 96, 0)
    hits = [hit[: RATE // 8] for hit in np.split(throw, starts)[1:] if len(hit) > RATE // 40]
    return [hit * np.minimum(np.linspace(3, 0, len(hit)), 1) / abs(hit).max() for hit in hits]


class Pool:
    """Sounds that are made as they are needed, and replaced a few at a time."""

    def __init__(self, make: Callable[[], Samples], rng: np.random.Generator, size: int, uses: int) -> None:
        self._make, self._rng, self._size, self._uses = make, rng, size, uses
        self._sounds: list[Samples] = []

    def draw(self) -> Samples:
        if self._rng.integers(self._uses) and self._sounds:
            return self._sounds[self._rng.integers(len(self._sounds))]
        self._sounds.append(self._make())
        del self._sounds[: -self._size]
        return self._sounds[-1]


class Scenes:
    def __init__(self, folder: Path, rng: np.random.Generator) -> None:
        self._rng = rng
        self._speech = [[clip["samples"] for clip in clips(folder / name)] for name in SPEECH_SETS]
        throws, hits, self._others = defaultdict(list), defaultdict(list), []
        for clip in filter(is_permissive, clips(folder / "benchmarks/table-sounds")):
            sound = clip["samples"]
            if clip["kind"] == "throw":
                throws[clip["source"]].append(sound)
                hits[clip["path"]] += hits_in(sound)
            elif clip["kind"] == "hit":  # files that differ only in a number share their dice and table
                hits[re.sub(r"\d", "", clip["path"])].append(sound / abs(sound).max())
            elif clip["kind"] == "other":
                self._others.append(sound)
        self._throws, self._hits = list(throws.values()), [kit for kit in hits.values() if len(kit) > 1]
        self._rooms = Pool(lambda: random_response(rng), rng, 300, uses=20)
        self._throw = Pool(lambda: self._in_a_room(self._dry_throw()), rng, POOL, uses=4)
        self._other = Pool(lambda: self._in_a_room(self._dry_other()), rng, POOL, uses=6)
        self._talk = Pool(lambda: self._in_a_room(self._dry_speech()), rng, POOL // 2, uses=20)
        self._noise = Pool(self._make_noise, rng, 80, uses=50)

    def draw(self, length: int) -> tuple[Samples, list[float]]:
        """The sound, and the seconds at which each throw starts. Levels are in decibels against the talk."""
        rng = self._rng
        noise = np.resize(np.roll(self._noise.draw(), rng.integers(NOISE_SECONDS * RATE)), length)
        sound = noise * 10 ** (rng.triangular(-45, -14, -4) / 20) * (rng.random() < 0.92)

        def add(part: Samples, at: float, decibels: float) -> None:
            start = int(at * RATE)
            part = part[max(-start, 0) : max(length - start, 0)]
            sound[max(start, 0) :][: len(part)] += part * 10 ** (decibels / 20)

        seconds, starts = length / RATE, []
        for chance, decibels, longest_pause in ((0.85, 0, 2), (0.5, rng.uniform(-18, -5), 0.3)):
            at = rng.uniform(-2, 1) if rng.random() < chance else seconds
            while at < seconds:
                add(talk := self._talk.draw(), at, decibels + rng.uniform(-4, 4))
                at += len(talk) / RATE + rng.uniform(-0.6, longest_pause)
        for at in rng.uniform(0, seconds, rng.poisson(seconds / 1.8)):
            add(self._other.draw(), at, rng.uniform(-15, 3))
        if rng.random() < 0.15:  # a tap, a fan or music starts and stops
            burst = self._noise.draw()[: int(RATE * rng.uniform(0.3, 4))]
            add(burst, rng.uniform(0, seconds), rng.uniform(-20, 0))
        at = rng.uniform(0.6, 4)
        while at < seconds:
            add(self._throw.draw(), at, rng.uniform(-13, 3))
            starts.append(at)
            at += rng.uniform(1.8, 6)
        sound = self._through_a_microphone(sound)
        return sound, [at for at in starts if sound[int(at * RATE) :][: RATE // 20].any()]

    def _through_a_microphone(self, sound: Samples) -> Samples:
        fault = self._rng.random()
        if fault < 0.05:  # clipping
            return sound.clip(-3, 3) * 0.3
        if fault < 0.12:  # a noise gate
            blocks = sound.reshape(-1, 64)
            gate_open = uniform_filter1d(blocks.var(axis=1), 25) > 10 ** self._rng.uniform(-3, -1)
            sound = (blocks * gate_open[:, None]).ravel()
        elif fault < 0.2:  # lost blocks, or a muted microphone
            sound[self._rng.integers(len(sound)) :][: int(RATE * self._rng.exponential(0.7))] = 0
        return sound * 10 ** self._rng.uniform(-2.5, -1)

    def _dry_throw(self) -> Samples:
        kind = self._rng.random()
        if kind < 0.3 and self._throws:
            throws = self._pick(self._throws)
            sound = self._at_another_speed(self._pick(throws), 0.3)
            if self._rng.random() < 0.3:
                second = np.pad(self._pick(throws), (self._rng.integers(RATE // 6), len(sound)))
                sound = sound + second[: len(sound)] * self._rng.uniform(0.3, 1)
            return sound
        if kind < 0.65 and self._hits:
            return self._at_another_speed(dice.throw(self._rng, self._pick(self._hits)), 0.2)
        return dice.throw(self._rng)

    def _dry_other(self) -> Samples:
        if self._rng.random() < 0.55:
            return self._at_another_speed(self._pick(self._others), 0.3)
        return dice.other_sound(self._rng)

    def _dry_speech(self) -> Samples:
        clips = self._speech[self._rng.choice(len(SPEECH_SETS), p=list(SPEECH_SETS.values()))]
        return self._at_another_speed(self._pick(clips), 0.15)

    def _make_noise(self) -> Samples:
        """Babble, chords and hum, perhaps with drums, hiss or a distant kitchen."""
        rng, length = self._rng, NOISE_SECONDS * RATE
        party = party_noise([self._talk.draw() for _ in range(8)], rng, NOISE_SECONDS)
        kitchen = np.concatenate([self._other.draw() * rng.lognormal(0, 0.7) for _ in range(12)])
        drums = self._in_a_room(dice.drums(rng, NOISE_SECONDS))
        parts = party, np.resize(kitchen, length), np.resize(drums, length), rng.standard_normal(length)
        gains = 10 ** rng.uniform([-0.5, -1.5, -2, -2.5], [0, -0.2, 0, -0.5])
        if rng.random() < 0.2:  # a quiet room, where the microphone's own hiss is all there is
            gains[-1] = 30
        noise = sum(gain * part / part.std() for gain, part in zip(gains, parts, strict=True))
        noise = dice.coloured(noise.astype(np.float32), rng)
        return noise / noise.std()

    def _in_a_room(self, sound: Samples) -> Samples:
        """At a level of 1. One sound in ten has no room, as through a headset."""
        sound = dice.coloured(sound.astype(np.float32), self._rng)
        sound /= sound.std()
        return fftconvolve(sound, self._rooms.draw()) if self._rng.random() < 0.9 else sound

    def _at_another_speed(self, sound: Samples, spread: float) -> Samples:
        speed = np.exp(self._rng.uniform(-spread, spread))
        return np.interp(np.arange(0, len(sound) - 1, speed), np.arange(len(sound)), sound)

    def _pick(self, choices: list):
        return choices[self._rng.integers(len(choices))]
