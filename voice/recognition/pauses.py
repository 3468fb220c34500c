"""Words that come soon after others may be the same speaker's: "come on... double sixes"."""

import re
from collections.abc import Callable

from voice.recognition.cuts import RINGING_S, Cut, Cutter
from voice.recognition.features import level
from voice.recognition.finder import Utterance
from voice.recognition.recent import RecentSound
from voice.recognition.settings import Settings

LEAD_IN = 3  # the most words that may be how a call, or a wish, begins
TALK_SHARE = 0.3  # of a call's level, from which the sound after it may be talk
ABOVE_BACKGROUND = 2  # so many times louder than before the call


class Pauses:
    """For one stream."""

    def __init__(
        self, sound: RecentSound, cutter: Cutter, is_call: Callable[[str], bool], settings: Settings
    ) -> None:
        self._sound, self._cutter, self._is_call, self._settings = sound, cutter, is_call, settings
        self._joined = Utterance(0, 0, 0, 0)  # the last that was made of two

    def from_its_start(self, utterance: Utterance) -> Utterance:
        """The finder goes on reporting the second of two that were joined."""
        is_joined = self._joined.start < utterance.start < self._joined.end - self._settings.same_edge_s
        return utterance._replace(start=self._joined.start) if is_joined else utterance

    def join(self, last: Cut) -> None:
        """The transcriber writes only the last speaker's words, so it can tell whether two cuts are one's."""
        first = self._cutter.before(last.utterance)
        if not (first and self._may_lead_to(first, last)):
            return
        both = self._cutter.of(last.utterance._replace(start=first.utterance.start))
        words = _words(both)
        if words[:1] + words[-1:] == _words(first)[:1] + _words(last)[-1:] and len(words) > len(_words(last)):
            self._cutter.keep_only(both._replace(after_a_lull=True))
            self._joined = both.utterance

    def may_go_on(self, cut: Cut, is_unfinished: bool) -> bool:
        """Whether talk has followed it, and has yet to be transcribed or may be the rest of it."""
        (start, end, *_), sound, settings = cut.utterance, self._sound, self._settings
        is_followed = any(it.utterance.start > max(start, end - RINGING_S) for it in self._cutter.spoken)
        if (is_followed and not is_unfinished) or not RINGING_S < sound.now - end < settings.max_hold_s:
            return False
        after = sound.between(end + RINGING_S, end + settings.soon_s)
        before = sound.between(start - settings.lull_s, start - settings.margin_s)
        # A second conversation was there before the call too. Half a call may be finished amid any talk.
        background = 0 if is_unfinished or not len(before) else ABOVE_BACKGROUND * level(before)
        return level(after, 1) > max(TALK_SHARE * level(sound.between(start, end)), background)

    def _may_lead_to(self, first: Cut, last: Cut) -> bool:
        is_soon = last.utterance.start - first.utterance.end < self._settings.soon_s
        is_a_call = any(self._is_call(text) for text, _ in first.transcription.transcripts)
        return first.after_a_lull and is_soon and (is_a_call or len(_words(first)) <= LEAD_IN)


def _words(cut: Cut) -> list[str]:
    return re.findall(r"\w+", cut.text.lower())
