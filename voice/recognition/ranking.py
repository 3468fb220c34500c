"""What one look at some speech makes of it: the likeliest phrase, and how far it leads its rivals."""

from collections.abc import Callable, Sequence
from math import exp, log
from typing import Generic, NamedTuple, Protocol, TypeVar

from voice.recognition.activity import Activity, Speech
from voice.recognition.recogniser import DEPTH, Transcript, Word

# In noise, soft words pass for silence: so a transcript gains this for each voiced second that it covers.
COVERAGE = 12
AWAITED = 2  # what an answer gains while its question is open
BREATH = 0.32  # seconds: a foreign word this short, after a phrase, is a breath or a clink


class Reading(Protocol):
    """What the vocabulary makes of some words. With no meaning, and not unfinished, they are foreign."""

    @property
    def meaning(self) -> object: ...
    @property
    def unfinished(self) -> bool: ...
    @property
    def open_ended(self) -> bool: ...
    @property
    def bare(self) -> bool: ...
    @property
    def awaited(self) -> bool: ...


R = TypeVar("R", bound=Reading)
Vocabulary = Callable[[Sequence[str]], R]


class Ranking(NamedTuple, Generic[R]):
    speech: Speech
    likeliest: tuple[Word, ...]  # of all transcripts, with a meaning or not
    numbers: bool  # whether that one is bare
    phrase: Transcript  # the best wording of the likeliest meaning, if there is one
    reading: R
    lead: float  # of all meanings over all that means nothing
    margin: float  # of the phrase over any other meaning
    unfinished: float  # of the beginnings of phrases over all else

    @property
    def clarity(self) -> float:
        return min(self.lead, self.margin)

    @property
    def promise(self) -> float:
        return max(self.lead, self.unfinished)

    def outweighs(self, later: "Ranking[R]") -> bool:
        """With only more of the room to hear, a later look can find words in a breath or in the din."""
        same = self.reading.meaning == later.reading.meaning and later.unfinished < 0
        return same and not (self.reading.bare or self.reading.unfinished) and self.clarity > later.clarity


def weigh(
    transcripts: list[Transcript], vocabulary: Vocabulary[R], speech: Speech, activity: Activity
) -> Ranking[R]:
    def rescored(one: Transcript) -> tuple[Transcript, R]:
        words, reading = _read(one.words, vocabulary)
        voiced = sum(activity.voiced(speech, word.start, word.end) for word in words)
        return Transcript(words, one.score + COVERAGE * voiced + AWAITED * reading.awaited), reading

    ranked = sorted(map(rescored, transcripts), key=lambda each: -each[0].score)
    likeliest, its_reading = ranked[0]

    def total(wanted: Callable[[R], object]) -> float:
        """Wordings of one meaning add up."""
        scores = [one.score - likeliest.score for one, reading in ranked if wanted(reading)]
        return log(sum(map(exp, [-DEPTH, *scores])))

    def support(reading: R) -> float:
        return total(lambda other: other.meaning and other.meaning == reading.meaning)

    phrase, reading = max(ranked, key=lambda each: (support(each[1]), bool(each[1].meaning)))
    return Ranking(
        speech,
        likeliest.words,
        its_reading.bare,
        phrase,
        reading,
        lead=total(lambda other: other.meaning) - total(lambda other: not other.meaning),
        margin=support(reading) - total(lambda other: other.meaning and other.meaning != reading.meaning),
        unfinished=total(lambda other: other.unfinished) - total(lambda other: not other.unfinished),
    )


def _read(words: tuple[Word, ...], vocabulary: Vocabulary[R]) -> tuple[tuple[Word, ...], R]:
    texts = [word.text for word in words]
    reading = vocabulary(texts)
    if words and words[-1].end - words[-1].start < BREATH and not (reading.meaning or reading.unfinished):
        without = vocabulary(texts[:-1])
        if without.meaning and not (without.bare or without.unfinished or without.awaited):
            return words[:-1], without
    return words, reading
