"""Changing the rules in play: making one up, teaching one, dropping one, or switching sets."""

from msgspec.structs import replace

from engine.actions import DropRule, MakeRule, NoDrink, SetTurnLength, SwitchRules, Teach
from engine.events import Learnt, RuleDropped, RuleMade, Unlearnt
from engine.game import MadeRule, Memory
from engine.moves.setup import adopt, compatible
from engine.questions import RollOff, WhatRule
from engine.refusals import Reason, Refusal
from engine.rules.effects import Say
from engine.rules.file import SETS, built_in, faults
from engine.rules.lessons import overlap
from engine.rules.rulebook import Rulebook
from engine.rules.schema import Lesson, Rule, When
from engine.step import Step

MAX_LESSONS = 50


def teach(step: Step, action: Teach) -> None:
    if isinstance(step.game.question, WhatRule) and not action.aside:
        step.answer(WhatRule, Reason.NO_RULE_TO_MAKE)
    for lesson in (action.lesson, *action.also):
        _learn(step, lesson)


def _learn(step: Step, lesson: Lesson) -> None:
    game = step.game
    if any(faults(lesson.rule)):
        raise Refusal(Reason.UNPLAYABLE_RULE)
    if len(lessons := game.rulebook.house.lessons) >= MAX_LESSONS:
        raise Refusal(Reason.TOO_MANY_RULES, MAX_LESSONS)
    step.tell(Learnt(lesson, overlap(lesson, game.rules.rules)))
    adopt(step, game.rulebook.amended(lessons=(*lessons, lesson)), game.options)


def make_rule(step: Step, action: MakeRule) -> None:
    step.answer(WhatRule, Reason.NO_RULE_TO_MAKE)
    author = step.game.roller
    rule = MadeRule(author, action.text, action.lesson and replace(action.lesson, author=author))
    step.change(made_rules=(*step.game.made_rules, rule))
    step.tell(RuleMade(rule))
    if rule.lesson:
        _learn(step, rule.lesson)


def drop_rule(step: Step, action: DropRule) -> None:
    """The latest made-up rule that fits, or with none of those the latest house rule."""
    game = step.game
    rules, lessons = list(game.made_rules), game.rulebook.house.lessons

    def fits(text: str) -> bool:
        return f" {action.words}".casefold() in f" {text}".casefold()

    taught = [each for each in lessons if not action.author and fits(" ".join(each.rule.words))]
    if places := [
        place for place, rule in enumerate(rules) if action.author in (None, rule.author) and fits(rule.text)
    ]:
        dropped = rules.pop(places[-1])
        step.change(made_rules=tuple(rules))
        step.tell(RuleDropped(dropped))
        lesson = dropped.lesson
    elif taught:
        step.tell(Unlearnt((lesson := taught[-1]).rule))
    else:
        raise Refusal(Reason.NO_RULE_TO_DROP)
    if lesson:
        adopt(
            step,
            game.rulebook.amended(lessons=tuple(kept for kept in lessons if kept != lesson)),
            game.options,
        )


def no_drink(step: Step, action: NoDrink) -> None:
    """It holds for every rule in those words, whether taught, won or read from a file."""
    if Rule(When(), tuple(map(Say, action.words))).says_to_drink:
        raise Refusal(Reason.SAYS_TO_DRINK)

    def cleared(rule: Rule) -> Rule:
        return replace(rule, drink=False) if rule.words and set(rule.words) <= set(action.words) else rule

    def each_cleared(rules: dict[str, Rule]) -> dict[str, Rule]:
        return {name: cleared(rule) for name, rule in rules.items()}

    def relearnt(lesson: Lesson) -> Lesson:
        return replace(lesson, rule=cleared(lesson.rule))

    game, house = step.game, step.game.rulebook.house
    house = replace(house, rules=each_cleared(house.rules), lessons=tuple(map(relearnt, house.lessons)))
    options = {name: replace(o, rules=each_cleared(o.rules)) for name, o in game.rulebook.options.items()}
    won = (replace(made, lesson=made.lesson and relearnt(made.lesson)) for made in game.made_rules)
    step.change(rulebook=Rulebook(house, options), made_rules=tuple(won))


def set_turn_length(step: Step, action: SetTurnLength) -> None:
    adopt(step, step.game.rulebook.amended(turn=action.turn), step.game.options)


def switch_rules(step: Step, action: SwitchRules) -> None:
    """House rules go with the old set. Made-up rules stay, as do the options that the new set allows."""
    if action.name not in SETS:
        raise Refusal(Reason.UNKNOWN_SET, action.name)
    game = step.game
    won = tuple(lesson for lesson in game.rules.lessons if lesson.author)
    rulebook = built_in(action.name).amended(bathroom_cap=game.rules.bathroom_cap, lessons=won)
    step.change(questions=tuple(q for q in game.questions if not isinstance(q, RollOff)), memory=Memory())
    adopt(step, rulebook, compatible(rulebook, game.options))
    if game.three_man is None and rulebook.house.first_hat == "drawn":
        step.move_hat(game.draw(avoiding=step.game.six_man))
