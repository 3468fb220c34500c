"""Whether the calls in an utterance count, given the words around them, and what they add up to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import actions as do
from grammar import commands as ask
from grammar.commands import Command
from grammar.parsing.asides import Role
from grammar.parsing.phrase import WHO, Phrase, Topic, together

MOST_UNKNOWN = 12  # words in the remarks around a call

_OTHER_TALK = {Role.UNKNOWN, Role.REMARK, Role.COUNTING, Role.UNREAL, Role.WISH}
_STARTS_A_CLAUSE = {Role.HARMLESS, Role.REMARK, Role.NEGATION}
_REPAIRS = {Role.REPAIR, Role.SECOND_THOUGHT}
_DICE = (do.Roll, do.RollNumber, ask.Doubles)
_ANSWERS = (do.Pick, do.GiveDice, do.GiveDrinks, do.GiveHat, do.WasLast, do.MakeRule)
_QUESTIONS = (ask.Enquiry, ask.Repeat, ask.LastCall)
_THROWN = {"rolled", "got", "threw"}
_POLITE = {"can", "could", "would"}


class Part(NamedTuple):
    """A stretch of an utterance: a call, an aside or one unknown word."""

    role: Role
    words: range  # places among the utterance's words
    keys: tuple[str, ...]
    after_pause: bool = False
    asked: bool = False  # a question mark ends its clause
    phrase: Phrase | None = None
    command: Command | None = None
    free: range = range(0)  # the words in its slots that take any words


def standing(parts: Sequence[Part]) -> list[Part]:
    """The calls that nothing around them cancels."""
    unknown = sum(part.role is Role.UNKNOWN for part in parts)
    if unknown > MOST_UNKNOWN:
        return []
    chatty = any(part.role in _OTHER_TALK - {Role.WISH} for part in parts)
    found: list[Part] = []
    unreal = wished = False
    for clause in _clauses(parts):
        roles = {part.role for part in clause}
        if not roles & {Role.UNKNOWN, Role.CALL} and Role.UNREAL in roles:  # "double sixes, if only"
            found.clear()
        if Role.WISH in roles:
            found = [call for call in found if not (_could_be_wished(call) and _is_doubles(call))]
        unreal, wished = unreal or Role.UNREAL in roles, wished or Role.WISH in roles
        for call in clause:
            if not call.phrase or Role.NEGATION in roles or roles & _OTHER_TALK - {Role.WISH}:
                continue
            wish = wished or (_is_doubles(call) and any(part.keys == ("please",) for part in parts))
            in_doubt = unreal or (
                call.asked and isinstance(call.command, do.Action) and clause[0].keys[0] not in _POLITE
            )
            if not (
                (call.phrase.terse and chatty)
                or (wish and _could_be_wished(call))
                or (Role.WISH in roles and isinstance(call.command, _DICE))
                or (in_doubt and not isinstance(call.command, _QUESTIONS))
            ):
                found.append(call)
    return found


def _clauses(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """A pause starts one. After a call, so does a remark; and anything does after a denied call."""
    clause: list[Part] = []
    for part in parts:
        roles = {each.role for each in clause}
        over = Role.CALL in roles and (part.role in _STARTS_A_CLAUSE or Role.NEGATION in roles)
        if clause and (part.after_pause or over):
            yield clause
            clause = []
        clause.append(part)
    yield clause


def _could_be_wished(call: Part) -> bool:
    return isinstance(call.command, _DICE) and _THROWN.isdisjoint(call.keys)


def _is_doubles(call: Part) -> bool:
    command = call.command
    return isinstance(command, ask.Doubles) or (isinstance(command, do.Roll) and len({*command.dice}) == 1)


def meaning(parts: Sequence[Part], calls: Sequence[Part], topics: frozenset[Topic]) -> Command | None:
    """One command for the calls that stand."""
    commands: list[Command] = []
    repairs: set[Role] = set()  # since the last call
    corrects = False
    for place, part in enumerate(parts):
        command = part.command
        if part.role in _REPAIRS:
            repairs.add(part.role)
        elif command and part not in calls:
            if parts[place - 1].role is Role.NEGATION and isinstance(command, do.Roll):
                if commands:  # "four and six, not four and five"
                    corrects = corrects or isinstance(commands[0], do.Roll)
                repairs.add(Role.SECOND_THOUGHT)
            elif part.phrase and part.phrase.bare and _beside_bare_call(parts, place, calls):
                return None  # "three, two, one, blast off"
        elif command:
            if commands and isinstance(commands[-1], ask.Undo) and isinstance(command, _DICE + _ANSWERS):
                commands.pop()  # "scratch that, four and six"
                repairs.add(Role.REPAIR)
            if isinstance(command, ask.Correction):
                command, corrects = command.command, corrects or not commands
            if repairs and commands and _same_kind(commands[-1], command):
                command = _changed(commands.pop(), command)
            elif not commands:
                corrects = corrects or _corrects(repairs, command, topics)
            commands += command.commands if isinstance(command, ask.Several) else [command]
            repairs = set()
    if Role.REPAIR in repairs and len(commands) == 1:  # "four and six, I meant"
        corrects = corrects or isinstance(commands[0], do.Roll)
    whole = together(_merged(commands))
    return ask.Correction(whole) if whole and corrects else whole


def _beside_bare_call(parts: Sequence[Part], place: int, calls: Sequence[Part]) -> bool:
    neighbours = parts[max(place - 1, 0) : place + 2]
    return any(part in calls and part.phrase and part.phrase.bare for part in neighbours)


def _same_kind(first: Command, second: Command) -> bool:
    return type(first) is type(second) or any(
        isinstance(first, kind) and isinstance(second, kind) for kind in (_DICE, _ANSWERS)
    )


def _changed(first: Command, second: Command) -> Command:
    """A change of mind. In "four and five, no, six" it is about the second die."""
    if isinstance(first, do.Roll) and isinstance(second, do.RollNumber) and second.number <= 6:
        return do.Roll((first.dice[0], second.number), first.by)
    return second


def _corrects(repairs: set[Role], command: Command, topics: frozenset[Topic]) -> bool:
    """A second thought before what the referee is waiting for is only a hesitation."""
    if isinstance(command, _ANSWERS) and topics & {*WHO, Topic.RULE}:
        return Role.REPAIR in repairs
    if isinstance(command, _DICE) and topics & {Topic.HANDED, Topic.OTHER_DIE, Topic.DOUBLES}:
        return Role.REPAIR in repairs
    if isinstance(command, _DICE + _ANSWERS):
        return bool(repairs)
    return Role.REPAIR in repairs and isinstance(command, do.Action | ask.Several)


def _merged(commands: Sequence[Command]) -> list[Command]:
    """Each thing once, and shares of drinks as one list. Nothing, if the numbers do not agree."""
    commands = list(dict.fromkeys(commands))
    dice = [command for command in commands if isinstance(command, _DICE)]
    if len(dice) > 1 and not all(isinstance(call, do.RollNumber) and call.by for call in dice):
        roll = next((call for call in dice if isinstance(call, do.Roll)), None)
        if not roll or not all(_agrees(call, roll) for call in dice):
            return []
        commands = [command for command in commands if command is roll or command not in dice]
    gifts = [command for command in commands if isinstance(command, do.GiveDrinks)]
    if gifts or any(isinstance(command, do.GiveDice) for command in commands):
        commands = [command for command in commands if not isinstance(command, do.Pick)]
    if len(gifts) > 1:
        commands[commands.index(gifts[0])] = do.GiveDrinks(_shares(gifts))
    commands = [
        command
        for command in commands
        if command not in gifts[1:] and not (gifts[1:] and command == gifts[0])
    ]
    if len(commands) > 1 and not isinstance(commands[0], do.Action):
        return (
            [c for c in commands if isinstance(c, do.Action)]
            if isinstance(commands[0], _QUESTIONS) and any(isinstance(c, do.Action) for c in commands)
            else commands[:1]
        )
    return [c for c in commands if len(commands) == 1 or isinstance(c, do.Action | ask.Enquiry)]


def _shares(gifts: Sequence[do.GiveDrinks]) -> tuple[tuple[str, int | None], ...]:
    return tuple(dict(share for gift in gifts for share in gift.shares).items())


def _agrees(call: Command, roll: do.Roll) -> bool:
    match call:
        case do.Roll(dice):
            return sorted(dice) == sorted(roll.dice)
        case do.RollNumber(total):
            return total > 6 and total == sum(roll.dice)
    return roll.dice[0] == roll.dice[1]
