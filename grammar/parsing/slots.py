"""What each `<slot>` of a template can stand for."""

from collections.abc import Iterable
from typing import Any

from engine.values import FACES, TOTALS, Dice, Player
from grammar.words import number, plural

# Slots that take any words, and the most that each takes.
FREE = {"text": 200, "newcomer": 4}

_SPOKEN_OPTIONS = {
    "sloppy-jalopy": ["sloppy jalopy", "jalopy"],
    "snake-eyes": ["snake eyes"],
    "six-man": ["six man"],
    "bathroom": ["bathroom", "bathroom clock"],
    "arithmophobia": ["arithmophobia", "arithmetic", "bad math", "a rhythm of phobia"],
    "social": ["social"],
    "pass-doubles": ["pass doubles"],
    "triple-doubles": ["triple doubles"],
    "party-foul": ["party foul"],
    "sloppy-hat": ["sloppy hat"],
    "ones": ["ones"],
    "opposite-sex": ["opposite sex"],
    "virgin": ["virgin"],
    "high-five": ["high five"],
}
_CORRECTIONS = (
    "correction",
    "no i said",  # "I said" alone is how a missed call is repeated
    "no i meant",
    "i meant",
    "no it was",
    "make that",
    "change that to",
    "actually it was",
)


def _numbers(values: Iterable[int]) -> dict[str, int]:
    return {number(n): n for n in values}


SLOTS: dict[str, dict[str, Any]] = {
    "face": _numbers(FACES),
    "faces": {plural(n): n for n in FACES},
    "nickname": {"snake eyes": 1, "boxcars": 6, "box cars": 6},
    "total": _numbers(TOTALS),
    "sum": _numbers(range(2, 15)),  # as volunteered, which may be wrong
    "number": _numbers(range(1, 13)),
    "count": _numbers(range(1, 100)),
    "share": _numbers(range(1, 25)),
    "rest": dict.fromkeys(["all", "the rest", "rest", "them all", "all of them", "everything"]),
    "fallen": {"one die": 1, "a die": 1, "one dice": 1, "one of the dice": 1, "both dice": 2, "two dice": 2},
    "group": {"one": 1, "two": 2},
    "option": {spoken: option for option, forms in _SPOKEN_OPTIONS.items() for spoken in forms},
    "correction": dict.fromkeys(_CORRECTIONS, True),
}


class Filled:
    """The slots of one utterance, in the order said."""

    def __init__(self, values: Iterable[tuple[str, Any]]) -> None:
        self._values = list(values)

    def all(self, *slots: str) -> tuple[Any, ...]:
        return tuple(value for slot, value in self._values if slot in slots)

    def __getitem__(self, slot: str) -> Any:
        return next(iter(self.all(slot)), None)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.all("player")

    @property
    def dice(self) -> Dice:
        """Two faces, or one face named for both dice."""
        faces = self.all("face", "faces", "nickname")
        return faces[0], faces[-1]
