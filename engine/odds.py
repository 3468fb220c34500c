"""What a rule set does to a table in the long run, worked out by playing every roll from every position."""

from collections import Counter, defaultdict
from functools import cache
from itertools import starmap
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine import questions
from engine.actions import Action, GiveDice, GiveDrinks, GiveHat, Roll, Skip, WasLast
from engine.events import Drinks
from engine.game import LEFT, RIGHT, Game, Seat, Turn
from engine.play import apply
from engine.rules.effects import Drink, Forfeit, MakeRule, Say, TakeRole, Who
from engine.rules.rulebook import Rulebook
from engine.rules.schema import Rule, RuleSet, When
from engine.values import ROLLS, Dice

ROLLER = "0"


class Odds(NamedTuple):
    """Drinks for each roll of the game. Whoever wears the hat counts in their seat's role as well."""

    table: float
    three_man: float
    roller: float
    left: float
    right: float
    given: float  # by a player's choice or a race, so to nobody in particular
    hat_stays: float | None  # rolls; None if it never moves


class Position(NamedTuple):
    """All that bears on the next roll, seen from the roller's seat."""

    hat: int | None  # seats to the left
    clockwise: bool = True
    rolls: int = 0
    doubles: int = 0


def chance(dice: Dice) -> float:
    return (1 if dice[0] == dice[1] else 2) / 36


def relevant(rules: RuleSet) -> RuleSet:
    """The rules that bear on the odds. Where two sets agree on these, one calculation serves both."""
    displaced = {name for rule in rules.rules.values() for name in rule.instead_of}
    kept, drinks = {}, defaultdict[When, Counter[Who]](Counter)
    for name, rule in rules.on("roll").items():
        effects = [
            effect for effect in rule.then if not isinstance(effect, MakeRule | Forfeit | Say | TakeRole)
        ]
        if not (rule.instead_of or name in displaced):
            # Plain drinks only add up, so hundreds of rules cost no more to play than a few.
            for drink in [e for e in effects if isinstance(e, Drink) and isinstance(e.count, int)]:
                drinks[rule.when][drink.who] += int(drink.count)
                effects.remove(drink)
        if effects or rule.instead_of:
            kept[name] = Rule(rule.when, tuple(effects), rule.instead_of)
    kept |= {str(when): Rule(when, tuple(starmap(Drink, sums.items()))) for when, sums in drinks.items()}
    return replace(rules, rules=kept, lessons=())


def odds(rules: RuleSet, players: int) -> Odds:
    """The exact long-run average of a table that passes and gives all it can, and misses no turn."""
    table = _Table(relevant(rules), players)
    positions = [Position(None if rules.first_hat == "nobody" else 0)]
    moves, gains = {}, []
    for position in positions:  # grows as new ones are reached
        moves[position], gain = table.roll_from(position)
        gains.append([gain[role] for role in Odds._fields])
        positions += [reached for reached in moves[position] if reached not in positions]
    chain = np.array([[moves[start].get(end, 0) for end in positions] for start in positions])
    chain = (chain + np.eye(len(chain))) / 2  # the same limit, even where play goes round in a fixed cycle
    for _ in range(20):
        chain = chain @ chain
    *drinks, hat_moves = (chain[0] @ np.array(gains)).tolist()
    return Odds(*drinks, hat_stays=1 / hat_moves if hat_moves > 1e-9 else None)  # type: ignore[misc]


def rule_counts(rules: RuleSet) -> dict[str, int]:
    """On how many of the 36 rolls each rule applies, when a player without the hat opens a turn."""
    game, counts = _Table(rules, 4).game(Position(1)), Counter[str]()
    for dice in ROLLS:
        throw = apply(game, Roll(dice))[0].last
        counts.update(dict.fromkeys(throw.rules if throw else (), round(36 * chance(dice))))
    return {name: counts[name] for name in game.rules.rules if counts[name]}


class _Table:
    def __init__(self, rules: RuleSet, players: int) -> None:
        self.rulebook = Rulebook(replace(rules, lessons=()), {})
        self.seats = tuple(Seat(str(place), group=2 if place % 2 else 1) for place in range(players))
        conditions = [rule.when for rule in rules.rules.values()]
        # Count only as far as some rule can tell, so that positions are few.
        self.tells_first_roll = any(when.first_roll is not None for when in conditions)
        self.doubles_cycle = int(np.lcm.reduce([when.doubles_in_turn or 1 for when in conditions]))
        self.gift, self.choices = cache(self._gift), cache(self._choices)

    def game(self, position: Position) -> Game:
        hat, turn = position.hat, Turn(ROLLER, position.rolls, position.doubles)
        wearer, six_man = None if hat is None else str(hat), str(((hat or 0) + 2) % len(self.seats))
        return Game(self.rulebook, self.seats, turn, 0, (), wearer, six_man, position.clockwise)

    def roll_from(self, position: Position) -> tuple[dict[Position, float], dict[str, float]]:
        """Where one roll leads, and the drinks on the way, each weighted by its chance."""
        game = self.game(position)
        roles = {"three_man": game.three_man, "roller": ROLLER}
        roles |= {"left": game.neighbour(ROLLER, LEFT), "right": game.neighbour(ROLLER, RIGHT)}
        moves, gain = defaultdict[Position, float](float), defaultdict[str, float](float)
        for dice in ROLLS:
            after, events = apply(game, Roll(dice))
            drinks = defaultdict[str | None, float](float)
            drinks.update((event.player, event.count) for event in events if isinstance(event, Drinks))
            for question in after.questions:
                if isinstance(question, questions.HandedDice):  # a rule names who rolls for drinks
                    drinks[question.holders[0]] += sum(chance(second) * sum(second) for second in ROLLS)
                    continue
                kept, given = self.gift(question)
                drinks[ROLLER] += kept
                drinks["anyone"] += given
            gain["table"] += chance(dice) * sum(drinks.values())
            for role, player in (roles | {"given": "anyone"}).items():
                gain[role] += chance(dice) * drinks[player]
            for end in (ends := self._settled(after)):
                moves[self._position(end)] += chance(dice) / len(ends)
                gain["hat_stays"] += chance(dice) / len(ends) * (end.three_man != game.three_man)
        return moves, gain

    def _settled(self, game: Game) -> list[Game]:
        """Each equally likely game once the questions are out of the way."""
        if questions.WhoGetsHat() in game.questions:
            return self.choices(game.turn, game.clockwise)
        return [apply(replace(game, questions=game.questions[:1]), Skip())[0] if game.questions else game]

    def _choices(self, turn: Turn, clockwise: bool) -> list[Game]:
        game = replace(self.game(Position(0, clockwise)), turn=turn, questions=(questions.WhoGetsHat(),))
        return [apply(game, GiveHat(seat.player))[0] for seat in self.seats[1:]]

    def _position(self, game: Game) -> Position:
        hat = None if game.three_man is None else (int(game.three_man) - int(game.roller)) % len(self.seats)
        rolls = min(game.turn.rolls, self.tells_first_roll)
        return Position(hat, game.clockwise, rolls, game.turn.doubles % self.doubles_cycle)

    def _gift(self, question: questions.Question) -> tuple[float, float]:
        """The drinks that answering brings on the roller, and on others."""
        game = Game(self.rulebook, self.seats[:2], Turn(ROLLER), 0, questions=(question,))
        answers: list[tuple[Action, float]]
        match question:
            case questions.WhoGetsDice():
                answers = [(GiveDice(("1",)), 1)]
            case questions.HandedDice() | questions.BouncedDice():
                answers = [(Roll(dice), chance(dice)) for dice in ROLLS]
            case questions.WhoDrinks():
                answers = [(GiveDrinks((("1", None),)), 1)]
            case questions.WhoWasLast():
                answers = [(WasLast("1"), 1)]
            case _:
                answers = []
        kept = given = 0.0
        for answer, likelihood in answers:
            after, _ = apply(game, answer)
            more = self.gift(after.question) if after.question else (0, 0)
            kept += likelihood * (after.seats[0].drinks + more[0])
            given += likelihood * (after.seats[1].drinks + more[1])
        return kept, given
