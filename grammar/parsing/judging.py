"""Whether each call in an utterance counts, given the words around it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import actions as do
from grammar import commands as ask
from grammar.commands import Command
from grammar.phrases.asides import Role
from grammar.phrases.phrase import Phrase

MOST_UNKNOWN = 14  # words in the remarks around a call

DICE = (do.Roll, do.RollNumber, ask.Doubles)
ANSWERS = (do.Pick, do.GiveDice, do.GiveDrinks, do.GiveHat, do.WasLast, do.MakeRule)
QUESTIONS = (ask.Enquiry, ask.Repeat, ask.LastCall)

_OTHER_TALK = {Role.UNKNOWN, Role.REMARK, Role.COUNTING, Role.UNREAL}
_THROWN = {"rolled", "got", "threw"}
_LINKS = {"so", "and", "but", "because", "cause", "cos"}
_POLITE = {"can", "could", "would"}
_GIVES_A_REASON = {*_LINKS, "he", "she", "since", "for"}


class Part(NamedTuple):
    """A stretch of an utterance: a call, an aside or one unknown word."""

    role: Role
    words: range  # places among the utterance's words
    keys: tuple[str, ...]
    after_pause: bool = False
    asked: bool = False  # a question mark follows it
    phrase: Phrase | None = None
    command: Command | None = None
    free: range = range(0)  # the words of a made-up rule or a newcomer's name


def standing(parts: Sequence[Part]) -> list[Part]:
    """The calls that nothing around them cancels."""
    if sum(part.role is Role.UNKNOWN for part in parts) > MOST_UNKNOWN:
        return []
    found: list[Part] = []
    earlier: set[Role] = set()
    for clause in _clauses(parts):
        roles = _roles(clause)
        earlier |= roles
        if Role.UNREAL in roles and not roles & {Role.UNKNOWN, Role.CALL}:  # "double sixes, if only"
            found.clear()
        if Role.WISH in roles:  # "double sixes, come on"
            found = [call for call in found if not (_could_be_wished(call) and _is_doubles(call))]
        found += [
            call
            for call in clause
            if call.phrase
            and not _embedded(call, call.phrase, clause)
            and not _unreal(call, earlier, clause, parts)
            and not (call.phrase.terse and _amid_talk(call, parts))
        ]
    return found


def _clauses(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """A pause starts one. So do some asides after a call, and anything after a call that is denied."""
    clause: list[Part] = []
    for part in parts:
        call = next((each.command for each in reversed(clause) if each.command), None)
        over = call and (
            part.role in (Role.HARMLESS, Role.NEGATION)
            # "Tom swore so he drinks" is news, and "Tom swore he would come" is not.
            or (part.role is Role.REMARK and (isinstance(call, DICE + ANSWERS) or part.keys[0] in _LINKS))
            or Role.NEGATION in _roles(clause)
        )
        if clause and (part.after_pause or over):
            yield clause
            clause = []
        clause.append(part)
    yield clause


def _roles(parts: Sequence[Part]) -> set[Role]:
    return {part.role for part in parts}


def _embedded(call: Part, phrase: Phrase, clause: list[Part]) -> bool:
    """Whether the call is only part of a longer clause: "I told you four and five", "Tom is out of beer"."""
    place = clause.index(call)
    before, after = clause[:place], clause[place + 1 :]
    possessive = after and after[0].keys[0] == "is"  # "give them to Sam's sister"
    ending = {Role.UNREAL, Role.COUNTING} if phrase.runs_on and not possessive else _OTHER_TALK
    return bool(_roles(before) & {*_OTHER_TALK, Role.NEGATION} or _roles(after) & ending)


def _unreal(call: Part, earlier: set[Role], clause: list[Part], parts: Sequence[Part]) -> bool:
    """Whether it is wished for, supposed or asked about. A question for the referee is always meant."""
    if isinstance(call.command, QUESTIONS):
        return False
    begged = _is_doubles(call) and any(part.keys == ("please",) for part in parts)
    urged = isinstance(call.command, ANSWERS) and bool(call.phrase and call.phrase.terse)  # "come on Tom"
    return (
        Role.UNREAL in earlier
        or (Role.WISH in _roles(clause) and (urged or isinstance(call.command, DICE)))
        or ((Role.WISH in earlier or begged) and _could_be_wished(call))
        or (call.asked and isinstance(call.command, do.Action) and clause[0].keys[0] not in _POLITE)
    )


def _amid_talk(call: Part, parts: Sequence[Part]) -> bool:
    """Other talk may follow dice, and a name if it is about them: "Tom, he's been quiet"."""
    place = parts.index(call)
    before, after = parts[:place], parts[place + 1 :]
    match call.command:
        case do.RollNumber(number):
            explained = number > 6
        case do.Pick():
            explained = bool(after) and after[0].keys[0] in _GIVES_A_REASON and not after[-1].asked
        case command:
            explained = isinstance(command, DICE)
    return bool(_roles(before) & _OTHER_TALK or (_roles(after) & _OTHER_TALK and not explained))


def _could_be_wished(call: Part) -> bool:
    return isinstance(call.command, DICE) and _THROWN.isdisjoint(call.keys)


def _is_doubles(call: Part) -> bool:
    command = call.command
    return isinstance(command, ask.Doubles) or (isinstance(command, do.Roll) and len({*command.dice}) == 1)
