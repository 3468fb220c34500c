"""Pairs of the same speech: once as it was recorded, and once as a laptop hears it at a party."""

import json
from pathlib import Path

import soundfile
import torch
from torch import Tensor
from torch.fft import irfft, rfft
from torch.nn.functional import avg_pool1d, interpolate

from voice.audio import BLOCK, RATE
from voice.recognition.decoding import VOWEL_LEVEL

LENGTH = 36_000  # samples
SPEEDS = [length / LENGTH for length in range(30_000, 44_001, 2000)]
RIVAL_DB = 4, 16  # below the speaker
PEAK_FRAMES = 8  # a voice keeps its peak this long, and a click does not
SHARES = {"adults": 0.3, "english": 0.15, "foreign": 0.22, "synthetic": 0.33}


class Reels:
    """Clips to draw from, with each kind's share of the draws."""

    def __init__(self, corpus: Path, shares: dict[str, float]) -> None:
        sounds, spans, odds, at = [], [], [], 0
        for kind, share in shares.items():
            lengths = []
            for path in sorted(corpus.glob(f"{kind}/*.opus")):
                edges = torch.tensor(json.loads(path.with_suffix(".json").read_text()))
                sounds.append(torch.tensor(soundfile.read(path, dtype="float32")[0]))
                spans.append(at + edges.unfold(0, 2, 1))
                lengths.append(edges.diff().sqrt())
                at += len(sounds[-1])
            odds.append(share * torch.cat(lengths) / torch.cat(lengths).sum())
        self._sound, self._spans, self._odds = map(torch.cat, (sounds, spans, odds))

    def draw(self, starts: Tensor, length: int = LENGTH) -> tuple[Tensor, Tensor]:
        """A clip from each of those samples on, and where it ends. Of a long clip, any part."""
        first, last = self._spans[self._odds.multinomial(len(starts), True)].T[..., None]
        first = first + ((last - first - length // 2).clamp(min=0) * between(-1, 1, starts).relu()).long()
        places = first + torch.arange(length) - starts.long()
        sound = self._sound[places.clamp(0, len(self._sound) - 1)] * (first <= places) * (places < last)
        return sound, starts + last - first


def between(low: float, high: float, like: Tensor) -> Tensor:
    """One number for each row."""
    return low + (high - low) * torch.rand(len(like), 1)


def choice(options: list[float]) -> float:
    return options[int(torch.randint(len(options), ()))]


def sometimes(chance: float, changed: Tensor, unchanged: Tensor | float) -> Tensor:
    return torch.where(between(0, 1, changed) < chance, changed, unchanged)


def gain(decibels: Tensor) -> Tensor:
    return 10 ** (decibels / 20)


def wander(decibels: float, turns: int, like: Tensor) -> Tensor:
    """A gain that drifts along each row."""
    return gain(interpolate(decibels * torch.randn(len(like), 1, turns), like.shape[1], mode="linear")[:, 0])


def levelled(sound: Tensor) -> Tensor:
    power = avg_pool1d(sound[:, None] ** 2, 3 * BLOCK, BLOCK)[:, 0]
    return sound * VOWEL_LEVEL / (power.topk(PEAK_FRAMES).values[:, -1:].sqrt() + 1e-6)


def unit(sound: Tensor) -> Tensor:
    return sound / (sound.std(1, keepdim=True) + 1e-6)


def coloured(sound: Tensor, decibels: float) -> Tensor:
    spectrum = rfft(sound)
    bass = 1 / (1 + (between(20, 250, sound) / torch.linspace(1, RATE / 2, spectrum.shape[1])) ** 4)
    return irfft(spectrum * bass * wander(decibels, 8, spectrum))


def headset(sound: Tensor) -> Tensor:
    hertz = torch.linspace(0, RATE / 2, LENGTH // 2 + 1)
    return irfft(rfft(sound) * torch.sigmoid((between(3300, 4000, sound) - hertz) / 30))


def in_a_room(sound: Tensor, least_db: float, most_db: float) -> Tensor:
    """The direct sound is that far above its echoes, which begin as a few and become many."""
    time = torch.arange(RATE * 3 // 4) / RATE
    echoes = torch.randn(len(sound), len(time))
    density = (0.02 + (time / between(0.01, 0.12, sound)) ** 2).clamp(max=1)
    echoes *= (torch.rand_like(echoes) < density) / density.sqrt() * (time > 0.002)
    echoes = coloured(echoes, 2) * 10 ** (-3 * time / between(0.15, 0.8, sound))
    echoes *= gain(-between(least_db, most_db, sound)) / echoes.norm(dim=1, keepdim=True)
    echoes[:, 0] = 1
    room = rfft(echoes, 2**16).view(len(sound), *[1] * (sound.dim() - 2), -1)  # for all the parts of a row
    return irfft(rfft(sound, 2**16) * room)[..., : sound.shape[-1]]


class Party:
    def __init__(self, corpus: Path, rivalry: float, shares: dict[str, float], dins: int) -> None:
        """`rivalry` is the chance that one other person talks all through a clip. Dins are mixed in twos."""
        self._speech, self._rivalry = Reels(corpus, shares), rivalry
        self._music, self._noises = Reels(corpus, {"music": 1}), Reels(corpus, {"noise": 1})
        self.dins = torch.cat([self._din(torch.empty(32)) for _ in range(dins // 32 + 1)])

    def pairs(self, count: int) -> tuple[Tensor, Tensor, Tensor]:
        """The clean speech, the same at the party, and the sample at which the speaker stops."""
        rows, speed = torch.empty(count), choice(SPEEDS)
        length = round(LENGTH * speed)
        speech, end = self._speech.draw(between(0.1, 0.5, rows) * RATE, length)
        more, later = self._speech.draw(sometimes(0.25, end + between(0, 0.6, rows) * RATE, length), length)
        speech = levelled(irfft(rfft(speech + more * gain(between(-6, 3, rows))), LENGTH))
        end = torch.where(more.any(1, keepdim=True), later, end) / speed

        fading = gain(
            between(-16, 4, rows) * (torch.arange(LENGTH) / end.clamp(max=LENGTH)).clamp(max=1) ** 2
        )
        heard = speech * wander(2.5, 8, speech) * sometimes(0.5, fading, 1)
        heard = sometimes(0.2, headset(heard), heard)
        heard = levelled(sometimes(0.75, in_a_room(heard, -4, 12), heard))
        rivalled = between(0, 1, rows) < self._rivalry
        heard = heard + rivalled * self._rival(rows) * gain(-between(*RIVAL_DB, rows))
        below_peak = sometimes(0.8, between(9, 26, rows), between(25, 55, rows)) + 9 * rivalled
        din, another = self.dins[torch.randint(len(self.dins), (2, count))].roll(
            int(torch.randint(LENGTH, ())), -1
        )
        din = unit(din + another * gain(between(-20, 0, rows)))
        heard = coloured(heard + VOWEL_LEVEL * gain(-below_peak) * din, 2.5)
        heard = levelled(sometimes(0.07, headset(heard), heard))
        ceiling = sometimes(0.05, VOWEL_LEVEL * between(0.3, 2, rows), 1)
        heard = levelled(heard.clamp(-ceiling, ceiling)) * gain(between(-4, 4, rows))
        return speech + VOWEL_LEVEL * gain(-between(42, 52, rows)) * torch.randn_like(speech), heard, end

    def spoken(self, count: int, length: int) -> Tensor:
        """Clean speech, from the first sample on."""
        speech, _ = self._speech.draw(torch.zeros(count, 1), round(length * choice(SPEEDS)))
        return irfft(rfft(speech), length)

    def _rival(self, rows: Tensor) -> Tensor:
        """Somebody else, who hardly stops."""
        first, end = self._speech.draw(between(-0.6, 0.2, rows) * RATE)
        second, _ = self._speech.draw(end + between(0, 0.3, rows) * RATE)
        return levelled(in_a_room(first + second, -6, 10))

    def _din(self, rows: Tensor) -> Tensor:
        def some(reels: Reels, earliest: float, latest: float) -> Tensor:
            return reels.draw(between(earliest, latest, rows) * RATE)[0]

        crowd = between(3, 24, rows)
        babble = sum(some(self._speech, -1.5, 2.2) * (crowd > talker) for talker in range(24))
        parts = [
            (0.85, 0, in_a_room(babble, -15, 5)),
            (0.6, -2, in_a_room(some(self._music, 0, 0), -10, 10)),
            (0.3, -8, in_a_room(some(self._noises, -1, 2), -5, 10)),
            (0.3, -8, in_a_room(self._clatter(rows), -3, 12)),
            (1, -12, coloured(torch.randn(len(rows), LENGTH).cumsum(1) * 0.1 + torch.randn(LENGTH), 6)),
        ]
        return unit(
            sum(sometimes(p, unit(part) * gain(db + between(-8, 4, rows)), 0) for p, db, part in parts)
            + 1e-3 * torch.randn(LENGTH)
        )

    def _clatter(self, rows: Tensor) -> Tensor:
        """Dice, glasses and cutlery: strikes on something that rings."""
        time = torch.arange(RATE // 4) / RATE
        ring = sum(torch.sin(2 * torch.pi * between(400, 7000, rows) * time) for _ in range(4))
        ring = ring + between(0, 4, rows) * torch.randn(len(time))
        ring = ring * torch.exp(-between(20, 250, rows) * time)
        strikes = (torch.rand(len(rows), LENGTH) < between(1, 6, rows) / RATE) * torch.randn(LENGTH)
        return irfft(rfft(strikes) * rfft(ring, LENGTH))
