"""Synthetic evenings for measuring the listener: what is said, by whom, in what room, and what goes wrong."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engine.game import Seat
from grammar.parsing.parser import Moment, Parser
from grammar.parsing.phrases import PHRASES, Topic
from grammar.words import number, plural
from simulation.rooms import clatter, in_a_room, party_noise
from simulation.voices import say, silence
from threeman.sound.calls import CallFinder
from threeman.views.intents import Intent, intent
from voice.audio import BLOCK, RATE, Samples

SNR_DB = {"quiet": 40, "party": 15, "loud": 8}
EVERY_TOPIC = Moment(frozenset(Topic))
FITTING_CHATTER, FRESH_CHATTER = (
    Path(__file__).with_name(f"{use}_chatter.txt").read_text().splitlines() for use in ("fitting", "fresh")
)

_ROLLS = [
    "Rolled {} and {}.",
    "I got a {} and a {}.",
    "{} and {}.",
    "{} {}.",
    "I rolled {} {}.",
    "Double {2}!",
]
_ANSWERS = [
    "Yes.",
    "No.",
    "Yeah.",
    "Nope.",
    "Sam.",
    "Tom.",
    "Maria.",
    "Alex and Tom.",
    "Four.",
    "Six.",
    "Two.",
]


class Clip(NamedTuple):
    text: str
    speaker: str
    samples: Samples
    expect: Intent | None


class Scene(NamedTuple):
    name: str
    players: list[str]
    moment: Moment
    sound: Samples
    clips: list[Clip]
    spans: list[tuple[float, float]]

    def clip_at(self, time: float) -> int:
        return max(0, sum(start <= time for start, _ in self.spans) - 1)

    def is_right(self, heard: Intent, time: float) -> bool:
        expect = self.clips[self.clip_at(time)].expect
        return bool(expect) and all(
            sorted(heard.get(key, []), key=str) == sorted(value, key=str)
            if isinstance(value, list)
            else heard.get(key) == value
            for key, value in expect.items()
        )

    def played_to(self, finder: CallFinder) -> Iterator[Samples]:
        finder.attend(Parser([Seat(player) for player in self.players]), self.moment)
        return iter(self.sound[: len(self.sound) // BLOCK * BLOCK].astype(np.float32).reshape(-1, BLOCK))

    def tally(self, heard: list[tuple[float, Intent, bool]]) -> dict[str, int]:
        """The party benchmark's scores, from when each intent was heard and whether surely."""
        acted = [(at, what) for at, what, sure in heard if sure]
        acts = Counter(self.clip_at(at) for at, _ in acted)
        right = {self.clip_at(at): at for at, what in acted if self.is_right(what, at)}
        delays = [1000 * (at - self.spans[clip][1]) for clip, at in right.items()]
        return {
            "clips": len(self.clips),
            "right": sum(acts[clip] == 1 for clip in right),
            "wrong": acts.total() - len(right),
            "asked": len(heard) - acts.total(),
        } | {f"p{p}_ms": round(np.percentile(delays, p)) for p in (50, 95) if delays}


class Cast:
    """Some voices, speaking in turn at one table."""

    def __init__(self, voices: list[str], players: list[str], seed: int) -> None:
        self.players, self._voices, self._chance = players, cycle(voices), Random(seed)
        self._parser = Parser([Seat(player) for player in players])

    def clips(self, lines: Iterable[str], moment: Moment | None) -> list[Clip]:
        """With no moment the lines are chatter. A line breaks off for a while at "..."."""
        return [self._clip(line, moment) for line in lines]

    def rolls(self, count: int, forms: list[str] = _ROLLS) -> Iterator[str]:
        for _ in range(count):
            a, b = self._chance.choices(range(1, 7), k=2)
            yield self._chance.choice(forms).format(number(a), number(b), plural(a))

    def _clip(self, line: str, moment: Moment | None) -> Clip:
        names = dict(zip(["Sam", "Tom", "Alex", "Maria"], self._chance.sample(self.players, 4), strict=True))
        text, voice = (
            re.sub(rf"\b({'|'.join(names)})\b", lambda name: names[name[0]], line),
            next(self._voices),
        )
        first, *rest = (say(part, voice) for part in text.split("..."))
        samples = np.concatenate([first, *(np.r_[silence(self._chance.uniform(0.3, 0.8)), r] for r in rest)])
        return Clip(text, voice, samples, moment and intent(self._parser.parse(text, moment)))


def examples(answers: bool) -> list[str]:
    """Each phrase's example: those that always count, or the answers. Free speech is left out."""
    lines = [
        p.example for p in PHRASES if bool(p.topics) == answers and not re.search("<text|<new", p.template)
    ]
    return lines + _ANSWERS * answers


def preceded(clips: list[Clip], sounds: Iterable[Samples], gap: float, gain_db: float = 0) -> list[Clip]:
    return [
        clip._replace(samples=np.r_[sound * 10 ** (gain_db / 20), silence(gap), clip.samples])
        for clip, sound in zip(clips, cycle(sounds))
    ]


def stage(
    name: str,
    cast: Cast,
    clips: list[Clip],
    noise: Samples,
    condition: str,
    moment: Moment = Moment(),  # noqa: B008
    swell: Callable[[np.ndarray], np.ndarray | float] = lambda seconds: 1,
) -> Scene:
    """The clips two seconds apart, in a room. `swell` scales the noise over time."""
    chance, gap = np.random.default_rng(0), 2 * RATE
    sound, spans, at = np.zeros(sum(len(c.samples) + gap for c in clips) + gap, np.float32), [], gap
    for clip in clips:
        wet = clip.samples if condition == "quiet" else in_a_room(clip.samples, chance)
        sound[at : at + len(wet)] += wet
        spans.append((at / RATE, (at + len(clip.samples)) / RATE))
        at += len(clip.samples) + gap
    gain = 10 ** (-SNR_DB[condition] / 20) * swell(np.arange(len(sound)) / RATE)
    sound += np.resize(noise, len(sound)) * gain
    return Scene(f"{name}, {condition}", cast.players, moment, sound.clip(-1, 1), clips, spans)


def evening(cast: Cast, chatter: list[str], rolls: int, hard: int) -> Iterator[Scene]:
    """Calls, answers and chatter in each condition, then `hard` calls of each hard case at a party."""
    chance = np.random.default_rng(len(chatter) + rolls)
    talk = cast.clips(chatter, None)
    noise = party_noise([clip.samples for clip in talk], chance)
    calls = cast.clips([*cast.rolls(rolls), *examples(answers=False)], Moment())
    answers = cast.clips(examples(answers=True), EVERY_TOPIC)
    for condition in SNR_DB:
        yield stage("calls", cast, calls, noise, condition)
        yield stage("answers", cast, answers, noise, condition, EVERY_TOPIC)
        yield stage("chatter", cast, talk, noise, condition)
    calls, sentences = calls[:hard], [clip.samples for clip in talk[-hard:]]
    halting = cast.rolls(hard, ["Rolled {} and... {}.", "I got a {}... and a {}.", "Rolled... {} and {}."])
    cases = {
        "dice clatter 0.1 s before": preceded(calls, [clatter(chance) for _ in calls], 0.1),
        "a hesitation": cast.clips(halting, Moment()),
        "0.3 s after a sentence": preceded(calls, sentences, 0.3),
        "0.6 s after a voice 15 dB louder": preceded(calls, sentences, 0.6, 15),
    }
    for name, clips in cases.items():
        yield stage(name, cast, clips, noise, "party")
    yield stage(
        "a room that jumps by 20 dB", cast, calls, noise, "party", swell=lambda s: 0.1 ** (s // 7 % 2)
    )
    plain = stage("", cast, calls, noise, "party")
    yield plain._replace(name="20 dB quieter, party", sound=plain.sound / 10)
    yield plain._replace(name="clipped, party", sound=(plain.sound * 20).clip(-1, 1))
