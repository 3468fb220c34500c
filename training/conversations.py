"""Random conversations in random rooms, with the true edges and words of each utterance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from simulation import mixes
from simulation.corpus import Corpus, Line
from simulation.mixes import Mix, Said, Surroundings, pick
from voice.audio import RATE, Samples

SECONDS = 36
PITCH_RANGE = 0.24  # as a natural logarithm, upwards
# How often a line is broken by a pause, or joined to another in the same voice.
PAUSED, JOINED = 0.1, 0.07
LONG_S = 2.6  # a line that is longer is most often cut short

# The share of the lines from each source, in the first round of training and in the second
ANY_TALK = {
    "lines": 0.175,
    "more-lines": 0.225,
    "quick-lines": 0.25,
    "human-pairs": 0.075,
    "human-talk": 0.035,
    "unwritten-talk": 0.03,
    "adults": 0.21,
}
TABLE_TALK = {
    "table-lines": 0.2,
    "more-table-lines": 0.2,
    "lines": 0.07,
    "more-lines": 0.09,
    "rare-lines": 0.16,
    "human-pairs": 0.055,
    "human-talk": 0.025,
    "unwritten-talk": 0.02,
    "adults": 0.18,
}


class Conversation(NamedTuple):
    sound: Samples
    said: list[Said]  # in the order that they end. A line has no text if its words are not known.


class Conversations:
    """No source is under a licence that would pass to a network: narrowband sound is made by a filter."""

    def __init__(self, corpus: Corpus, shares: Mapping[str, float], chance: Generator, noises: int) -> None:
        """`shares` has the share of the lines from each source: real people, or a set of our own."""
        adults = corpus.borrowed("training-speech", whole=True) + corpus.borrowed("remarks")
        human_talk = corpus.borrowed("human-talk")
        real = {
            "adults": adults,
            "human-pairs": corpus.borrowed("human-pairs"),
            "human-talk": [line for line in human_talk if line.text],
            "unwritten-talk": [line for line in human_talk if not line.text],
        }
        self._sources = [
            (share, real[name] if name in real else corpus.own(name)) for name, share in shares.items()
        ]
        self._lines = [line for _, lines in self._sources for line in lines]
        self._by_voice = defaultdict(list)
        for line in self._lines:
            self._by_voice[line.voice].append(line)
        clinks = corpus.table_sounds("other") + 4 * corpus.table_sounds("throw")
        talk = self._lines + 3 * adults
        self._around = Surroundings(mixes.noises(corpus.noise, talk, chance, noises), talk, clinks)
        self._chance = chance

    def __iter__(self) -> Iterator[Conversation]:
        chance = self._chance
        while True:
            mix = Mix(mixes.random_acoustics(chance), chance, PITCH_RANGE)
            pace = chance.choice(["banter", "game", "apart"], p=[0.42, 0.4, 0.18])
            lines, at = self._talk(), chance.uniform(-2, 1)
            while at < SECONDS:
                at = mixes.converse(mix, islice(lines, 3), pace, chance, at)
            sound = mix.sound(SECONDS, self._around)
            if chance.random() < 0.05:
                sound = (sound * chance.uniform(3, 15)).clip(-1, 1)
            yield Conversation(sound, sorted(mix.said, key=lambda it: it.end))

    def _talk(self) -> Iterator[Line]:
        chance, (shares, sources) = self._chance, zip(*self._sources, strict=True)
        line = pick(self._lines, chance)
        while True:
            speaks_again = chance.random() < 0.1
            among = (
                self._by_voice[line.voice] if speaks_again else sources[chance.choice(len(shares), p=shares)]
            )
            yield self._varied(line := pick(among, chance))

    def _varied(self, line: Line) -> Line:
        """So that neither length nor pauses tell one speaker from two."""
        chance, samples = self._chance, line.samples
        if len(samples) > LONG_S * RATE and chance.random() < 0.5:
            at = mixes.dip(samples, chance)
            return line._replace(samples=pick([samples[:at], samples[at:]], chance), text="")
        if len(samples) > 0.6 * RATE and chance.random() < PAUSED:
            return mixes.with_a_pause(line, chance.triangular(0.05, 0.15, 0.8), chance)
        if chance.random() < JOINED:
            more = pick(self._by_voice[line.voice], chance)
            if len(samples) + len(more.samples) < LONG_S * RATE:
                gap = np.zeros(int(RATE * chance.uniform(0, 0.3)))
                parts = [samples / samples.std(), gap, more.samples / more.samples.std()]
                return line._replace(
                    samples=np.concatenate(parts, dtype=np.float32),
                    text=line.text and more.text and f"{line.text} {more.text}",
                    names=[*line.names, *more.names],
                )
        return line
