"""The rules editor: the rolls and effects to pick from, and what a rule would do to the table."""

from engine.actions import Teach
from engine.game import MIN_PLAYERS, Game
from engine.moves.setup import with_stand_ins
from engine.play import apply
from engine.refusals import Refusal
from engine.rules import effects as do
from engine.rules.schema import When
from engine.values import FACES, ROLLS, TOTALS
from grammar.commands import Preferences
from grammar.replies.own_words import is_withheld
from grammar.replies.refusals import explain
from grammar.replies.teaching import is_it_a_drink, kept_as_a_drink, read_back
from grammar.replies.terms import dice_name
from grammar.words import number
from threeman.views.pad import Shown

_DRINKERS: dict[do.Who, str] = {
    "left": "The player on the left",
    "right": "The player on the right",
    "opposite": "The player opposite",
    "roller": "The roller",
    "three-man": "The Three Man",
    "everyone": "Everyone",
    "others": "Everyone but the roller",
}
_AMOUNTS: dict[str, do.Amount] = {number(count): count for count in range(1, 6)} | {"the total": "total"}
_ROLLS = {
    **{f"A total of {number(total)}": When(total=total) for total in TOTALS},
    "Doubles": When(doubles=True),
    **{f"A {number(face)} on either die": When(face=face) for face in FACES},
    **{dice_name(dice).capitalize(): When(dice=dice) for dice in ROLLS},
}
_EFFECTS: dict[str, do.Effect | None] = {
    "The roller gives out": do.Give(),
    "The roller passes the dice": do.Pass(),
    "The roller takes the hat": do.MoveHat(),
    "The roller gives the hat away": do.MoveHat("chosen"),
    "The roller makes a rule": do.MakeRule(),
    "The roller is Thumb Master": do.TakeRole("Thumb Master"),
    "The roller rolls again": do.RollAgain(),
    "The roller misses a turn": do.MissTurn(),
    "A race to…": do.Race("touch your nose"),
    "The roller…": do.Forfeit("roller", "sings a song"),
    "The referee says…": do.Say("Truth or dare"),
    "Play reverses": do.Reverse(),
    "Nothing": None,
}


def choices(preferences: Preferences) -> dict[str, object]:
    verb = "gets points" if preferences.points else "drinks"
    effects = {f"{name} {verb}": do.Drink(who) for who, name in _DRINKERS.items()} | _EFFECTS
    return {
        "rolls": list(_ROLLS.items()),
        "effects": [(label, each, isinstance(each, do.Drink | do.Give)) for label, each in effects.items()],
        "amounts": list(_AMOUNTS.items()),
        "question": is_it_a_drink(preferences),
        "yes": "Yes: leave it out" if preferences.points else "Yes: not for anyone on water",
    }


class Preview(Shown):
    read_back: str
    odds: str = ""  # empty for a rule that would be refused


def preview(teach: Teach, game: Game, preferences: Preferences) -> Preview:
    from engine.odds import odds  # slow to import

    players, trial = max(len(game.players), MIN_PLAYERS), with_stand_ins(game)
    try:
        question, taught = read_back(teach, trial, preferences), apply(trial, teach)[0]
    except Refusal as refusal:
        return Preview(explain(refusal))
    now, then = (odds(each.rules, players).table for each in (game, taught))
    figures = f"{now:.2f} → {then:.2f} {preferences.unit}s a roll, at a table of {number(players)}"
    withheld = [kept_as_a_drink(preferences)] * is_withheld(teach.lesson.rule, game, preferences)
    return Preview(" ".join([str(question).removesuffix(" Keep it?"), *withheld]), figures)
