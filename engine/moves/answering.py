"""Answers to the game's questions: who drinks, who gets the hat, who was last."""

from engine.actions import Action, GiveDice, GiveDrinks, GiveHat, Pick, WasLast
from engine.game import Game
from engine.moves import opening
from engine.questions import RollForHat, WhoDrinks, WhoGetsDice, WhoGetsHat, WhoWasLast
from engine.refusals import Reason, Refusal
from engine.step import Step


def picked(game: Game, action: Pick) -> Action:
    """What names alone mean, as the answer to the open question."""
    match game.question, action.players:
        case WhoGetsDice(), players:
            return GiveDice(players)
        case WhoDrinks(), players:
            return GiveDrinks(tuple((player, None) for player in players))
        case WhoGetsHat() | RollForHat(), (player,):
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
    game = step.game
    if action.hat == "six-man":
        if not game.rules.concerns("six-man"):
            raise Refusal(Reason.NO_SIX_MAN)
    elif isinstance(game.question, RollForHat):
        opening.win_hat(step, action.player)
        return
    elif WhoGetsHat() in game.questions:
        step.change(questions=tuple(q for q in game.questions if q != WhoGetsHat()))
        if game.rules.play_follows_hat:
            step.change_turn(over=True, resumes_after=action.player)
    step.move_hat(action.player, action.hat)


def was_last(step: Step, action: WasLast) -> None:
    if step.game.roles and not any(isinstance(question, WhoWasLast) for question in step.game.questions):
        step.from_roll = False  # a Thumb Master starts a race whenever they like
    else:
        step.answer(WhoWasLast, Reason.NO_RACE)
    step.at_table(action.player)
    step.penalties[action.player] += 1
