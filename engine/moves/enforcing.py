"""Carrying out the rules that fit."""

from typing import assert_never

from engine.events import Forfeits, Met, RoleTaken, Said, WillMissTurn
from engine.game import LEFT, RIGHT
from engine.questions import HandedDice, WhatRule, WhoDrinks, WhoGetsDice, WhoGetsHat, WhoWasLast
from engine.rules import effects as do
from engine.rules.schema import Rule
from engine.step import Step
from engine.values import Dice, Player


class Enforcer:
    """Applies rules to one throw. Hats are read as they were before it: drink first, then the hat moves."""

    def __init__(self, step: Step, roller: Player, dice: Dice = (0, 0), fallen: int = 0) -> None:
        self.step = step
        self.before = step.game
        self.roller = roller
        self.amounts = {"total": sum(dice), "face": max(dice), "fallen": fallen}
        self.again: bool | None = None  # a rule's last word on whether the roller goes again

    def enforce(self, rules: dict[str, Rule]) -> None:
        for rule in rules.values():
            for effect in rule.then:
                self._carry_out(effect, rule)
        if (explained := self.before.explained) is not None:
            new = [name for name in rules if name not in explained]
            self.step.change(explained=(*explained, *new))
            self.step.events += (Met(rules[name]) for name in new)

    def hands_out(self, rule: Rule) -> bool:
        """Whether someone drinks by this rule, or may yet."""
        return any(
            self._named(effect.who) if isinstance(effect, do.Aimed) else True
            for effect in rule.then
            if isinstance(effect, do.HandsOut)
        )

    def _named(self, who: do.Who) -> list[Player]:
        game, roller = self.before, self.roller
        match who:
            case do.Named(name):
                return [player for player in game.players if player.casefold() == name.casefold()]
            case "roller":
                return [roller]
            case "left":
                return [game.neighbour(roller, LEFT)]
            case "right":
                return [game.neighbour(roller, RIGHT)]
            case "opposite":
                return [game.neighbour(roller, len(game.present) // 2)]
            case "previous":
                return [game.following(roller, -1)]
            case "next":
                return [game.following(roller)]
            case "everyone":
                return game.present
            case "others":
                return [player for player in game.present if player != roller]
            case "three-man" | "six-man":
                return [holder] if (holder := game.holder(who)) else []
            case "other-group":
                own = game.seat(roller).group
                return [p for p in game.present if own and game.seat(p).group not in (own, None)]

    def _at_table(self, who: do.Who) -> list[Player]:
        return [player for player in self._named(who) if player in self.before.present]

    def _hand_out(self, who: do.Who, count: int) -> None:
        for player in self._named(who):
            self.step.penalties[player] += count
            self.step.named[player].append(who)

    def _count(self, amount: do.Amount) -> int:
        return amount if isinstance(amount, int) else self.amounts[amount]

    def _carry_out(self, effect: do.Effect, rule: Rule) -> None:
        step, roller = self.step, self.roller
        match effect:
            case do.Drink(who, count):
                self._hand_out(who, self._count(count))
            case do.Finish(who):
                self._hand_out(who, do.FINISH)
                step.finishers.update(self._named(who))
            case do.RollForDrinks(who):
                if holders := self._at_table(who):
                    step.ask(HandedDice(tuple(holders), forced=True))
            case do.Give(count):
                step.ask(WhoDrinks(self._count(count)))
            case do.Pass(style):
                step.ask(WhoGetsDice(bounce=style != "split", split=style == "split-bounce"))
            case do.Race(text):
                step.ask(WhoWasLast(text, bool(rule.drink_words)))
            case do.MoveHat("chosen"):
                step.ask(WhoGetsHat())
            case do.MoveHat(to):
                if (wearer := roller if to == "roller" else None) != step.game.three_man:
                    step.move_hat(wearer)
            case do.TakeRole(role):
                step.change(roles=tuple((dict(step.game.roles) | {role: roller}).items()))
                step.tell(RoleTaken(roller, role))
            case do.MakeRule():
                step.ask(WhatRule())
            case do.Reverse():
                step.reverse()
            case do.Forfeit(who, text):
                if players := self._at_table(who):
                    step.tell(Forfeits(tuple(players), text, bool(rule.drink_words)))
            case do.Say(text, who):
                for player in self._at_table(who) if who else [None]:
                    step.tell(Said(text, player, bool(rule.drink_words)))
            case do.MissTurn():
                step.change_seat(roller, misses_turn=True)
                step.tell(WillMissTurn(roller))
            case do.RollAgain() | do.EndTurn():
                self.again = isinstance(effect, do.RollAgain)
            case do.StartClock():
                pass  # read when the turn comes round
            case _:
                assert_never(effect)
