"""Random conversations for the speech network, as its features with the true edges of each utterance."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grammar.words import number, plural
from simulation import mixes
from simulation.corpus import SYNTHETIC_SETS, Corpus, Line
from simulation.mixes import Mix, Surroundings, pick
from voice.audio import RATE
from voice.recognition.features import STEP, STEP_S, Features
from voice.recognition.speech import KINDS, NUMBERS

STEPS = 1200  # in a conversation
PITCH_RANGE = 0.3  # as a natural logarithm, upwards
UNKNOWN = -100  # a class that PyTorch's losses pass over
# How often a line is cut short, broken by a pause, or joined to another in the same voice.
CUT, PAUSED, JOINED = 0.12, 0.1, 0.1


class Conversation(NamedTuple):
    features: NDArray[np.float16]
    utterances: NDArray[
        np.int64
    ]  # the first step, last step and `classes` of each, in the order that they end


class Conversations:
    """No source is under a licence that would pass to the network: narrowband sound is made by a filter."""

    def __init__(self, corpus: Corpus, chance: Generator, noises: int) -> None:
        scripted = [said["line"] for game in corpus.games() for said in game["lines"] if "line" in said]
        adults = corpus.borrowed("training-speech", whole=True) + corpus.borrowed("remarks")
        strings = [line for line in corpus.borrowed("human-talk") if line.text]
        self._sources = [
            (0.24, scripted),
            (0.24, corpus.own("lines")),
            (0.14, corpus.own("fast-lines")),
            (0.1, [line for name in SYNTHETIC_SETS for line in corpus.borrowed(name)]),
            (0.07, corpus.borrowed("human-pairs")),
            (0.05, strings),
            (0.03, [line for line in corpus.borrowed("human-talk") if not line.text]),
            (0.13, adults),
        ]
        self.lines = [line for _, lines in self._sources for line in lines]
        self._by_voice = defaultdict(list)
        for line in self.lines:
            self._by_voice[line.voice].append(line)
        talk = [line for line in self.lines if line.kind == "talk"]
        clinks = corpus.table_sounds("other") + 4 * corpus.table_sounds("throw")
        self._around = Surroundings(mixes.noises(corpus.noise, talk, chance, noises), talk, clinks)
        self._chance = chance

    def __iter__(self) -> Iterator[Conversation]:
        chance = self._chance
        while True:
            mix = Mix(mixes.random_acoustics(chance), chance, PITCH_RANGE)
            pace = chance.choice(["banter", "game", "apart"], p=[0.45, 0.37, 0.18])
            lines, at = self._talk(), chance.uniform(-2, 1)
            while at < STEPS * STEP_S:
                at = mixes.converse(mix, islice(lines, 3), pace, chance, at)
            sound = mix.sound(STEPS * STEP_S + 1, self._around)[: STEPS * STEP]
            if chance.random() < 0.05:
                sound = (sound * chance.uniform(3, 15)).clip(-1, 1)
            said = sorted(mix.said, key=lambda it: it.end)
            spans = [
                (it.start // STEP_S, it.end // STEP_S, *classes(it.line.text, it.line.kind)) for it in said
            ]
            yield Conversation(Features().add(sound).astype(np.float16), np.array(spans, np.int64))

    def _talk(self) -> Iterator[Line]:
        chance, (shares, sources) = self._chance, zip(*self._sources, strict=True)
        line = pick(self.lines, chance)
        while True:
            speaks_again = chance.random() < 0.1
            among = (
                self._by_voice[line.voice] if speaks_again else sources[chance.choice(len(shares), p=shares)]
            )
            yield self._varied(line := pick(among, chance))

    def _varied(self, line: Line) -> Line:
        """So that neither length nor pauses tell a call from talk, or one speaker from two."""
        chance, samples = self._chance, line.samples
        is_long_talk = line.kind == "talk" and len(samples) > 1.5 * RATE
        if is_long_talk and chance.random() < CUT + (len(samples) > 3 * RATE) / 2:
            at = mixes.dip(samples, chance)
            return line._replace(samples=pick([samples[:at], samples[at:]], chance))
        if len(samples) > 0.6 * RATE and chance.random() < PAUSED:
            return mixes.with_a_pause(line, chance.triangular(0.05, 0.15, 0.9), chance)
        if chance.random() < JOINED:
            more = pick(self._by_voice[line.voice], chance).samples
            more = more[: mixes.dip(more, chance)] if len(more) > RATE else more
            parts = [
                samples / samples.std(),
                np.zeros(int(RATE * chance.uniform(0, 0.25))),
                more / more.std(),
            ]
            return line._replace(
                samples=np.concatenate(parts[:: pick([1, -1], chance)], dtype=np.float32), kind=""
            )
        return line


def classes(text: str, kind: str) -> tuple[int, int, int]:
    """The places of a line's kind in KINDS, and of a roll's two numbers in NUMBERS."""
    words = re.findall(r"\w+", text.lower().replace("snake eyes", "ones").replace("boxcars", "sixes"))
    singles = [place for word in words for place, n in enumerate(NUMBERS) if word == number(n)]
    plurals = [place for word in words for place, n in enumerate(NUMBERS) if word == plural(n)]
    said = 2 * plurals or singles * (2 if "double" in words else 1)
    first, second = said if kind == "roll" and len(said) == 2 else (UNKNOWN, UNKNOWN)
    return KINDS.index(kind) if kind else UNKNOWN, first, second
