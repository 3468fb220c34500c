"""The phrases among the words of one transcript, which may run across several speakers."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from math import exp
from typing import Generic, NamedTuple, Protocol, TypeVar

from voice.recognition.activity import Activity
from voice.recognition.recogniser import Word

HESITATION = 1.0  # seconds: no phrase has a longer pause in it
SHORT_PAUSE = 0.4  # a longer pause is more often between utterances than within one
DRIFT = 0.15  # the edges of a word move by less from look to look
# The seconds of worth that a phrase loses for a cut within a speaker's words, or for none between two.
MISCUT = 1.0
TWO_VOICES, PLAINLY_TWO_VOICES = 0.5, 0.1  # the chance of one voice: after other talk, and with none
ALIKE_DB = 6  # one speaker's words seldom differ by more, and hardly ever by twice as much
SOFT_DB = 15  # below the loudest word of a phrase: a word that is softer is more often somebody else's


class Reading(Protocol):
    """What the vocabulary makes of some words, taken as all that one speaker said."""

    @property
    def meaning(self) -> object: ...
    @property
    def dismissed(self) -> bool: ...
    @property
    def neutral(self) -> bool: ...
    @property
    def unfinished(self) -> bool: ...
    @property
    def open_ended(self) -> bool: ...
    @property
    def whole_roll(self) -> bool: ...
    @property
    def bare(self) -> bool: ...
    @property
    def rare(self) -> bool: ...
    @property
    def addressed(self) -> bool: ...
    @property
    def awaited(self) -> bool: ...


R = TypeVar("R", bound=Reading)
Run = tuple[int, int]  # the place of its first word, and the one after its last
Vocabulary = Callable[[tuple[str, ...]], R]


class Neighbours(NamedTuple):
    """What lies on one side of a phrase."""

    reach: float  # seconds of neutral words, which the rest lie beyond
    word: float  # a word, with hardly a pause between
    number: float  # a number, about as loud, with at most a short pause between
    cue: float  # words that dismiss the phrase, if they are its speaker's


class Spot(NamedTuple, Generic[R]):
    words: tuple[Word, ...]
    reading: R
    before: Neighbours
    after: Neighbours

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end

    def overlaps(self, other: "Spot[R]") -> bool:
        shared = min(self.end, other.end) - max(self.start, other.start)
        return shared > min(self.end - self.start, other.end - other.start) / 3

    def is_same_call(self, other: "Spot[R]") -> bool:
        return self.overlaps(other) and self.reading.meaning == other.reading.meaning

    def replaces(self, earlier: "Spot[R]") -> bool:
        """Whether this is a later reading of the same words. One that stops short may be the worse."""
        covers = self.start < earlier.start + DRIFT and self.end > earlier.end
        ends_alike = abs(self.end - earlier.end) < DRIFT
        return self.is_same_call(earlier) or (self.overlaps(earlier) and (covers or ends_alike))


class Spotted(NamedTuple, Generic[R]):
    spots: list[Spot[R]]
    unfinished: tuple[Word, ...]  # the last words, if they begin a phrase


def spot(words: tuple[Word, ...], vocabulary: Vocabulary[R], activity: Activity) -> Spotted[R]:
    texts = tuple(word.text for word in words)
    readings = {(first, stop): vocabulary(texts[first:stop]) for first, stop in _runs(words)}
    peaks = [activity.peak(word.start, word.end) for word in words]
    dismissed = [run for run, reading in readings.items() if reading.dismissed]

    def neighbours(edge: int, way: int, cued: bool) -> Neighbours:
        outer, pause = edge, 0.0
        while 0 <= (near := outer + way) < len(words):
            pause = max(pause, words[max(near, outer)].start - words[min(near, outer)].end)
            if pause > 2 * SHORT_PAUSE:
                break
            if not (beside := readings[near, near + 1]).neutral:
                softer = peaks[edge] - peaks[near]
                number = beside.bare * (1 - pause / SHORT_PAUSE / 2) * within(2 - softer / ALIKE_DB, 0, 1)
                return Neighbours(reach(edge, outer), max(1 - pause / SHORT_PAUSE, 0), number, cued)
            outer = near
        return Neighbours(reach(edge, outer), 0, 0, 0)

    def reach(edge: int, outer: int) -> float:
        return max(words[edge].start - words[outer].start, words[outer].end - words[edge].end)

    def cued(first: int, stop: int) -> tuple[bool, bool]:
        cues = [(a, b) for a, b in dismissed if a < stop and first < b]
        return any(a < first and b <= stop for a, b in cues), any(first <= a and stop < b for a, b in cues)

    def more(run: Run) -> tuple[float, float]:
        """The chances that its speaker spoke just before it, and just after."""
        before, after = activity.said_more(words[run[0]].start, words[run[1] - 1].end)
        return 1 / (1 + exp(-before)), 1 / (1 + exp(-after))

    def two_calls(first: int, stop: int) -> bool:
        """One speaker's last words and the next one's call may read as a single turn."""
        return any(
            cued(first, joint)[0] or more((joint, stop))[0] < (TWO_VOICES if first else PLAINLY_TWO_VOICES)
            for joint in range(first + 1, stop)
            if readings[first, joint].meaning
            and readings[joint, stop].meaning not in (None, readings[first, stop].meaning)
        )

    def joints(run: Run, inside: Run) -> list[float]:
        """For each edge of one run that lies inside another, the chance of one voice on both sides."""
        return [more(run)[side] for side in (0, 1) if inside[0] < run[side] < inside[1]]

    def worth(run: Run) -> float:
        """Of runs that share words, the likeliest is all that one speaker said."""
        cuts = {chance for other in meant for chance in joints(run, other)}
        spanned = [chance for other in meant for chance in joints(other, run)]
        return meant[run] - MISCUT * (sum(cuts) + 1 - min(spanned, default=1))

    spots, taken = [], set[int]()
    meant = {
        run: _worth(words[slice(*run)], peaks[slice(*run)], reading)
        for run, reading in readings.items()
        if reading.meaning and not two_calls(*run)
    }
    whole = 0, len(words)
    best = max(meant, key=meant.__getitem__, default=whole)
    is_one_phrase = whole in meant and readings[whole].meaning == readings[best].meaning
    for first, stop in [whole] if is_one_phrase else sorted(meant, key=worth, reverse=True):
        if taken.isdisjoint(range(first, stop)):
            taken.update(range(first, stop))
            before, after = cued(first, stop)
            sides = neighbours(first, -1, before), neighbours(stop - 1, 1, after)
            spots.append(Spot(words[first:stop], readings[first, stop], *sides))
    begun = [first for (first, stop), it in readings.items() if stop == len(words) and it.unfinished]
    return Spotted(spots, words[min(begun) :] if begun else ())


def _runs(words: tuple[Word, ...]) -> Iterator[tuple[int, int]]:
    breaks = [at for at, (a, b) in enumerate(pairwise(words), 1) if b.start - a.end > HESITATION]
    for first, stop in pairwise([0, *breaks, len(words)]):
        yield from combinations(range(first, stop + 1), 2)


def _worth(words: tuple[Word, ...], peaks: list[float], reading: Reading) -> float:
    """The seconds of speech that a phrase explains, less those that it takes from other speakers."""
    shares = [within((peak - max(peaks) + SOFT_DB) / 3, -1, 1) for peak in peaks]
    own = sum(share * (word.end - word.start) for share, word in zip(shares, words, strict=True))
    pauses = sum(max(b.start - a.end - SHORT_PAUSE, 0) for a, b in pairwise(words))
    # A voice may fade, so neither the soft part of a phrase nor its unfinished beginning beats the whole.
    return own - pauses / 2 + max(peaks) / SOFT_DB - reading.unfinished / 2


def within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
