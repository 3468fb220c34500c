"""The questions that the table hears when its rules change."""

from collections.abc import Iterable

from engine.actions import Action, NoDrink, SetTurnLength, SwitchRules, Teach
from engine.events import Learnt
from engine.game import Game
from engine.play import apply
from engine.rules.file import SETS
from grammar.commands import Preferences
from grammar.replies.rules import change, turn_length
from grammar.words import listed, sentence

RuleChange = Teach | NoDrink | SetTurnLength | SwitchRules


def read_back(action: Action, game: Game, preferences: Preferences) -> str | None:
    """What to ask before an action that needs a yes. One that the game would refuse is refused now."""
    if not isinstance(action, RuleChange):
        return None
    _, happened = apply(game, action)
    match action:
        case Teach():
            learnt = (event for event in happened if isinstance(event, Learnt))
            changes = [change(each.lesson.rule, each.overlap, game.rules, preferences) for each in learnt]
            return " ".join([*changes, "Keep it?"])
        case NoDrink(words):
            to_whom = "to players of any age" if preferences.points else "even to someone on water"
            return sentence(f'shall I say "{listed(words)}" {to_whom}?')
        case SetTurnLength(turn):
            return f"{turn_length(turn, preferences)} Keep it?"
        case SwitchRules(name) if game.rules.lessons or game.rules.name not in SETS:
            return f"Drop this table's own rules, and play {name}?"
    return None


def is_it_a_drink(preferences: Preferences) -> str:
    return "Is that only for adults?" if preferences.points else "Is that a drink?"


def kept_as_a_drink(preferences: Preferences) -> str:
    if preferences.points:
        return "Then it is left out while we play for points."
    return "Then it is not for anyone with water or a limit."


def drink_words(actions: Iterable[Action]) -> tuple[str, ...]:
    """The words that these teach, and of which the table has yet to say whether they are a drink."""
    lessons = (
        each for action in actions if isinstance(action, Teach) for each in (action.lesson, *action.also)
    )
    return tuple(dict.fromkeys(text for lesson in lessons for text in lesson.rule.drink_words))
