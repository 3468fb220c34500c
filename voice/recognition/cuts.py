"""Each likely utterance, cut out of the stream and transcribed."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import inf, log10
from typing import NamedTuple

import numpy as np

from voice.audio import RATE, Samples
from voice.recognition.features import level
from voice.recognition.finder import Utterance
from voice.recognition.settings import Settings
from voice.recognition.transcriber import Transcription

KEPT_S = 12
LONGEST_WAIT_S = 2.5  # after an utterance's end, by which it has been decided
NOISE = 0.3  # a cut that is less likely to be whole is taken for no speech at all
LEAD_IN = 3  # the most words that may be how a call, or a wish, begins: "come on"
RINGING_S = 0.1  # for which a room repeats the last word
TALK_SHARE, SILENT_SHARE = 0.3, 0.1  # of an utterance's level, for the sound after it


class Cut(NamedTuple):
    utterance: Utterance
    transcription: Transcription
    clear_db: float = 40  # above the quietest moments of the last few seconds
    is_wide: bool = False
    after_a_lull: bool = False

    @property
    def text(self) -> str:
        return self.transcription.transcripts[0].text


class Cutter:
    """For one stream. The finder reports an utterance again at each step, as it grows surer."""

    def __init__(self, transcribe: Callable[[Samples], Transcription], settings: Settings) -> None:
        self._transcribe, self._settings = transcribe, settings
        self._sound, self._dropped = np.zeros(0, np.float32), 0
        self._cuts = deque[Cut](maxlen=8)
        self._answered_until = self._called_until = 0.0
        self._joined = Utterance(0, 0, 0, 0)  # the last that was made of two

    @property
    def now(self) -> float:
        return (self._dropped + len(self._sound)) / RATE

    def add(self, sound: Samples) -> None:
        self._dropped += (old := max(len(self._sound) - KEPT_S * RATE, 0))
        self._sound = np.concatenate([self._sound[old:], sound])

    def answered(self, until: float) -> None:
        """Those words are not heard again, but their speaker may go on: "double twos... give them to Tom"."""
        self._answered_until = until + self._settings.margin_s / 2
        self._cuts.clear()

    def follow(self, utterances: Iterable[Utterance], behind_s: float = 0) -> None:
        """Cuts those that are new and likely, and renews the chances of the others. They share an end."""
        since, edge_s = self._answered_until, self._settings.same_edge_s
        unanswered = [self._from_its_start(it) for it in utterances if it.end > since + edge_s]
        for utterance in unanswered:
            is_new = not any(self._is_same(cut.utterance, utterance) for cut in self._cuts)
            if is_new and self._is_worth_it(utterance, behind_s):
                self._cuts.append(self._cut(utterance, self._settings.margin_s))
                self._join(utterance)
        for place, cut in enumerate([*self._cuts]):
            self._cuts[place] = cut._replace(utterance=self._renewed(cut.utterance, unanswered))

    def ends(self, after: float) -> list[float]:
        """Of the cuts that the finder may still report, each end once, the earliest first."""
        found = [max(after, self.now - LONGEST_WAIT_S)]
        for end in sorted(cut.utterance.end for cut in self._cuts):
            if end >= found[-1] + self._settings.same_edge_s:
                found.append(end)
        return found[1:]

    def ending_at(self, end: float) -> list[Cut]:
        return [cut for cut in self._cuts if abs(cut.utterance.end - end) < self._settings.same_edge_s]

    def before(self, utterance: Utterance) -> Cut | None:
        """The last that ended shortly before it."""
        soonest, latest = -self._settings.same_edge_s, self._settings.max_pause_s
        near = (cut for cut in self._spoken() if soonest < utterance.start - cut.utterance.end < latest)
        return max(near, key=lambda cut: cut.utterance.end, default=None)

    def may_go_on(self, cut: Cut) -> bool:
        """Whether talk has followed a call after a lull, and has yet to be transcribed."""
        start, end, *_ = cut.utterance
        self._called_until = end
        is_followed = any(it.utterance.start > max(start, end - RINGING_S) for it in self._spoken())
        if not cut.after_a_lull or is_followed or not RINGING_S < self.now - end < self._settings.max_hold_s:
            return False
        after = self._between(end + RINGING_S, end + self._settings.soon_s)
        return level(after, 1) > TALK_SHARE * level(self._between(start, end))

    def widen(self, utterance: Utterance) -> None:
        """With more sound around it, the transcriber makes other errors, and sees better where it ends."""
        if not any(cut.is_wide for cut in self.ending_at(utterance.end)):
            self._cuts.append(self._cut(utterance, self._settings.wide_margin_s)._replace(is_wide=True))

    def _spoken(self) -> list[Cut]:
        return [cut for cut in self._cuts if cut.transcription.whole > NOISE]

    def _join(self, utterance: Utterance) -> None:
        """The transcriber writes only the last speaker's words, so it can tell whether two cuts are one's."""
        first, last, settings = self.before(utterance), self._cuts[-1], self._settings
        if not (first and first.after_a_lull and utterance.start - first.utterance.end < settings.soon_s):
            return
        is_a_call = abs(first.utterance.end - self._called_until) < settings.same_edge_s
        if not is_a_call and len(_words(first)) > LEAD_IN:
            return
        both = self._cut(utterance._replace(start=first.utterance.start), settings.margin_s)
        words = _words(both)
        if words[:1] + words[-1:] == _words(first)[:1] + _words(last)[-1:] and len(words) > len(_words(last)):
            self._cuts.clear()
            self._cuts.append(both._replace(after_a_lull=True))
            self._joined = both.utterance

    def _from_its_start(self, utterance: Utterance) -> Utterance:
        is_joined = self._joined.start < utterance.start < self._joined.end - self._settings.same_edge_s
        return utterance._replace(
            start=max(self._joined.start if is_joined else utterance.start, self._answered_until)
        )

    def _between(self, start: float, end: float) -> Samples:
        first, stop = (max(round(at * RATE) - self._dropped, 0) for at in (start, end))
        return self._sound[first:stop]

    def _renewed(self, earlier: Utterance, reported: Sequence[Utterance]) -> Utterance:
        if same := [it for it in reported if self._is_same(it, earlier)]:
            ended = 1.0 if self._is_silent_after(earlier) else same[0].ended
            return earlier._replace(began=sum(it.began for it in same), ended=ended)
        # What seemed to end inside a later utterance was only a pause in it.
        edge_s = self._settings.same_edge_s
        goes_on = sum(
            it.began * it.ended for it in reported if it.start + edge_s < earlier.end < it.end - edge_s
        )
        return earlier._replace(ended=min(earlier.ended, 1 - goes_on))

    def _is_silent_after(self, utterance: Utterance) -> bool:
        """The finder stays unsure of some ends that a quiet room makes plain."""
        start, end, *_ = utterance
        if self.now - end < self._settings.late_s:
            return False
        return level(self._between(end + 2 * RINGING_S, self.now), 1) < SILENT_SHARE * level(
            self._between(start, end)
        )

    def _is_same(self, one: Utterance, other: Utterance) -> bool:
        return max(abs(one.start - other.start), abs(one.end - other.end)) < self._settings.same_edge_s

    def _is_worth_it(self, utterance: Utterance, behind_s: float) -> bool:
        settings, chance = self._settings, utterance.began * utterance.ended
        if behind_s > settings.hurry_s:
            is_short = utterance.end - utterance.start < settings.short_s
            return behind_s < settings.give_up_s and is_short and chance > settings.min_early_chance
        is_late = self.now - utterance.end > settings.late_s
        return chance > (
            settings.min_late_chance * max(utterance.trust, 0.25) if is_late else settings.min_early_chance
        )

    def _cut(self, utterance: Utterance, margin_s: float) -> Cut:
        sound = self._between(max(utterance.start - margin_s, self._answered_until), utterance.end + margin_s)
        clear_db = 20 * log10((level(sound) + 1e-5) / (level(self._sound, 0.1) + 1e-5))
        ends = [self._answered_until or -inf, *(cut.utterance.end for cut in self._spoken())]
        lull = not any(
            -self._settings.margin_s < utterance.start - end < self._settings.lull_s for end in ends
        )
        return Cut(utterance, self._transcribe(sound), clear_db, after_a_lull=lull)


def _words(cut: Cut) -> list[str]:
    return re.findall(r"\w+", cut.text.lower())
