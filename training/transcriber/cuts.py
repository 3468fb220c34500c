"""Cuts of conversations as the listener would make them, each with what the transcriber should write."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from simulation.mixes import Said
from training.conversations import SECONDS, Conversation
from training.names import random_name, respelt
from voice.audio import RATE, Samples

SHORT_S, LONGEST_S = 1.7, 4.5
BADLY_CUT, WITH_THE_ONE_BEFORE = 0.3, 0.08  # cuts for each utterance, and the share of good ones
ENDED_WITHIN_S = 0.7  # of a cut's end
UNPROMPTED, RESPELT = 0.1, 0.5  # shares of names. A newcomer's is not in the prompt.


class Cut(NamedTuple):
    sound: Samples
    names: list[str]
    text: str | None  # none, unless it ends with a whole utterance


def cuts(conversations: Iterable[Conversation], chance: Random, short_s: float) -> Iterator[Cut]:
    """A cut that is longer than `short_s` is often passed over: it costs more, and is seldom a call."""
    for sound, said in conversations:
        for start, end in (span for it in said for span in _spans(it, chance)):
            start = max(start, 0)
            ended = [it for it in said if end - ENDED_WITHIN_S < it.end < end + 0.05]
            last = ended[-1].line if ended and ended[-1].start > start - 0.08 else None
            fits = start + 0.4 < end < min(start + LONGEST_S, SECONDS)
            if fits and (not last or last.text) and chance.random() < (short_s / (end - start)) ** 2:
                names, text = _spelt(last.names if last else (), last.text if last else "", chance)
                yield Cut(sound[int(start * RATE) : int(end * RATE)], names, text or None)


def _spans(said: Said, chance: Random) -> Iterator[tuple[float, float]]:
    before = chance.uniform(0.6, 1.3) if chance.random() < WITH_THE_ONE_BEFORE else chance.uniform(0.1, 0.6)
    start, end = said.start - before, said.end + chance.triangular(0.06, 0.55, 0.2)
    yield start, end
    if chance.random() < BADLY_CUT and said.end - said.start > 0.5:
        within, length = chance.uniform(said.start + 0.15, said.end - 0.15), chance.uniform(1, 1.8)
        yield chance.choices(
            [
                (max(within - 0.3, said.start + 0.12, end - length), end),  # its start is lost
                (max(start, within - length), within),  # it goes on
                (end + 0.4, end + 0.4 + length),  # whatever came next, which is often far away
            ],
            [5, 2, 3],
        )[0]


def _spelt(named: Iterable[str], text: str, chance: Random) -> tuple[list[str], str]:
    """The names for the prompt, and the text in one style, with no mark that the parser has no use for."""
    text = re.sub(r"\bi\b", "I", text.replace("!", ".").rstrip("."))
    names = []
    for name in dict.fromkeys(named):
        if chance.random() > UNPROMPTED:
            names.append(respelt(name, chance) if chance.random() < RESPELT else name)
            text = re.sub(rf"\b{name}\b", names[-1], text)
    seats = chance.choices([3, 4, 5, 6, 8, 14], [5, 6, 6, 3, 1.5, 0.5])[0]
    names += [random_name(chance) for _ in range(seats - len(names))]
    return chance.sample(names, len(names)), text[:1].upper() + text[1:]
