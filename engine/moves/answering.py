"""Answers to the game's questions: who drinks, who gets the hat, what the rule is."""

from engine.actions import (
    Action,
    DropRule,
    GiveDice,
    GiveDrinks,
    GiveHat,
    MakeRule,
    Pick,
    WasLast,
)
from engine.events import RuleDropped, RuleMade
from engine.game import Game, MadeRule
from engine.questions import WhatRule, WhoDrinks, WhoGetsDice, WhoGetsHat, WhoWasLast
from engine.refusals import Reason, Refusal
from engine.step import Step


def picked(game: Game, action: Pick) -> Action:
    """What names alone mean, as the answer to the open question."""
    match game.question, action.players:
        case WhoGetsDice(), players:
            return GiveDice(players)
        case WhoDrinks(), players:
            return GiveDrinks(tuple((player, None) for player in players))
        case WhoGetsHat(), (player,):
            return GiveHat(player)
        case WhoWasLast(), (player,):
            return WasLast(player)
    raise Refusal(Reason.NO_QUESTION)


def give_drinks(step: Step, action: GiveDrinks) -> None:
    budget = step.answer(WhoDrinks, Reason.NO_DRINKS_TO_GIVE).count
    players = [player for player, _ in action.shares]
    step.at_table(*players)
    if step.game.roller in players:
        raise Refusal(Reason.NOT_YOURSELF, step.game.roller)
    shares = {player: count for player, count in action.shares if count}
    if (left := budget - sum(shares.values())) < 0:
        raise Refusal(Reason.TOO_MANY_DRINKS, budget)
    if splitters := [player for player, count in action.shares if count is None]:
        each, odd = divmod(left, len(splitters))
        shares |= {player: each + (place < odd) for place, player in enumerate(splitters)}
    elif left:
        step.follow_up(WhoDrinks(left))
    step.penalties.update({player: count for player, count in shares.items() if count})


def give_hat(step: Step, action: GiveHat) -> None:
    step.at_table(action.player)
    if action.hat == "three-man":
        step.change(questions=tuple(q for q in step.game.questions if not isinstance(q, WhoGetsHat)))
    elif not step.game.rules.concerns("six-man"):
        raise Refusal(Reason.NO_SIX_MAN)
    step.move_hat(action.player, action.hat)


def was_last(step: Step, action: WasLast) -> None:
    step.answer(WhoWasLast, Reason.NO_RACE)
    step.at_table(action.player)
    step.penalties[action.player] += 1


def make_rule(step: Step, action: MakeRule) -> None:
    step.answer(WhatRule, Reason.NO_RULE_TO_MAKE)
    rule = MadeRule(step.game.roller, action.text)
    step.change(made_rules=(*step.game.made_rules, rule))
    step.tell(RuleMade(rule))


def drop_rule(step: Step, action: DropRule) -> None:
    rules = list(step.game.made_rules)
    if not (places := [place for place, rule in enumerate(rules) if action.author in (None, rule.author)]):
        raise Refusal(Reason.NO_RULE_TO_DROP)
    step.tell(RuleDropped(rules.pop(places[-1])))
    step.change(made_rules=tuple(rules))
