"""From the transcripts of an utterance to the call that it may be."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import exp
from typing import Generic, NamedTuple, Protocol, TypeVar

from voice.chances import LIKELY
from voice.recognition.decoding import Cut, Decoded
from voice.recognition.recogniser import Transcript, Word
from voice.recognition.speech import Utterance
from voice.recognition.surroundings import Surroundings

MIN_CHANCE = 0.003  # added to the speech network's, so that it cannot rule out a call by itself
BRISK_LETTER_S, LONGEST_WAIT_S = 0.068, 1.0


class Reading(Protocol):
    """What the vocabulary makes of one transcript."""

    @property
    def meaning(self) -> object:
        """None for talk."""

    @property
    def places(self) -> range:
        """Of the words that have that meaning."""

    @property
    def kind(self) -> str:
        """One of the speech network's."""

    @property
    def numbers(self) -> tuple[int, int] | None:
        """Of a roll, which the speech network has its own opinion of."""

    @property
    def after_an_aside(self) -> bool:
        """Whether words that change nothing come first: "oh wow"."""

    @property
    def unfinished(self) -> bool:
        """Whether the next utterance may be the rest of the call."""

    @property
    def more_is_due(self) -> bool:
        """Whether it makes no sense without that: "rolled four and"."""

    @property
    def wait_s(self) -> float:
        """After the last word, in case more would change the meaning."""


class Prior(NamedTuple):
    """What is expected of a meaning, before anything is known of how it sounded."""

    log_odds: float = 0
    barred: str = ""  # why it may not be acted on
    important: bool = False  # so that even a doubtful one is asked about


R = TypeVar("R", bound=Reading)
Read = Callable[[Transcript], R]
Expect = Callable[[R, Utterance], Prior]


class Wording(NamedTuple, Generic[R]):
    words: tuple[Word, ...]
    reading: R
    share: float  # of all the utterance's transcripts


class Candidate(NamedTuple, Generic[R]):
    utterance: Utterance
    cut: Cut
    wordings: list[Wording[R]]  # those with its meaning, the best first
    rivals: list[Wording[R]]  # those with any other
    score: float  # of the best transcript
    prior: Prior
    numbers_share: float = 1  # of a roll: how much of the support for any roll is for its numbers
    around: Surroundings = Surroundings()
    cancelled: float = 0  # the chance that its speaker's words just before it make it no call

    @property
    def reading(self) -> R:
        return self.wordings[0].reading

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.wordings[0].words)

    @property
    def wait_s(self) -> float:
        """A slow speaker makes longer pauses too."""
        reading, letters = self.reading, len(self.text.replace(" ", ""))
        slowness_s = max(self.utterance.end - self.utterance.start - BRISK_LETTER_S * letters, 0)
        return min(reading.wait_s + slowness_s, LONGEST_WAIT_S) if reading.unfinished else reading.wait_s

    @property
    def goes_on(self) -> bool:
        """Whether the rest of it is being said. Where more words are due, they may be in any voice."""
        reading, around = self.reading, self.around
        return reading.unfinished and (
            around.voice_after > LIKELY or (reading.more_is_due and around.talk_after)
        )

    @property
    def numbers_chance(self) -> float:
        """By the speech network, and certain for a call that has none."""
        return self.utterance.names(numbers) if (numbers := self.reading.numbers) else 1


def candidates(decoded: Sequence[Decoded], read: Read[R], expect: Expect[R]) -> Iterator[Candidate[R]]:
    """The utterances share an end. Where several starts give one meaning, their chances add up."""
    found = [it for each in decoded if (it := _likeliest(each, read, expect))]
    for one in found:
        began = sum(it.utterance.began for it in found if it.reading.meaning == one.reading.meaning)
        yield one._replace(utterance=one.utterance._replace(began=min(began, 1)))


def with_lead_in(candidate: Candidate[R], from_earlier: Decoded, read: Read[R]) -> Candidate[R]:
    """A pause may come between a call and the words that cancel it: "come on... double sixes"."""
    meaning = candidate.reading.meaning
    lost = sum(share for it, share in _shares(from_earlier) if read(it).meaning != meaning)
    return candidate._replace(cancelled=lost * candidate.around.spoke_before)


def _shares(decoded: Decoded) -> list[tuple[Transcript, float]]:
    odds = [exp(each.score - decoded.transcripts[0].score) for each in decoded.transcripts]
    whole = sum(odds)
    return [(each, its / whole) for each, its in zip(decoded.transcripts, odds, strict=True)]


def _likeliest(decoded: Decoded, read: Read[R], expect: Expect[R]) -> Candidate[R] | None:
    """Wordings of one meaning add up, and the meaning that is expected gains on the others."""
    utterance, transcripts, cut = decoded
    by_meaning = defaultdict[object, list[Wording[R]]](list)
    for transcript, share in _shares(decoded):
        if (reading := read(transcript)).meaning is not None:
            by_meaning[reading.meaning].append(Wording(transcript.words, reading, share))
    options = [
        Candidate(
            utterance,
            cut,
            wordings,
            [rival for others in by_meaning.values() if others is not wordings for rival in others],
            transcripts[0].score,
            expect(wordings[0].reading, utterance),
        )
        for wordings in by_meaning.values()
    ]
    best = max(options, key=_support, default=None)
    if not (best and best.reading.numbers):
        return best
    rolls = [(sorted(it.reading.numbers), _support(it)) for it in options if it.reading.numbers]
    same = sum(support for numbers, support in rolls if numbers == sorted(best.reading.numbers))
    return best._replace(numbers_share=same / sum(support for _, support in rolls))


def _support(candidate: Candidate[R]) -> float:
    sounds_so = candidate.utterance.kinds[candidate.reading.kind] * candidate.numbers_chance
    return total(candidate.wordings) * (sounds_so + MIN_CHANCE) * exp(candidate.prior.log_odds)


def total(wordings: Sequence[Wording[R]]) -> float:
    return sum(wording.share for wording in wordings)
