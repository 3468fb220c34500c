"""What one look at some speech makes of it: the likeliest phrase, and how far it leads its rivals."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from voice.recogniser import DEPTH, Transcript, Word
from voice.tape import Speech, Tape

# In noise, soft words pass for silence: so a transcript gains this for each voiced second that it covers.
COVERAGE = 12
AWAITED = 2  # what an answer gains while its question is open
BREATH = 0.2  # seconds: a foreign word this short, after a phrase, is a breath or a clink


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


class Verdict(NamedTuple, Generic[R]):
    speech: Speech
    likeliest: tuple[Word, ...]  # of all transcripts, with a meaning or not
    numbers: bool  # whether that one is bare
    phrase: Transcript  # the likeliest with a meaning, if there is one
    reading: R
    lead: float  # of the phrase over anything that means nothing
    margin: float  # of the phrase over any other meaning
    unfinished: float  # of the likeliest beginning of a phrase over anything else

    @property
    def clarity(self) -> float:
        return min(self.lead, self.margin)

    @property
    def promise(self) -> float:
        return max(self.lead, self.unfinished)


def weigh(transcripts: list[Transcript], vocabulary: Vocabulary[R], speech: Speech, tape: Tape) -> Verdict[R]:
    def rescored(one: Transcript) -> tuple[Transcript, R]:
        words, reading = _read(one.words, vocabulary)
        voiced = sum(tape.voiced(speech, word.start, word.end) for word in words)
        return Transcript(words, one.score + COVERAGE * voiced + AWAITED * reading.awaited), reading

    ranked = sorted(map(rescored, transcripts), key=lambda each: -each[0].score)
    likeliest, its_reading = ranked[0]

    def best(wanted: Callable[[R], object]) -> float:
        return max([likeliest.score - DEPTH, *(one.score for one, reading in ranked if wanted(reading))])

    phrase, reading = next((each for each in ranked if each[1].meaning), ranked[0])
    score = best(lambda other: other.meaning)
    return Verdict(
        speech,
        likeliest.words,
        its_reading.bare,
        phrase,
        reading,
        lead=score - best(lambda other: not other.meaning),
        margin=score - best(lambda other: other.meaning and other.meaning != reading.meaning),
        unfinished=best(lambda other: other.unfinished) - best(lambda other: not other.unfinished),
    )


def _read(words: tuple[Word, ...], vocabulary: Vocabulary[R]) -> tuple[tuple[Word, ...], R]:
    texts = [word.text for word in words]
    reading = vocabulary(texts)
    if words and words[-1].end - words[-1].start < BREATH and not (reading.meaning or reading.unfinished):
        without = vocabulary(texts[:-1])
        if without.meaning and not (without.bare or without.unfinished or without.awaited):
            return words[:-1], without
    return words, reading
