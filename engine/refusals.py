"""Why the game would not allow an action."""

from enum import Enum, auto


class Reason(Enum):
    TOO_FEW_PLAYERS = auto()
    TOO_MANY_PLAYERS = auto()
    ALREADY_PLAYING = auto()
    NOT_PLAYING = auto()
    LAST_PLAYER = auto()
    AWAY = auto()
    NOT_AWAY = auto()
    WAITING_FOR_PLAYERS = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    OUT_OF_TURN = auto()
    WHICH_DICE = auto()
    OTHER_DIE = auto()
    NO_DICE_TO_GIVE = auto()
    NO_SUCH_NUMBER = auto()
    ONE_DIE_EACH = auto()
    BOTH_DICE_TO_ONE = auto()
    NO_DRINKS_TO_GIVE = auto()
    TOO_MANY_DRINKS = auto()
    NOT_YOURSELF = auto()
    NAMED_TWICE = auto()
    NO_RULE_TO_MAKE = auto()
    NO_RULE_TO_DROP = auto()
    NO_RACE = auto()
    NO_QUESTION = auto()
    NO_SIX_MAN = auto()
    NO_PENALTY = auto()
    NOTHING_TO_TAKE_OFF = auto()
    UNKNOWN_OPTION = auto()
    ALREADY_ON = auto()
    ALREADY_OFF = auto()
    CONTRADICTS = auto()
    NEEDS_LONG_TURNS = auto()
    ENDLESS_TURN = auto()
    UNKNOWN_SET = auto()
    UNPLAYABLE_RULE = auto()
    TOO_MANY_RULES = auto()
    OVER = auto()
    PASSED_ALREADY = auto()
    NO_SUCH_ROLL = auto()
    NO_ROLL_OF_THEIRS = auto()
    LATER_ROLL = auto()
    TURN_WOULD_MOVE = auto()
    SAYS_TO_DRINK = auto()
    OUT_OF_RANGE = auto()


class Refusal(Exception):
    """The game is unchanged. `about` holds the players, options or numbers concerned."""

    def __init__(self, reason: Reason, *about: str | int) -> None:
        super().__init__(reason, *about)
        self.reason = reason
        self.about = about
