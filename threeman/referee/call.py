"""Something said, typed or tapped to the referee."""

from typing import NamedTuple

from engine.values import Dice, Player
from grammar.commands import Command

Source = str  # one of these two, or a phone's own name for itself
VOICE, KEYBOARD = "voice", "keyboard"


class Call(NamedTuple):
    """Times are seconds on the evening's clock."""

    command: Command
    words: str
    source: Source
    start: float
    end: float
    at: float  # when it was decided
    sure: bool = True  # otherwise the referee asks before acting
    speaker: Player | None = None  # known from a claimed seat, or from a player's own microphone
    exact: bool = False  # its button showed what it does: it needs no yes, and continues no earlier call
    rival: Dice | None = None  # another roll that a doubtful one may just as well have been
