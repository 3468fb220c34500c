"""A few words at a table, perhaps with more from their speaker, while others talk around and over them."""

from math import ceil
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import avg_pool1d, max_pool1d, pad

from training.acoustics.party import Party, between, gain, in_a_room, sometimes, wander
from voice.recognition.same_voice import FRAME, HOP, spectra

# Frames
LENGTH, START = 128, 42  # of a window, and where the words are in it
SHORTEST, LONGEST = 12, 68  # of the words
A_WORD, SYLLABLE = 5, 6
LOUD_DB = 22  # below the peak


class Windows(NamedTuple):
    """A row for each, and then a value for each frame."""

    power: Tensor
    within: Tensor  # the words, as well as a recogniser could place them
    heard: Tensor  # so far
    own: Tensor  # their speaker can be heard
    more: Tensor  # two values: their speaker says more before them, and after


class Conversation:
    """Each utterance is cut in three, and its parts are put in one room. So they can be mixed as spectra."""

    def __init__(self, party: Party, utterances: int) -> None:
        made = (_utterances(party, 32) for _ in range(ceil(utterances / 32)))
        self._parts, self._cuts, self._spoken = map(torch.cat, zip(*made, strict=True))
        self._dins = _spectra(torch.cat([party.dins, party.dins.flip(1)], 1))
        self._dins /= self._dins.mean((1, 2), keepdim=True)

    def draw(self, count: int) -> Windows:
        rows, frames = torch.randint(len(self._parts), (count,)), torch.arange(LENGTH)
        head, words, tail = self._parts[rows].float().unbind(1)
        first, _, end, last = self._cuts[rows].T[..., None]
        more = self._spoken[rows] & (torch.rand(count, 2) < 0.6)
        earlier, later = (sometimes(0.3, between(0, 5.5, rows) ** 2, 0) for _ in range(2))
        own = words + _moved(head, -earlier) * _power(more[:, :1], -6, 3)
        own = own + _moved(tail, later) * _power(more[:, 1:], -8, 3)
        first, last = first - earlier, last + later
        first, last = first.where(more[:, :1], START), last.where(more[:, 1:], end)

        def often(chance: float) -> Tensor:
            return between(0, 1, rows) < chance

        others = self._other(first - between(-6, 28, rows), ending=True) * _power(often(0.55), -9, 4)
        others += self._other(last + between(-6, 28, rows), ending=False) * _power(often(0.55), -9, 4)
        joint = between(0, LENGTH, rows)
        aside = self._other(joint, ending=True) + self._other(joint + between(0, 25, rows), ending=False)
        others += aside * (_power(often(0.45), -18, -4) + _power(often(0.05), -4, 8))
        others += self._dins[torch.randint(len(self._dins), (count,))] * _power(often(0.9), -32, -8)
        bands = own[:, 0]
        own = own * wander(1.5, 8, bands)[:, None] ** 2
        start, stop = (edge + 2.5 * torch.randn(count, 1) for edge in (START, end))
        level = own.mean(2)
        return Windows(
            (own + others + 1e-5) * wander(3, 6, bands)[:, None] ** 2,
            (frames >= start.clamp(max=START + 4)) & (frames < stop.clamp(min=START + 8)),
            (frames >= sometimes(0.1, between(0, START - 8, rows), 0))
            & (frames < end + between(9, 40, rows)),
            level > others.mean(2).clamp(min=0.02) / 2,
            more,
        )

    def _other(self, frame: Tensor, ending: bool) -> Tensor:
        """A whole utterance that ends at that frame, or starts there."""
        rows = torch.randint(len(self._parts), (len(frame),))
        sound = _moved(self._parts[rows].sum(1).float(), frame - self._cuts[rows, 3 if ending else 0, None])
        return sound * wander(1.5, 8, sound[:, 0])[:, None] ** 2


def _utterances(party: Party, count: int) -> tuple[Tensor, Tensor, Tensor]:
    """The spectra of some words and of each side of them, the cuts, and whether each side has speech."""
    speech, frames = party.spoken(count, 200 * HOP), torch.arange(200)
    level = 10 * (avg_pool1d(speech**2, HOP) + 1e-9).log10()
    level = (level - level.amax(1, keepdim=True)).clamp(min=-40)
    start = (_openings(level) * (frames < 140) + 1e-6).multinomial(1)
    fits = (frames - start >= SHORTEST) & (frames - start <= LONGEST)
    end = ((_openings(level.flip(1)).flip(1) + 1e-6) * fits * (frames - start)).multinomial(1) - start + START
    speech, loud = _moved(speech, (START - start) * HOP), _moved(level > -LOUD_DB, START - start)[:, :LENGTH]
    first, last = START - between(8, 80, start), end + between(8, 80, start)
    first = first.maximum(loud.float().argmax(1, keepdim=True)).clamp(max=START)
    last = last.minimum(LENGTH - loud.flip(1).float().argmax(1, keepdim=True)).maximum(end)
    cuts = torch.cat([first, torch.full_like(end, START), end, last], 1)
    past = (2 * (torch.arange(LENGTH * HOP + FRAME) / HOP - cuts[..., None])).clamp(0, 1)  # with short fades
    shares = past[:, :-1] - past[:, 1:]
    parts = speech[:, None, : shares.shape[2]] * shares
    parts = _spectra(torch.where(between(0, 1, cuts)[..., None] < 0.85, in_a_room(parts, -4, 12), parts))
    parts /= parts[:, 1].mean(2).topk(SYLLABLE * 2).values.mean(1)[:, None, None, None] + 1e-9
    spoken = (shares[..., ::HOP][..., :LENGTH] * loud[:, None]).sum(2) >= A_WORD
    return parts.bfloat16(), cuts, spoken[:, ::2]


def _openings(level: Tensor) -> Tensor:
    """The odds of a word starting at each frame: most do in a dip."""
    ahead = pad(level, (0, SYLLABLE), value=-40)
    rise = max_pool1d(ahead[:, 1:], SYLLABLE, 1) - pad(level, (1, -1), value=-40)
    return (rise.clamp(0, 25) + 3) ** 2 * (ahead[:, 1 : level.shape[1] + 1] > -LOUD_DB)


def _moved(rows: Tensor, by: Tensor) -> Tensor:
    """Each row so much later, with nothing where there was none of it."""
    places = torch.arange(rows.shape[1]) - by.long()
    moved = rows[torch.arange(len(rows))[:, None], places.clamp(0, rows.shape[1] - 1)]
    moved[(places < 0) | (places >= rows.shape[1])] = 0
    return moved


def _power(present: Tensor, least_db: float, most_db: float) -> Tensor:
    return (present * gain(between(least_db, most_db, present)) ** 2)[..., None]


def _spectra(sound: Tensor) -> Tensor:
    return torch.tensor(spectra(sound.numpy()))[..., :LENGTH, :]
