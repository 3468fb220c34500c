"""From the transcripts of an utterance to the calls that it may be."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from voice.recognition.cuts import Cut
from voice.recognition.finder import Utterance
from voice.recognition.transcriber import Transcript

MIN_CHANCE = 0.03  # added to the finder's, so that it cannot rule out a cut by itself


class Reading(Protocol):
    """What the vocabulary makes of one transcript."""

    @property
    def gist(self) -> Hashable:
        """The same for all wordings of one call, and None for talk."""

    @property
    def numbers(self) -> Hashable:
        """Any that a second recogniser should read too."""

    @property
    def words(self) -> int:
        """How many of them are the call."""

    @property
    def unfinished(self) -> bool:
        """Whether the next utterance may be the rest of the call."""

    @property
    def wait_s(self) -> float:
        """After the last word, in case more would change the meaning."""


class Prior(NamedTuple):
    """What is expected of a call, before anything is known of how it sounded."""

    log_odds: float = 0
    barred: str = ""  # why it may not be acted on
    important: bool = False  # so that even a doubtful one is asked about
    due: bool = False  # it is what a table says next, so it need not wait for more words


R = TypeVar("R", bound=Reading)


class Candidate(NamedTuple, Generic[R]):
    """One meaning of an utterance. Its chances are averaged over the utterance's cuts."""

    reading: R
    text: str  # its likeliest wording
    cut: Cut  # which has that wording
    chance: float  # of all its wordings
    at_best: float  # the same, in the cut that has it plainest
    rivals: float  # of other calls
    talk: float  # of transcripts that are no call
    whole: float  # that the cuts with this meaning are whole
    checked: Hashable = None  # the numbers that the second recogniser read
    may_go_on: bool = False  # talk has followed it, which may be its speaker's

    @property
    def utterance(self) -> Utterance:
        return self.cut.utterance


class _Wording(NamedTuple, Generic[R]):
    chance: float  # in its cut
    weight: float  # of that cut
    text: str
    reading: R
    cut: Cut

    @property
    def share(self) -> float:
        return self.chance * self.weight

    @property
    def is_alone(self) -> bool:
        return any(self.text == text for text, _ in self.cut.transcription.transcripts)

    @property
    def whole(self) -> float:
        """The second half of a call is not meant to be."""
        return self.cut.transcription.whole if self.is_alone else 1


def candidates(cuts: Sequence[Cut], before: Cut | None, read: Callable[[str], R]) -> Iterator[Candidate[R]]:
    """The cuts share an end. `before` is of the utterance that came just before them."""
    weights = [(cut.utterance.began + MIN_CHANCE) * (cut.transcription.whole + MIN_CHANCE) for cut in cuts]
    by_gist = defaultdict[Hashable, list[_Wording[R]]](list)
    for cut, weight in zip(cuts, weights, strict=True):
        for transcript in cut.transcription.transcripts:
            text, chance = _continued(before, transcript, read)
            by_gist[read(text).gist].append(_Wording(chance, weight / sum(weights), text, read(text), cut))
    talk = _total(by_gist.pop(None, []))
    calls = sum(map(_total, by_gist.values()))
    for wordings in by_gist.values():
        best, chance = max(wordings, key=lambda it: it.share), _total(wordings)
        yield Candidate(
            best.reading,
            best.text,
            best.cut,
            chance,
            max(sum(it.chance for it in wordings if it.cut is cut) for cut in cuts),
            max(calls - chance, 0),
            talk,
            whole=sum(it.share * it.whole for it in wordings) / chance,
            # The second recogniser heard only this cut, and no first half.
            checked=read(best.cut.transcription.check).numbers if best.is_alone else best.reading.numbers,
        )


def _continued(before: Cut | None, last: Transcript, read: Callable[[str], R]) -> Transcript:
    """A pause in a call may be longer than any that the finder bridges: "three... and four"."""
    if not (before and read(before.text).unfinished and read(last.text).gist is None):
        return last
    first = before.transcription.transcripts[0]
    joined = Transcript(f"{first.text} {last.text}", first.chance * last.chance)
    return joined if len(joined.text.split()) > 2 else last  # two lone numbers are more often two people's


def _total(wordings: Sequence[_Wording[R]]) -> float:
    return sum(wording.share for wording in wordings)
