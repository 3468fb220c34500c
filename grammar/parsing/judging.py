"""Whether each call in an utterance counts, given the words around it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import actions as do
from grammar import commands as ask
from grammar.commands import Command
from grammar.phrases.asides import Role
from grammar.phrases.phrase import Phrase
from grammar.words import keys

MOST_UNKNOWN = 14  # words in the remarks around a call
MOST_BEFORE_A_NAME, MOST_AFTER_A_NAME = 1, 2  # unknown words; more are a remark to that player

DICE = (do.Roll, do.RollNumber, ask.Doubles)
ANSWERS = (do.Pick, do.GiveDice, do.GiveDrinks, do.GiveHat, do.WasLast, do.MakeRule)
QUESTIONS = (ask.Enquiry, ask.Repeat, ask.LastCall)

_REMARKED_ON = (*DICE, *ANSWERS, do.GoAway, do.ComeBack)
_OTHER_TALK = {Role.UNKNOWN, Role.REMARK, Role.COUNTING, Role.UNREAL}
_THROWN = {"rolled", "got", "threw", "thrown"}
_LINKS = {"so", "and", "but", "because", "cause", "cos"}
POLITE = {"can", "could", "would"}
_GIVES_A_REASON = {*_LINKS, *keys("since as seeing for on in after with without")}
_TELLS_OF_THEM = set(keys("he she you my it"))
_ON_OFFER = {"them", "these", "those"}
# After these, "one" and "ones" are things and not dice.
_POINTING = set(
    keys("the this that good nice big little small wee tiny old sweet lovely beautiful classic clean solid")
)


class Part(NamedTuple):
    """A stretch of an utterance: a call, an aside or one unknown word."""

    role: Role
    words: range  # places among the utterance's words
    keys: tuple[str, ...]
    after_pause: bool = False
    asked: bool = False  # a question mark follows it
    after_stop: bool = False  # it begins a new sentence
    phrase: Phrase | None = None
    command: Command | None = None
    name: bool = False  # it begins with a player's name
    free: range = range(0)  # the words of a made-up rule or a newcomer's name


def standing(parts: Sequence[Part]) -> list[Part]:
    """The calls that nothing around them cancels."""
    if sum(part.role is Role.UNKNOWN for part in parts) > MOST_UNKNOWN:
        return []
    found: list[Part] = []
    earlier: set[Role] = set()
    for clause in _clauses(parts):
        here = roles(clause)
        earlier |= here
        if Role.UNREAL in here and not here & {Role.UNKNOWN, Role.CALL}:  # "double sixes, if only"
            found.clear()
        if Role.WISH in here:  # "double sixes, come on"
            chanted = len(found) > 1 and len({call.command for call in found}) == 1
            found = [
                call for call in found if not (_could_be_wished(call) and (chanted or _is_doubles(call)))
            ]
        found += [
            call
            for call in clause
            if call.phrase
            and not _embedded(call, call.phrase, clause)
            and not _has_another_subject(call, clause)
            and not _is_a_pronoun(call, parts)
            and not _follows_no_roll(call, parts, found + clause)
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
            # A name goes on with what is said of someone: "Tom is driving Sam mad".
            (
                part.role in (Role.HARMLESS, Role.NEGATION)
                and not (part.name and isinstance(call, do.SetWater))
            )
            # "Tom swore so he drinks" is news, and "Tom swore he would come" is not.
            or (part.role is Role.REMARK and (isinstance(call, _REMARKED_ON) or part.keys[0] in _LINKS))
            or Role.NEGATION in roles(clause)
        )
        if clause and (part.after_pause or over):
            yield clause
            clause = []
        clause.append(part)
    yield clause


def last_clause(parts: Sequence[Part]) -> Sequence[Part]:
    return parts[max((at for at, part in enumerate(parts) if part.after_pause), default=0) :]


def roles(parts: Sequence[Part]) -> set[Role]:
    return {part.role for part in parts}


def _embedded(call: Part, phrase: Phrase, clause: list[Part]) -> bool:
    """Whether the call is only part of a longer clause: "I told you four and five", "Tom is out of beer"."""
    place = clause.index(call)
    before, after = clause[:place], clause[place + 1 :]
    possessive = after and after[0].keys[0] == "is"  # "give them to Sam's sister"
    ending = {Role.UNREAL, Role.COUNTING} if phrase.runs_on and not possessive else _OTHER_TALK
    return bool(roles(before) & {*_OTHER_TALK, Role.NEGATION} or roles(after) & ending)


def _has_another_subject(call: Part, clause: list[Part]) -> bool:
    """In "Maria gives them to Tom" she is not being spoken to, so a reading without her name is wrong."""
    before = clause[: clause.index(call)]
    is_a_verb = re.fullmatch(r"\w+(?:[^s]s|ed)|gave|sent", call.keys[0]) and isinstance(call.command, ANSWERS)
    return bool(is_a_verb and before and before[-1].name and not call.name)


def _follows_no_roll(call: Part, parts: Sequence[Part], counted: Sequence[Part]) -> bool:
    """In "no threes, Tom", only the threes would have asked for a name."""
    rolls = [part for part in parts[: parts.index(call)] if isinstance(part.command, do.Roll)]
    return bool(rolls) and isinstance(call.command, do.Pick) and rolls[-1] not in counted


def _is_a_pronoun(call: Part, parts: Sequence[Part]) -> bool:
    """As in "that's a good one" and "only small ones", where no other die is named."""
    if not (isinstance(call.command, do.RollNumber) or (call.phrase and call.phrase.terse)):
        return False
    *_, before, last = ["", *(key for part in parts[: parts.index(call) + 1] for key in part.keys)]
    is_pointed = before in _POINTING or (call.keys[-3:-2] == ("a",) and not is_thrown(call))
    return last in ("one", "ones") and is_pointed and not (len(call.keys) == 1 and call.after_pause)


def _unreal(call: Part, earlier: set[Role], clause: list[Part], parts: Sequence[Part]) -> bool:
    """Whether it is wished for, supposed or asked about. A question for the referee is always meant."""
    if isinstance(call.command, QUESTIONS):
        return False
    begged = _is_doubles(call) and any(part.keys == ("please",) for part in parts)
    urged = isinstance(call.command, ANSWERS) and bool(call.phrase and call.phrase.terse)  # "come on Tom"
    return (
        (Role.UNREAL in earlier and not (urged and call.after_stop))
        or (Role.WISH in roles(clause) and (urged or isinstance(call.command, DICE)))
        or ((Role.WISH in earlier or begged) and _could_be_wished(call))
        or (call.asked and isinstance(call.command, do.Action) and clause[0].keys[0] not in POLITE)
    )


def _amid_talk(call: Part, parts: Sequence[Part]) -> bool:
    """Other talk may follow dice, and a name if it is about them: "Tom, he's been quiet"."""
    place = parts.index(call)
    before, after = parts[:place], parts[place + 1 :]
    match call.command:
        case do.RollNumber(number):
            explained = number > 6
        case do.Pick():
            return not _is_an_answer(call, before, after)
        case command:
            explained = isinstance(command, DICE)
    return bool(roles(before) & _OTHER_TALK or (roles(after) & _OTHER_TALK and not explained))


def _is_an_answer(name: Part, before: Sequence[Part], after: Sequence[Part]) -> bool:
    """A name that is set off may have a sentence before it, and reasons or a word or two beside it.

    Teasing has the name inside a clause, as in "look at Tom", or beside an order: "Tom, shut up".
    """
    if after and roles(after) & _OTHER_TALK:
        opening = after[0].keys[0]
        is_explained = opening in _GIVES_A_REASON | _TELLS_OF_THEM and not after[-1].asked
        if not (is_explained or (after[0].after_pause and _is_a_comment(after, MOST_AFTER_A_NAME))):
            return False
    stop = max((at for at, part in enumerate([*before, name]) if part.after_stop), default=0)
    leading = [clause for clause in _clauses(before[stop:]) if roles(clause) & _OTHER_TALK]
    return not leading or (name.after_pause and all(_is_a_comment(it, MOST_BEFORE_A_NAME) for it in leading))


def _is_a_comment(talk: Sequence[Part], most_unknown: int) -> bool:
    """Whether talk beside a name is slight, gives a reason or speaks of what is handed over."""
    said = [key for part in talk for key in part.keys]
    other = [part.role for part in talk if part.role in _OTHER_TALK]
    is_slight = other.count(Role.UNKNOWN) == len(other) <= most_unknown
    is_apt = said[0] in _GIVES_A_REASON - _LINKS or said[-2:] == ["for", "you"] or _ON_OFFER & {*said}
    return bool(is_slight or is_apt) and Role.NEGATION not in roles(talk) and not talk[-1].asked


def is_thrown(call: Part) -> bool:
    return not _THROWN.isdisjoint(call.keys)


def _could_be_wished(call: Part) -> bool:
    return isinstance(call.command, DICE) and not is_thrown(call)


def _is_doubles(call: Part) -> bool:
    command = call.command
    return isinstance(command, ask.Doubles) or (isinstance(command, do.Roll) and len({*command.dice}) == 1)
