"""Something said, typed or tapped to the referee, and what comes back."""

from enum import Enum, auto
from typing import NamedTuple

from engine.events import Event
from engine.values import Dice, Player
from grammar.commands import Command, Request

Source = str  # one of these two, or a phone's own name for itself
VOICE, KEYBOARD = "voice", "keyboard"


class OnSeat(Request, tag="seat"):
    """A seat, as the answer to the open question. When drinks are given out, it gets one."""

    player: Player
    rest: bool = False  # or all that are left


class Line(Request, tag="line"):
    """The call's words were typed, and have yet to be parsed."""

    is_rule: bool = False  # into the box that asks for a rule


class Tap(NamedTuple):
    """What a page sends along with a call."""

    id: str  # the same each time that it is sent
    step: int  # that the page showed when the tap was begun
    seen: int  # that it showed a moment earlier, as the guest may not have noticed the newer ones


class Call(NamedTuple):
    """Times are seconds on the evening's clock."""

    command: Command
    words: str
    source: Source
    start: float = 0
    end: float = 0
    at: float = 0  # when it was decided
    sure: bool = True  # otherwise the referee asks before acting
    speaker: Player | None = None  # known from a claimed seat, or from a player's own microphone
    exact: bool = False  # its button showed what it does: it needs no yes, and continues no earlier call
    rival: Dice | None = None  # another roll that a doubtful one may just as well have been
    tap: Tap | None = None

    def made_at(self, now: float) -> "Call":
        return self._replace(start=now, end=now, at=now)


class Outcome(Enum):
    PLAYED = auto()  # or, if it was a question, answered
    ASKED = auto()  # the referee needs a yes, a name or a die first
    REFUSED = auto()
    IGNORED = auto()  # it was no call, a repeat, or too late


class Reply(NamedTuple):
    heard: str
    said: list[str]
    outcome: Outcome = Outcome.PLAYED
    unprompted: bool = False  # time did it
    events: tuple[Event, ...] = ()
    replace_at: int | None = None  # the step at which dice that disagree with those counted may replace them

    @property
    def accepted(self) -> bool:
        return self.outcome in (Outcome.PLAYED, Outcome.ASKED)

    @property
    def interrupts(self) -> bool:
        """Whether it takes the place of the last announcement."""
        return bool(self.said or (self.heard and self.outcome is not Outcome.IGNORED))
