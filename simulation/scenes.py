"""Synthetic evenings for measuring the listener: what is said, by whom, in what room, and over what."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from grammar.words import number, plural
from simulation.rooms import in_a_room
from simulation.voices import LEVEL, PITCHES, say, silence
from threeman.sound.calls import CallFinder
from threeman.views.intents import Intent, intent
from voice.audio import BLOCK, RATE, Samples

SNR_DB = {"quiet": 40, "party": 15, "loud": 8}
CHATTER = Path(__file__).with_name("chatter.txt").read_text().splitlines()
FLITE = [f"flite:{name} {pitch}".strip() for pitch in PITCHES for name in ("slt", "rms", "awb", "kal16")]
PLAYERS = ["Sam", "Alex", "Priya", "Jordan", "Maria", "Tom"]
ROLLS = ["Rolled {} and {}.", "I got a {} and a {}.", "{} and {}.", "{} {}.", "Double {2}!"]
LATEST = 2.0  # seconds after a call, by which it has to be heard


class Clip(NamedTuple):
    text: str
    speaker: str
    samples: Samples
    expect: Intent | None  # nothing, for chatter

    def is_heard_as(self, heard: Intent) -> bool:
        def plain(value: object) -> object:
            return sorted(value, key=str) if isinstance(value, list) else value

        return bool(self.expect) and all(plain(heard.get(key)) == plain(v) for key, v in self.expect.items())


class Said(NamedTuple):
    clip: Clip
    start: float
    end: float


class Scene(NamedTuple):
    name: str
    sound: Samples
    calls: list[Said]
    moment: Moment = Moment()

    def played_to(self, finder: CallFinder) -> Iterator[Samples]:
        finder.follow(Parser([Seat(player) for player in PLAYERS]), self.moment)
        return iter(self.sound[: len(self.sound) // BLOCK * BLOCK].astype(np.float32).reshape(-1, BLOCK))

    def call_heard(self, what: Intent, at: float) -> Said | None:
        return next(
            (c for c in self.calls if c.start < at < c.end + LATEST and c.clip.is_heard_as(what)), None
        )


class Cast:
    """Some voices, speaking in turn at one table."""

    def __init__(self, voices: list[str], seed: int) -> None:
        self._voices, self._chance = cycle(voices), Random(seed)
        self._parser = Parser([Seat(player) for player in PLAYERS])

    def clips(self, lines: Iterable[str], moment: Moment | None) -> list[Clip]:
        """With no moment the lines are chatter. A line breaks off for a while at "..."."""
        return [self._clip(line, moment) for line in lines]

    def rolls(self, count: int, forms: list[str] = ROLLS) -> Iterator[str]:
        for _ in range(count):
            a, b = self._chance.choices(range(1, 7), k=2)
            yield self._chance.choice(forms).format(number(a), number(b), plural(a))

    def _clip(self, line: str, moment: Moment | None) -> Clip:
        names = dict(zip(["Sam", "Tom", "Alex", "Maria"], self._chance.sample(PLAYERS, 4), strict=True))
        text, voice = (
            re.sub(rf"\b({'|'.join(names)})\b", lambda name: names[name[0]], line),
            next(self._voices),
        )
        first, *rest = (say(part, voice) for part in text.split("..."))
        samples = np.concatenate([first, *(np.r_[silence(self._chance.uniform(0.3, 0.8)), r] for r in rest)])
        command = moment and self._parser.parse(text.replace("...", ""), moment)
        return Clip(text, voice, samples, intent(command) if command else None)


def amid(calls: Sequence[Clip], talk: Sequence[Clip], seed: int = 0, remarks: int = 1) -> list[Clip]:
    """The calls, with that many remarks by other people before each, and one after the last."""
    chance, said = Random(seed), []

    def remark(*not_by: Clip) -> Clip:
        return chance.choice(
            [clip for clip in talk if all(clip.speaker != other.speaker for other in not_by)]
        )

    for call in calls:
        said += [*(remark(call, *said[-1:]) for _ in range(remarks)), call]
    return [*said, remark(said[-1])]


def stage(
    name: str,
    spells: Sequence[Sequence[Clip]],
    noise: Samples,
    snr_db: float,
    aside: Sequence[Clip] = (),
    seed: int = 0,
    calls_db: float = 0,
) -> Scene:
    """Spells of talk in a room, two seconds apart, over an `aside` 12 dB softer.

    Within a spell each speaks straight after the last, and chatter is up to 6 dB softer than the usual level.
    """
    chance, places, laid, at = np.random.default_rng(seed), {}, [], 0
    sound = np.zeros(sum(len(clip.samples) + 3 * RATE for spell in spells for clip in spell) + 20 * RATE)

    def lay(clip: Clip, at: int, decibels: float) -> int:
        place = places.setdefault(clip.speaker, seed + len(places))
        wet = in_a_room(clip.samples, np.random.default_rng(place)) * LEVEL / clip.samples.std()
        sound[at : at + len(wet)] += wet * 10 ** (decibels / 20)
        return at + len(clip.samples)

    def pause(shortest: float, longest: float) -> int:
        return int(RATE * chance.uniform(shortest, longest))

    for spell in spells:
        at += pause(1.7, 2)
        for clip in spell:
            end = lay(clip, at, calls_db if clip.expect else chance.uniform(-6, 0) * (len(spell) > 1))
            laid.append(Said(clip, at / RATE, end / RATE))
            at = end + pause(-0.1, 0.5)
    length, at = at + RATE, 0
    while aside and at < length - RATE:
        at = lay(aside[chance.integers(len(aside))], at, -12) + pause(0.1, 0.5)
    sound = sound[:length] + np.resize(noise, length) * LEVEL / noise.std() * 10 ** (-snr_db / 20)
    return Scene(name, sound.clip(-1, 1).astype(np.float32), [said for said in laid if said.clip.expect])
