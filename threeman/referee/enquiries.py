"""Answering the table's questions, some of which need more than the game as it stands."""

from engine.actions import DiceCall
from engine.values import Player
from grammar import commands as ask
from grammar.replies.answers import answer, score
from grammar.replies.checks import last_roll
from grammar.replies.finishing import how_long_is_left, standings
from grammar.replies.learning import in_a_nutshell
from grammar.replies.repair import who_rolled
from grammar.replies.why import reasons, rules_applied
from threeman.referee.moves import Moves
from threeman.referee.rolls import recent_rolls, this_roll

Enquiry = ask.Enquiry | ask.LastCall | ask.TimeLeft


def reply_to(enquiry: Enquiry, moves: Moves) -> list[str]:
    """Raises `Refusal` if it is about a player who has gone."""
    game, history, preferences = moves.game, moves.history, moves.preferences
    match enquiry:
        case ask.TimeLeft():
            return how_long_is_left(game, moves.time_of_day, preferences)
        case ask.LastCall(str(player)) if not (game.last and game.last.by == player):
            theirs = next((roll for roll in recent_rolls(history) if player in roll.by), None)
            return [who_rolled(theirs.by, theirs.numbers) if theirs else f"{player} hasn't rolled lately."]
        case ask.LastCall():
            *_, before = [game, *(past.before for past in this_roll(history))]
            return [*last_roll(before, game, preferences), moves.prompt]
        case ask.Why(puzzled=True):
            return in_a_nutshell(_why(None, moves, with_dice=True) if game.last else [], game, preferences)
        case ask.Why(player):
            return [*_why(player, moves), *[f"{player} is on water."] * (player in game.on_water)]
        case ask.Score(None):
            return [*score(game, preferences), *standings(history.states)]
    return answer(enquiry, game, preferences)


def _why(player: Player | None, moves: Moves, with_dice: bool = False) -> list[str]:
    """With nobody named, the rules say most, unless the dice were passed or the table stepped in."""
    for past in this_roll(moves.history):
        is_plain_roll = isinstance(past.action, DiceCall) and not past.before.dice_handed_over
        if (player or not is_plain_roll) and (
            told := reasons(player, past.before, past.action, moves.preferences)
        ):
            return told
    last = moves.game.last
    dice = [who_rolled((last.by,), last.dice)] if with_dice and last and last.dice else []
    spared = [f"{player} was handed nothing for the last roll."] * bool(player)
    return dice + (
        [*spared, *rules_applied(moves.game, moves.preferences)] or ["No rule fits the last roll."]
    )
