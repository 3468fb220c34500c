"""The questions that the table hears when its rules change."""

from collections.abc import Iterable

from engine.actions import Action, NoDrink, SetTurnLength, SwitchRules, Teach
from engine.events import Learnt
from engine.game import Game
from engine.play import apply
from engine.renaming import names_in
from engine.rules.effects import Drink, MoveHat
from engine.rules.file import SETS
from engine.rules.lessons import Overlap
from engine.rules.schema import Rule, RuleSet
from grammar.commands import Preferences
from grammar.replies.clauses import effects, occasion, roll_of, whom
from grammar.replies.finishing import FOR_POINTS
from grammar.replies.rules import turn_length
from grammar.words import listed, sentence

RuleChange = Teach | NoDrink | SetTurnLength | SwitchRules


def read_back(action: Action, game: Game, preferences: Preferences) -> str | None:
    """What to ask before an action that needs a yes. One that the game would refuse is refused now."""
    if not isinstance(action, RuleChange):
        return None
    after, happened = apply(game, action)
    match action:
        case Teach():
            learnt = (event for event in happened if isinstance(event, Learnt))
            changes = [change(each.lesson.rule, each.overlap, game.rules, preferences) for each in learnt]
            stuck = _moves_the_hat(game.rules) and not _moves_the_hat(after.rules)
            spared = [player for player in game.on_water if player in names_in(action)]
            changes += ["Then no roll moves the hat."] * stuck + [
                f"{player} stays on water." for player in spared
            ]
            return " ".join([*changes, "Keep it?"])
        case NoDrink(words):
            to_whom = "to players of any age" if preferences.points else "even to someone on water"
            return sentence(f'shall I say "{listed(words)}" {to_whom}?')
        case SetTurnLength(turn):
            return f"{turn_length(turn, preferences)} Keep it?"
        case SwitchRules(name) if game.rules.lessons or game.rules.name not in SETS:
            return f"Drop this table's own rules, and play {name}?"
    return None


def change(rule: Rule, overlap: Overlap, rules: RuleSet, preferences: Preferences) -> str:
    """A new rule, and whether it replaces the old ones or adds to them."""
    told = f"{occasion(rule)}: {effects(rule, rules, preferences)}"
    if rule.is_standing:
        return sentence(told)
    if gone := [old for old in (overlap.replaced | overlap.displaced).values() if old.then]:
        told += f", instead of {_old(gone[0], rule)}"
    elif rule.then and overlap.beside:
        told += f", as well as {_old(next(iter(overlap.beside.values())), rule)}"
    elif rule.then:
        told += ", as well as any other rule"
    return sentence(told)


def _old(old: Rule, new: Rule) -> str:
    match old.then, new.then:
        case (Drink(who, 1),), (Drink(other),) if who != other and old.when.rolls == new.when.rolls:
            return whom(who)
    return f"the rule for {roll_of(old.when)}" if old.when != new.when else "the old rule"


def _moves_the_hat(rules: RuleSet) -> bool:
    """Once somebody has it."""
    return any(rule.does(MoveHat) for rule in rules.rules.values() if rule.when.hat != "nobody")


def is_it_a_drink(preferences: Preferences) -> str:
    return "Is that only for adults?" if preferences.points else "Is that a drink?"


def drink_question(game: Game, preferences: Preferences) -> str | None:
    """With the reason that it matters, if it does to anyone here."""
    protected = [player for player in game.players if game.care.protects(game.seat(player))]
    if preferences.points:
        why = FOR_POINTS
    elif protected:
        whom = "the table" if protected == game.players else listed(protected)
        why = f"I'm looking after {whom}."
    elif preferences.sips:
        why = "We only take sips."
    else:
        return None
    return f"{why} {is_it_a_drink(preferences)}"


def kept_as_a_drink(preferences: Preferences) -> str:
    if preferences.points:
        return "Then it is left out while we play for points."
    return "Then it is not for anyone with water or a limit."


def doubtful_words(actions: Iterable[Action]) -> tuple[str, ...]:
    """The words that these teach, and of which only the table can say whether they are a drink."""
    rules = (
        each.rule for action in actions if isinstance(action, Teach) for each in (action.lesson, *action.also)
    )
    return tuple(dict.fromkeys(text for rule in rules if not rule.says_to_drink for text in rule.drink_words))
