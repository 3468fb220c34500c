"""Refusals as sentences: the reason, and the way out."""

from engine.refusals import Reason, Refusal

_SENTENCES = {
    Reason.TOO_FEW_PLAYERS: "Three Man needs at least {} players, named with commas between; you gave {}.",
    Reason.TOO_MANY_PLAYERS: "A table seats {} players at most.",
    Reason.ALREADY_PLAYING: "{} is playing already. A newcomer needs a nickname.",
    Reason.NOT_PLAYING: "{} is not one of the players.",
    Reason.LAST_PLAYER: "{} is the last one here. To finish, say: end the game.",
    Reason.AWAY: "{0} is away. When they return, say: {0} is back.",
    Reason.NOT_AWAY: "{} is at the table already.",
    Reason.WAITING_FOR_PLAYERS: "It takes two to play. Tell me when someone is back.",
    Reason.PAUSED: "The game is paused. To go on, say: resume the game.",
    Reason.NOT_PAUSED: "The game is not paused.",
    Reason.OUT_OF_TURN: "I had {1} rolling. Is it {0}'s turn?",
    Reason.WHICH_DICE: "Which two dice?",
    Reason.OTHER_DIE: "And the other die?",
    Reason.NO_DICE_TO_GIVE: "The dice can be given only when a roll allows it.",
    Reason.NO_SUCH_NUMBER: "That can't be {}. Call it again.",
    Reason.ONE_DIE_EACH: "{} has only one die.",
    Reason.BOTH_DICE_TO_ONE: "Both dice go to one player.",
    Reason.NO_DRINKS_TO_GIVE: "There are none to give out until a roll allows it.",
    Reason.TOO_MANY_DRINKS: "There are only {} to give.",
    Reason.NOT_YOURSELF: "{}, pick someone else, or say: skip it.",
    Reason.NAMED_TWICE: "{} was named twice.",
    Reason.NO_RULE_TO_MAKE: "A rule can be made only when a roll allows it.",
    Reason.NO_RULE_TO_DROP: "There is no such made-up rule to drop.",
    Reason.NO_RACE: "There was no race.",
    Reason.NO_QUESTION: "That doesn't answer the question.",
    Reason.NO_SIX_MAN: "There is no Six Man unless you turn on six-man.",
    Reason.NO_PENALTY: "Bad sums are free unless you turn on arithmophobia.",
    Reason.NOTHING_TO_TAKE_OFF: "{} has none to take off.",
    Reason.UNKNOWN_OPTION: "There is no option called {}.",
    Reason.ALREADY_ON: "The option {} is on already.",
    Reason.ALREADY_OFF: "The option {} is off already.",
    Reason.CONTRADICTS: "The options {} and {} contradict each other. Choose one.",
    Reason.NEEDS_LONG_TURNS: "The option {} contradicts {}, where a turn is one roll.",
    Reason.ENDLESS_TURN: "Under these rules no roll would ever end a turn.",
    Reason.UNKNOWN_SET: "There is no rule set called {}.",
    Reason.UNPLAYABLE_RULE: "I can't keep that rule. Say it in one short sentence.",
    Reason.TOO_MANY_RULES: "I can keep {} of your own rules at most. Drop one first.",
    Reason.OVER: "The game is over. For another, say: new game.",
    Reason.PASSED_ALREADY: "The game is past that already.",
    Reason.NO_SUCH_ROLL: "That roll can no longer be changed.",
    Reason.NO_ROLL_OF_THEIRS: "I have no such roll of {}'s among the last {}.",
    Reason.LATER_ROLL: "Then {}'s later roll could not stand. Nothing is changed. Set a tally instead.",
    Reason.TURN_WOULD_MOVE: "Then it would not be {}'s turn. Nothing is changed. Set a tally instead.",
    Reason.SAYS_TO_DRINK: "Those words ask for one, so they are kept from anyone with water or a limit.",
    Reason.OUT_OF_RANGE: "That can't be {}. Call it again, from one to {}.",
}

# These say what to do next, or ask it, so the usual prompt would only get in the way.
SELF_CONTAINED = {
    Reason.WAITING_FOR_PLAYERS,
    Reason.PAUSED,
    Reason.OVER,
    Reason.OUT_OF_TURN,
    Reason.WHICH_DICE,
    Reason.OTHER_DIE,
}


def explain(refusal: Refusal) -> str:
    return _SENTENCES[refusal.reason].format(*refusal.about)
