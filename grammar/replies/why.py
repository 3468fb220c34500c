"""Why a player was handed something."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from engine import actions as do
from engine.events import Drinks, Matched, Owes
from engine.game import Game
from engine.play import apply
from engine.questions import BouncedDice, HandedDice
from engine.refusals import Refusal
from engine.rules.effects import Who
from engine.values import Player
from grammar.commands import Preferences
from grammar.replies.rules import as_it_applied, recite
from grammar.replies.terms import amount, dice_name
from grammar.words import listed, number, sentence


def reasons(player: Player | None, before: Game, action: do.Action, preferences: Preferences) -> list[str]:
    """Nothing if the action handed nothing to that player, or with none named, to anyone."""
    with suppress(Refusal):  # of a step that an older release saved
        after, happened = apply(before, action)
        handed = [e for e in happened if isinstance(e, Drinks | Owes) and player in (None, e.player)]
        if handed and isinstance(action, do.DiceCall) and before.dice_handed_over:
            matched = any(isinstance(event, Matched) for event in happened)
            return [_passed_dice(before, after, handed, matched)]
        if handed:
            return [*_cause(before, action, after, handed, preferences)]
    return []


def rules_applied(game: Game, preferences: Preferences, naming: Collection[Who] = ()) -> list[str]:
    """Those of the last roll: all of them, or those that name any of these."""
    rules, names = game.rules.rules, game.last.rules if game.last else ()
    return [
        as_it_applied(name, game, preferences)
        for name in names
        if name in rules
        and (not naming or any(getattr(effect, "who", None) in naming for effect in rules[name].then))
    ]


def _passed_dice(before: Game, after: Game, handed: list[Drinks | Owes], matched: bool) -> str:
    dice = dice_name(after.last.dice) if after.last and after.last.dice else number(handed[0].count)
    giver, holders = before.roller, listed(before.holders)
    if isinstance(before.question, BouncedDice):
        return f"The dice came back to {giver}, who rolled {dice}, and that counts double."
    if isinstance(before.question, HandedDice) and before.question.forced:
        return f"{holders} had to roll for it, and rolled {dice}."
    passed = f"{giver} passed the dice to {holders}, and they came up {dice}"
    if matched:
        return f"{passed}. Doubles go back on the giver."
    return f"{passed}. Passed dice count what they show."


def _cause(
    before: Game, action: do.Action, after: Game, handed: list[Drinks | Owes], preferences: Preferences
) -> Iterator[str]:
    names = listed([each.player for each in handed])
    match action:
        case do.BreakRule():
            yield f"The table called a penalty on {names}."
        case do.ComeBack():
            yield f"{names} was handed {amount(handed[0].count, preferences)} while away."
        case do.Join():
            yield from (recite(rule, after.rules, preferences) for rule in after.rules.on("join").values())
        case do.GiveDrinks():
            yield from (f"{before.roller} chose {names}.", *rules_applied(after, preferences))
        case do.WasLast():
            yield from (f"{names} was last in the race.", *rules_applied(after, preferences))
        case _:
            if after.last and after.last.dice:
                yield sentence(f"{after.last.by} rolled {dice_name(after.last.dice)}")
            named = {who for each in handed if isinstance(each, Drinks) for who in each.named}
            yield from rules_applied(after, preferences, named)
