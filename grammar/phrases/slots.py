"""What each `<slot>` of a template can stand for."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from engine.game import LEFT, RIGHT, FinishLine, Game, Seat
from engine.renaming import names_in
from engine.values import FACES, Dice, Player
from grammar.amounts import read_length, read_number, read_time
from grammar.words import number, plural

# Slots that take any words, and the most that each takes. Text is all the rest of the utterance,
# glue is only words of `classes.GLUE`, and a verb is any word that is no name, number or small word.
FREE = {"text": 500, "newcomer": 4, "etc": 7, "glue": 7, "verb": 1}
# Slots that take the longest stretch that their reader understands.
WHOLE: dict[str, Callable[[Sequence[str]], Any]] = {
    "quantity": read_number,
    "length": read_length,
    "time": read_time,
}
# Slots that take a player's name. A call has to use each <player>, but not one who is <mentioned>.
NAMED = ("player", "mentioned", "chooser", "thrower")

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

_THE_REST = (
    "all|the rest|rest|them all|all of them|everything|lot|whole lot|it all|rest of them|remainder"
    "|what's left|whatever's left|other half"
    "|everything else|all the rest|whatever is left over|what's left over|whole thing|full lot"
    "|remaining ones|the others|all of it"
    "|all those|all these|all of those|all of these|every one of them"
)
_ROUGH_NUMBERS = {"a couple": 2, "a couple of": 2, "a dozen": 12, "dozen": 12, "half a dozen": 6}
_BESIDE = (
    "my {0}|the {0}|{0} of me|guy on my {0}|girl on my {0}|person on my {0}|player on my {0}"
    "|person to my {0}|guy to my {0}|one on my {0}|whoever's on my {0}"
)
# Ways to mean a player without a name. Whoever answers a question is the roller.
_ROLES: dict[str, Callable[[Game], Player | None]] = {
    "three man": lambda game: game.three_man,
    "whoever has the hat": lambda game: game.three_man,
    "six man": lambda game: game.six_man,
    **dict.fromkeys(_BESIDE.format("left").split("|"), lambda game: game.neighbour(game.roller, LEFT)),
    **dict.fromkeys(_BESIDE.format("right").split("|"), lambda game: game.neighbour(game.roller, RIGHT)),
}


def _numbers(values: Iterable[int]) -> dict[str, int]:
    return {number(n): n for n in values}


SLOTS: dict[str, dict[str, Any]] = {
    "face": _numbers(FACES),
    "faces": {plural(n): n for n in FACES},
    "nickname": {"snake eyes": 1, "boxcars": 6, "box cars": 6, "snake eye": 1},
    "joined": {number(10 * tens + units): (tens, units) for tens in FACES[1:] for units in FACES},
    "high": _numbers(range(7, 13)),  # too high for one die
    "sum": _numbers(range(2, 15)),  # as volunteered, which may be wrong
    "number": _numbers(range(1, 13)),
    "count": _numbers(range(1, 100)),
    "share": _numbers(range(1, 25)) | _ROUGH_NUMBERS,
    "rest": dict.fromkeys(_THE_REST.split("|")),
    "half": {"half": 2, "half of them": 2},
    "fallen": {"one die": 1, "a die": 1, "one dice": 1, "one of the dice": 1, "one of them": 1, "a dice": 1,
               "both dice": 2, "two dice": 2, "both of them": 2},
    "which": {"last": 0, "latest": 0, "previous": 0, "earlier": 0,
              "second last": 1, "second to last": 1, "next to last": 1},
    "earlier": {"before": 0, "before last": 1, "before that": 1, "just now": 0},
    "role": _ROLES,
    "group": {"one": 1, "two": 2},
    "option": {spoken: option for option, forms in _SPOKEN_OPTIONS.items() for spoken in forms},
}  # fmt: skip


class Filled:
    """The slots of one phrase, in the order said, with its words and the game if there is one."""

    def __init__(self, values: Iterable[tuple[str, Any]], words: str, game: Game | None) -> None:
        self.words, self.game = words, game
        self._read: set[str] = set()
        self._values = [(slot, game and value(game) if slot == "role" else value) for slot, value in values]

    def all(self, *slots: str) -> tuple[Any, ...]:
        self._read.update(slots)
        return tuple(value for slot, value in self._values if slot in slots)

    def __getitem__(self, slot: str) -> Any:
        return next(iter(self.all(slot)), None)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.all("player", "role")

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.game.seats if self.game else ()

    @property
    def fits_the_game(self) -> bool:
        """Whether a name that only repeats what the game knows is right: "Sam gives them to Tom"."""
        if not (game := self.game):
            return True
        choosers, throwers = {game.roller, game.three_man, game.six_man}, {game.last and game.last.by}
        return choosers.issuperset(self.all("chooser")) and throwers.issuperset(self.all("thrower"))

    def is_passed_over(self, command: object) -> bool:
        """Whether the command that was made of these slots leaves out a name, a number or a time."""
        unread = any(
            isinstance(value, int | FinishLine)
            for slot, value in self._values
            if slot not in {*self._read, "half"}
        )
        return unread or not set(names_in(command)).issuperset(self.players)

    @property
    def dice(self) -> Dice:
        """Two faces, or one face named for both dice."""
        faces = self.all("face", "faces", "nickname")
        return faces[0], faces[-1]
