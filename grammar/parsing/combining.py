"""What the calls of one breath add up to: a change of mind, a correction, or several things at once."""

from collections.abc import Sequence

from engine import actions as do
from engine import care
from engine.game import Game
from engine.values import FACES
from grammar import commands as ask
from grammar.commands import Command
from grammar.parsing.judging import ANSWERS, DICE, QUESTIONS, Part
from grammar.phrases.asides import REPAIRS, Role
from grammar.phrases.phrase import WHO, Topic, singles, together

_ONE_BACK = (ask.Undo(), ask.Undo(reroll=True), ask.Undo(reroll=True, or_news=True))
_AWAITED = {DICE: {Topic.HANDED, Topic.OTHER_DIE, Topic.DOUBLES}, ANSWERS: {*WHO, Topic.RULE}}


def combined(
    parts: Sequence[Part], calls: Sequence[Part], topics: frozenset[Topic], game: Game | None
) -> Command | None:
    """One command for the calls that stand."""
    commands: list[Command] = []
    repairs: set[Role] = set()  # said since the last call
    corrects = False
    for place, part in enumerate(parts):
        if part.role in REPAIRS:
            repairs.add(part.role)
        if not (command := part.command):
            continue
        if part not in calls:
            if place and parts[place - 1].role is Role.NEGATION and isinstance(command, do.Roll):
                corrects |= bool(commands) and isinstance(commands[0], do.Roll)  # "four six, not four five"
                repairs.add(Role.SECOND_THOUGHT)
            elif _is_bare(part) and any(
                _is_bare(p) and p in calls for p in parts[max(place - 1, 0) : place + 2]
            ):
                return None  # "three, two, one, blast off"
            continue
        if commands and commands[-1] in _ONE_BACK and isinstance(command, (*DICE, *ANSWERS, ask.Correction)):
            commands.pop()  # "scratch that, four and six"
            repairs.add(Role.REPAIR)
        if isinstance(command, ask.Correction):
            command = command.command
            repairs.add(Role.REPAIR)
        if repairs and commands and (changed := _changed(commands[-1], command)):
            commands[-1] = changed
        else:
            corrects |= all(isinstance(c, QUESTIONS) for c in commands) and _corrects(
                repairs, command, topics, game
            )
            commands += singles(command)
        repairs = set()
    if Role.REPAIR in repairs and len(commands) == 1:  # "four and six, I meant"
        corrects |= isinstance(commands[0], DICE + ANSWERS)
    whole = together(_compatible(_one_gift(_one_roll([*dict.fromkeys(commands)]))))
    return ask.Correction(whole) if whole and corrects else whole


def _is_bare(part: Part) -> bool:
    return bool(part.phrase and part.phrase.bare)


def _changed(first: Command, second: Command) -> Command | None:
    """What a change of mind leaves, if the second call is one. A lone number replaces the last number."""
    match first, second:
        case do.Roll((kept, _), by), do.RollNumber(face) if face in FACES:
            return do.Roll((kept, face), by)
        case do.GiveDrinks(((player, _),)), do.RollNumber(count):
            return do.GiveDrinks(((player, count),))
        case do.GiveDrinks(((_, count),)), do.Pick((player,)):
            return do.GiveDrinks(((player, count),))
    alike = type(first) is type(second) or any(
        isinstance(first, k) and isinstance(second, k) for k in _AWAITED
    )
    return second if alike else None


def _corrects(repairs: set[Role], command: Command, topics: frozenset[Topic], game: Game | None) -> bool:
    """A second thought before news, or before what the referee is waiting for, is only a hesitation."""
    if Role.REPAIR in repairs:
        return isinstance(command, do.Action | ask.Several | ask.Doubles)
    if isinstance(command, do.Roll) and game and game.last and game.last.by != command.by == game.roller:
        return False
    return bool(repairs) and any(
        isinstance(command, kind) and not topics & due for kind, due in _AWAITED.items()
    )


def _one_roll(commands: list[Command]) -> list[Command]:
    """A roll may be said again, or with its total. Numbers that disagree are no call at all."""
    dice = [command for command in commands if isinstance(command, DICE)]
    if len(dice) == 1 < len(commands) and isinstance(lone := dice[0], do.RollNumber) and lone.number in FACES:
        return commands if lone.by else []
    if len(dice) < 2 or all(isinstance(call, do.RollNumber) and call.by for call in dice):
        return commands
    roll = next((call for call in dice if isinstance(call, do.Roll)), None)
    if not roll or not all(_agrees(call, roll) for call in dice):
        return []
    return [command for command in commands if command is roll or command not in dice]


def _agrees(call: Command, roll: do.Roll) -> bool:
    match call:
        case do.Roll(dice):
            return dice == roll.dice
        case do.RollNumber(total):
            return total not in FACES and total == sum(roll.dice)
    return roll.dice[0] == roll.dice[1]


def _one_gift(commands: list[Command]) -> list[Command]:
    """Shares of drinks make one list, and a name beside a fuller answer adds nothing."""
    gifts = [command for command in commands if isinstance(command, do.GiveDrinks)]
    if any(isinstance(command, do.GiveDrinks | do.GiveDice) for command in commands):
        commands = [command for command in commands if not isinstance(command, do.Pick)]
    whole = do.GiveDrinks(tuple(dict(share for gift in gifts for share in gift.shares).items()))
    return [*dict.fromkeys(whole if command in gifts else command for command in commands)]


def _compatible(commands: list[Command]) -> list[Command]:
    """Actions go together, with enquiries after them. Any other request stands alone, but for care."""
    if any(isinstance(command, do.GoAway | do.Leave) for command in commands):  # "Tom's out, skip him"
        commands = [command for command in commands if not isinstance(command, do.SkipTurn | do.Skip)]
    commands = [command for command in commands if not isinstance(command, ask.Guess)] or commands
    meant = [command for command in commands if not isinstance(command, QUESTIONS)]
    if not meant or not isinstance(meant[0], do.Action):
        return [*meant[:1], *filter(care.protects, meant)] or commands[-1:]
    return [
        command
        for command in commands[commands.index(meant[0]) :]
        if isinstance(command, do.Action | ask.Enquiry)
    ]
