"""What a phrase is. The phrases themselves are in `phrases/`, by subject."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from engine.actions import SetWater
from grammar.commands import Command, Several
from grammar.phrases.slots import Filled

# In place of a player: "I" or "me", and a "he" or "she" that the referee has to ask about.
SPEAKER, SOMEONE = "(me)", "(someone)"


class Topic(Enum):
    """What has to be in the air for a short answer to count."""

    DICE = auto()  # who gets the dice
    ONE_DIE = auto()  # two players hold a die each
    OTHER_DIE = auto()  # one die of a roll has been called
    DOUBLES = auto()  # doubles have been called, but not which
    HANDED = auto()  # handed-over dice have not landed yet
    DRINKS = auto()
    HAT = auto()
    RULE = auto()
    RACE = auto()
    ROLES = auto()  # someone, such as the Thumb Master, may start a race at any time
    CLOCK = auto()
    YES_OR_NO = auto()
    PERSON = auto()  # the referee has asked "Who?"
    WATER = auto()  # someone has just gone on water, and another may follow
    RESULT = auto()  # there is a result to explain
    REPAIR = auto()  # a word of repair has been said in this breath
    AFTERTHOUGHT = auto()  # a spoken call may yet go on


WHO = (Topic.DICE, Topic.DRINKS, Topic.HAT, Topic.RACE)  # the questions that a name answers


class Phrase(NamedTuple):
    kind: str
    example: str
    template: str
    meaning: Callable[[Filled], Command | None]  # None where the words turn out not to fit the game
    topics: tuple[Topic, ...] = ()  # with none, it always counts
    bare: bool = False  # numbers with no lead word, which strict listening ignores
    terse: bool = False  # so common in other talk that a remark beside it is likely to cancel it
    runs_on: bool = False  # so plainly a call that any words may follow it: "to Tom for being late"
    retells: bool = False  # after a roll in the same breath, it only says what that roll does
    listed: int = 0  # how many of its wordings Vosk listens for: the more, the likelier it seems


def together(commands: Iterable[Command]) -> Command | None:
    """One command for any number of them."""
    found = tuple(commands)
    return Several(found) if len(found) > 1 else next(iter(found), None)


def singles(command: Command) -> tuple[Command, ...]:
    return command.commands if isinstance(command, Several) else (command,)


def gives_water(command: Command) -> bool:
    return all(isinstance(each, SetWater) and each.water for each in singles(command))


def each_player(action: Callable[[str], Command]) -> Callable[[Filled], Command | None]:
    return lambda said: together(map(action, said.players))
