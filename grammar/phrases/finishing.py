"""What a game is played for, and where it ends."""

from collections.abc import Callable
from typing import Literal

from engine.actions import SetFinishLine
from engine.game import FinishLine
from grammar import commands as ask
from grammar.phrases.phrase import Phrase
from grammar.phrases.slots import Filled
from grammar.words import number

_KIND = "Points and the finish"
_PLAY = "[let's|we] play"
_RARE = 0.05  # each is said once in an evening, so the recogniser listens for only the first wording

SLOTS = {"minute": {number(minute): minute for minute in (30, 15, 45, 10, 20, 40, 50)}}


def _line(kind: Literal["score", "rounds", "minutes"], otherwise: int) -> Callable[[Filled], SetFinishLine]:
    return lambda said: SetFinishLine(FinishLine(kind, said["count"] or otherwise))


def _time(said: Filled) -> SetFinishLine:
    return SetFinishLine(FinishLine("time", (said["number"] or 0) % 12 * 60 + (said["minute"] or 0)))


# fmt: off
PHRASES = (
    Phrase(_KIND, "play for points", f"{_PLAY} for points|(switch to|say|use) points|points mode [on]",
           lambda _: ask.SetPreference("points", True), weight=_RARE),
    Phrase(_KIND, "play for drinks", f"{_PLAY} for drinks|stop playing for points|points mode off",
           lambda _: ask.SetPreference("points", False), weight=_RARE),
    Phrase(_KIND, "play to twenty",
           f"({_PLAY} [up] to|finish line at) (<count>|(a|one) hundred|100) [points|<drinks>]"
           "|first to <count> [points] loses",
           _line("score", 100), weight=_RARE),
    Phrase(_KIND, "play five rounds", f"{_PLAY} [for] <count> (rounds|round)",
           _line("rounds", 1), weight=_RARE),
    Phrase(_KIND, "play for thirty minutes",
           f"{_PLAY} for (<count> (minutes|minute)|(an|one) hour)", _line("minutes", 60), weight=_RARE),
    Phrase(_KIND, "play for half an hour", f"{_PLAY} for half an hour", _line("minutes", 30), weight=0.001),
    Phrase(_KIND, "play until eleven thirty",
           f"{_PLAY} (until|till) (<number> [<minute>|o'clock|00] [pm|am]|midnight)", _time, weight=_RARE),
    Phrase(_KIND, "no finish line", "no finish line|(remove|cancel|lift) the finish line",
           lambda _: SetFinishLine(), weight=_RARE),
)
# fmt: on
