"""Each likely utterance, cut out of the stream and transcribed."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple

from voice.audio import Samples
from voice.recognition.features import level
from voice.recognition.finder import Utterance
from voice.recognition.recent import RecentSound
from voice.recognition.settings import Settings
from voice.recognition.transcriber import Transcription

LONGEST_WAIT_S = 2.5  # after an utterance's end, by which it has been decided
NOISE = 0.3  # a cut that is less likely to be whole is taken for no speech at all
RINGING_S = 0.1  # for which a room repeats the last word
QUIET_SHARE = 0.45  # of an utterance's level, below which the sound after it is not its speaker's


class Cut(NamedTuple):
    utterance: Utterance
    transcription: Transcription
    softer_db: float = 0  # than the talk of the last few seconds
    is_wide: bool = False
    after_a_lull: bool = False

    @property
    def text(self) -> str:
        return self.transcription.transcripts[0].text


class Cutter:
    """For one stream. The finder reports an utterance again at each step, as it grows surer."""

    def __init__(
        self, sound: RecentSound, transcribe: Callable[[Samples], Transcription], settings: Settings
    ) -> None:
        self._sound, self._transcribe, self._settings = sound, transcribe, settings
        self._cuts = deque[Cut](maxlen=8)
        self._answered_until = 0.0

    @property
    def spoken(self) -> list[Cut]:
        """The latest cuts that hold speech."""
        return [cut for cut in self._cuts if cut.transcription.whole > NOISE]

    def answered(self, until: float) -> None:
        """Those words are not heard again, but their speaker may go on: "double twos... give them to Tom"."""
        self._answered_until = until + self._settings.margin_s / 2
        self._cuts.clear()

    def follow(self, utterances: Iterable[Utterance], behind_s: float = 0) -> list[Cut]:
        """Gives cuts of those that are new and likely, and renews the others' chances. They share an end."""
        since, made = self._answered_until, []
        unanswered = [
            it._replace(start=max(it.start, since))
            for it in utterances
            if it.end > since + self._settings.same_edge_s
        ]
        for utterance in unanswered:
            if not self._kept(utterance) and self._is_worth_it(utterance, behind_s):
                made.append(self._cut(utterance, self._settings.margin_s))
                self._cuts.append(made[-1])
        for place, cut in enumerate([*self._cuts]):
            self._cuts[place] = cut._replace(utterance=self._renewed(cut.utterance, unanswered))
        return made

    def of(self, utterance: Utterance) -> Cut:
        """One that is kept already, or else a new one that is not kept."""
        return self._kept(utterance) or self._cut(utterance, self._settings.margin_s)

    def keep_only(self, cut: Cut) -> None:
        self._cuts.clear()
        self._cuts.append(cut)

    def widen(self, utterance: Utterance) -> None:
        """With more sound around it, the transcriber makes other errors, and sees better where it ends."""
        if not any(cut.is_wide for cut in self.ending_at(utterance.end)):
            self._cuts.append(self._cut(utterance, self._settings.wide_margin_s)._replace(is_wide=True))

    def ends(self, after: float) -> list[float]:
        """Of the cuts that are still to be decided, each end once, the earliest first."""
        found = [max(after, self._sound.now - LONGEST_WAIT_S)]
        for end in sorted(cut.utterance.end for cut in self._cuts):
            if end >= found[-1] + self._settings.same_edge_s:
                found.append(end)
        return found[1:]

    def ending_at(self, end: float) -> list[Cut]:
        return [cut for cut in self._cuts if abs(cut.utterance.end - end) < self._settings.same_edge_s]

    def before(self, utterance: Utterance) -> Cut | None:
        """The last that ended shortly before it."""
        soonest, latest = -self._settings.same_edge_s, self._settings.max_pause_s
        near = (cut for cut in self.spoken if soonest < utterance.start - cut.utterance.end < latest)
        return max(near, key=lambda cut: cut.utterance.end, default=None)

    def _kept(self, utterance: Utterance) -> Cut | None:
        return next((cut for cut in self._cuts if self._is_same(cut.utterance, utterance)), None)

    def _renewed(self, earlier: Utterance, reported: Sequence[Utterance]) -> Utterance:
        if same := [it for it in reported if self._is_same(it, earlier)]:
            ended = 1.0 if self._is_quiet_after(earlier) else same[0].ended
            return earlier._replace(began=sum(it.began for it in same), ended=ended)
        # What seemed to end inside a later utterance was only a pause in it.
        edge_s = self._settings.same_edge_s
        goes_on = sum(
            it.began * it.ended for it in reported if it.start + edge_s < earlier.end < it.end - edge_s
        )
        return earlier._replace(ended=min(earlier.ended, 1 - goes_on))

    def _is_quiet_after(self, utterance: Utterance) -> bool:
        """The finder stays unsure after a very short word, or a voice that does not fall at its end."""
        (start, end, *_), sound = utterance, self._sound
        if sound.now - end < self._settings.late_s:
            return False
        return level(sound.between(end + 2 * RINGING_S, sound.now), 1) < QUIET_SHARE * level(
            sound.between(start, end)
        )

    def _is_same(self, one: Utterance, other: Utterance) -> bool:
        return max(abs(one.start - other.start), abs(one.end - other.end)) < self._settings.same_edge_s

    def _is_worth_it(self, utterance: Utterance, behind_s: float) -> bool:
        settings, chance = self._settings, utterance.began * utterance.ended
        if behind_s > settings.hurry_s:
            is_short = utterance.end - utterance.start < settings.short_s
            return behind_s < settings.give_up_s and is_short and chance > settings.min_early_chance
        is_late = self._sound.now - utterance.end > settings.late_s
        return chance > (settings.min_late_chance if is_late else settings.min_early_chance)

    def _cut(self, utterance: Utterance, margin_s: float) -> Cut:
        start, end, *_ = utterance
        sound = self._sound.between(max(start - margin_s, self._answered_until), end + margin_s)
        ends = [self._answered_until or -inf, *(cut.utterance.end for cut in self.spoken)]
        lull = not any(-self._settings.margin_s < start - it < self._settings.lull_s for it in ends)
        return Cut(utterance, self._transcribe(sound), self._sound.softer_db(start, end), after_a_lull=lull)
