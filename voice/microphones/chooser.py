"""The sound of several microphones in, and one stream out."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import zip_longest
from threading import Lock

import numpy as np

from voice.audio import BLOCK, RATE, Samples
from voice.microphones import talker
from voice.microphones.alignment import REACH, SOON, Alignment
from voice.microphones.beam import FRAME, STEP, Beam
from voice.microphones.track import Track

ROOM = ""  # the source that is nobody's phone

# In samples.
LONGEST_WAIT = 3 * RATE // 10  # for a microphone that is behind the anchor
LEFT_OUT_FOR = 2 * RATE  # for which one that was later than that is not waited for
STALLED = RATE // 10
SILENT_AFTER = 3 * RATE
WORTH_TELLING = 5 * RATE  # of being late

PLAINLY_BUSY = 4  # windows, of which a microphone that works would have heard one


class Flaw(Enum):
    """Why a microphone is not being used."""

    SILENT = auto()  # it gives zeros, or nothing
    LATE = auto()
    APART = auto()  # it does not hear what the others do


class _Microphone:
    def __init__(self, source: str, end: int, now: float, first: bool) -> None:
        self.track = Track(source, end)
        self.alignment = Alignment(self.track, lined_up=first)
        self.arrived = self.sounded = self.used = now  # when its blocks last did, and were
        self.was_late = now - LEFT_OUT_FOR


class Chooser:
    """Give it each microphone's blocks as they come, in any order between microphones.

    One microphone is the anchor: the stream keeps its clock and its level, and while no other is of use,
    is its very blocks with no delay.
    """

    def __init__(self) -> None:
        self._microphones: dict[str, _Microphone] = {}
        self._anchor: _Microphone | None = None
        self._beam = Beam([])
        self._lock = Lock()  # as another thread may ask who spoke
        self._given = 0  # samples of the stream so far
        self._now = 0.0  # roughly, going by how much has arrived

    def blocks(self, arrivals: Iterable[tuple[str, Samples]]) -> Iterator[Samples]:
        for source, block in arrivals:
            yield from self.add(source, block)
        yield from self.finish()

    def add(self, source: str, block: Samples) -> list[Samples]:
        """Take a microphone's next block. Gives the stream's blocks that are now due."""
        with self._lock:
            return self._add(self._microphones.get(source) or self._join(source), block)

    def remove(self, source: str) -> None:
        with self._lock:
            if self._microphones.pop(source, None) is self._anchor:
                self._anchor = None

    def finish(self) -> list[Samples]:
        """What was being held back."""
        return self._give([self._anchor], self._anchor.track.end) if self._anchor else []

    def pause(self, blocks: int) -> list[Samples]:
        """Every microphone has stopped. Gives what was held back, and then so many blocks of silence."""
        with self._lock:
            held = self.finish()
            self._microphones, self._anchor = {}, None
            self._given += blocks * BLOCK
        return [*held, *np.zeros((blocks, BLOCK), np.float32)]

    def flaw(self, source: str) -> Flaw | None:
        if not (microphone := self._microphones.get(source)) or self._is_silent(microphone):
            return Flaw.SILENT
        if microphone.alignment.apart and microphone is not self._anchor:
            return Flaw.APART
        if self._now - microphone.was_late < LEFT_OUT_FOR and self._now - microphone.used > WORTH_TELLING:
            return Flaw.LATE
        return None

    def nearest(self, start_s: float, end_s: float) -> str | None:
        """The microphone that whoever spoke in that part of the stream sat at, if that is clear."""
        with self._lock:
            tracks = [each.track for each in self._lined_up()]
            found = talker.nearest(tracks, round(start_s * RATE), round(end_s * RATE))
        return found.source if found else None

    def _add(self, microphone: _Microphone, block: Samples) -> list[Samples]:
        microphone.track.add(block)
        self._now += BLOCK / len(self._microphones)
        microphone.arrived = self._now
        if block.any():
            microphone.sounded = self._now
        anchor = self._choose_anchor()
        if microphone is not anchor:
            self._line_up(microphone, anchor.track)
        in_use = self._in_use(anchor)
        return self._give(in_use, min(each.track.end for each in in_use))

    def _join(self, source: str) -> _Microphone:
        end = max([self._given, *(each.track.end - BLOCK for each in self._lined_up())])
        self._microphones[source] = _Microphone(source, end, self._now, first=not self._microphones)
        return self._microphones[source]

    def _lined_up(self) -> list[_Microphone]:
        return [each for each in self._microphones.values() if each.alignment.lined_up]

    def _is_silent(self, microphone: _Microphone) -> bool:
        return self._now - microphone.sounded > SILENT_AFTER

    def _is_working(self, microphone: _Microphone) -> bool:
        return not self._is_silent(microphone) and self._now - microphone.was_late >= LEFT_OUT_FOR

    def _choose_anchor(self) -> _Microphone:
        """The first to have joined that works, and hears more than its own hiss."""
        everyone = self._microphones.values()
        working = [each for each in everyone if self._is_working(each)]
        is_quiet = all(each.track.levels.activity <= PLAINLY_BUSY for each in working)
        fit = (each for each in working if each.track.levels.activity or (is_quiet and each is self._anchor))
        anchor = next(fit, working[0] if working else self._anchor or next(iter(everyone)))
        if not anchor.alignment.lined_up:  # so the others' places no longer mean anything
            for each in everyone:
                each.alignment = Alignment(each.track, lined_up=each is anchor)
            anchor.track.end = self._given + BLOCK
        self._anchor = anchor
        return anchor

    def _line_up(self, microphone: _Microphone, anchor: Track) -> None:
        track = microphone.track
        if abs(track.end - max(anchor.end, self._given)) > REACH:  # it stalled, and has begun afresh
            track.end, microphone.alignment = anchor.end, Alignment(track)
        if self._now >= microphone.alignment.due and not self._is_silent(microphone):
            # The anchor may be far from the table, so a newcomer tries each that is lined up in turn.
            guides = [anchor] if microphone.alignment.lined_up else [each.track for each in self._lined_up()]
            microphone.alignment.survey(guides[int(self._now // SOON) % len(guides)], self._now)

    def _in_use(self, anchor: _Microphone) -> list[_Microphone]:
        """Those that are waited for, the anchor first."""
        others = [each for each in self._lined_up() if each is not anchor]
        for each in others:
            if anchor.track.end - each.track.end > LONGEST_WAIT:
                each.was_late = self._now
        # One microphone that seems to be far ahead of the anchor may only be lined up wrongly.
        ahead = sum(each.track.end - anchor.track.end > LONGEST_WAIT for each in others)
        if ahead > 1 or (ahead and self._now - anchor.arrived > STALLED):
            anchor.was_late = self._now
        return [anchor, *filter(self._is_working, others)]

    def _give(self, in_use: list[_Microphone], until: int) -> list[Samples]:
        tracks, blocks = [each.track for each in in_use], list[Samples]()
        for each in in_use:
            each.used = self._now
        if tracks != self._beam.tracks:
            self._beam = Beam(tracks)
        while len(tracks) == 1 and self._given + BLOCK <= until:
            blocks.append(tracks[0].read(self._given, BLOCK))
            self._given += BLOCK
        while self._given + FRAME <= until:
            blocks.extend(self._beam.step(self._given).reshape(-1, BLOCK))
            self._given += STEP
        return blocks


def in_step(sounds: Mapping[str, Iterable[Samples]]) -> Iterator[tuple[str, Samples]]:
    """The blocks of recordings that began together, as they would have arrived."""
    for blocks in zip_longest(*sounds.values()):
        yield from (
            (source, block) for source, block in zip(sounds, blocks, strict=True) if block is not None
        )
