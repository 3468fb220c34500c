"""Words to commands, by the likeliest way to split an utterance into calls and asides."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine import actions as do
from engine import care, questions
from engine.game import Game, Seat
from engine.play import apply
from engine.refusals import Refusal
from engine.values import FACES, Player, Value
from grammar.commands import AskBack, Command, Guess, Impossible, Undo
from grammar.parsing.combining import combined
from grammar.parsing.finding import Finder, Fit, Token
from grammar.parsing.judging import QUESTIONS, Part, last_clause, roles, standing
from grammar.parsing.overheard import meant_for_the_referee
from grammar.phrases.asides import REPAIRS, Aside, Role
from grammar.phrases.catalogue import SLOTS
from grammar.phrases.phrase import SOMEONE, WHO, Phrase, Topic, gives_water, singles, together
from grammar.phrases.slots import FREE, NAMED, Filled
from grammar.phrases.teaching import is_standing
from grammar.words import AS_SIPS

LONGEST = 40  # words in which a call is looked for; only a made-up rule runs on past them

# What each kind of part costs. The cheapest split wins.
ASIDE, CALL, TERSE_CALL, UNKNOWN = 1, 0.9, 1.05, 3
_ASIDE_COSTS = {Role.UNKNOWN: UNKNOWN, Role.REMARK: 2.9, Role.SECOND_THOUGHT: 0.99, Role.REPAIR: 0.98}
FIRST_CALL = -0.5  # so "no" is an answer when it stands alone, and a repair before a roll

_WORD = re.compile(r"(?:[^\s,;!?…—]|(?<=\d),(?=\d{3}\b))+[,;!?…—]*|[,;!?…—]+")
_ANSWERED: dict[type, Topic] = {do.GiveHat: Topic.HAT, do.GiveDrinks: Topic.DRINKS}
_CANCELLING = {Role.NEGATION, Role.UNREAL, Role.WISH, Role.COUNTING}
_CHANGING_NOTHING = (*QUESTIONS, AskBack, Guess, Impossible)
_ON_OFFER = {"them", "dice", "both", "these", "hat"}


class Moment(Value):
    """Which phrases count just now. The default is a game that waits for a roll."""

    topics: frozenset[Topic] = frozenset()
    earlier: frozenset[Topic] = frozenset()  # before the last call, for a correction of it
    strict: bool = False
    game: Game | None = None  # for words such as "he" and "the three man"

    def allows(self, phrase: Phrase) -> bool:
        return not (phrase.bare and self.strict) and (
            not phrase.topics or not self.topics.isdisjoint(phrase.topics)
        )


class Parse(NamedTuple):
    command: Command | None
    parts: tuple[Part, ...]  # all of the utterance, in order
    calls: list[Part]  # those that nothing cancels
    may_go_on: bool  # it ends in words that could be the start of a longer call


class _Split(NamedTuple):
    """One way to split the start of an utterance."""

    cost: float
    parts: tuple[Part, ...]
    moment: Moment  # as these parts leave it
    called: bool = False
    rolled: bool = False


def topics(game: Game) -> frozenset[Topic]:
    found = {Topic.RESULT} if game.last else set()
    for question in game.questions:
        found.add(_TOPICS[type(question)])
    if game.roles:  # the Thumb Master may start a race at any time
        found.add(Topic.ROLES)
    if game.one_die_each:
        found.add(Topic.ONE_DIE)
    return frozenset(found)


_TOPICS = {
    questions.WhoGetsDice: Topic.DICE,
    questions.HandedDice: Topic.HANDED,
    questions.BouncedDice: Topic.HANDED,
    questions.WhoDrinks: Topic.DRINKS,
    questions.WhoGetsHat: Topic.HAT,
    questions.WhatRule: Topic.RULE,
    questions.WhoWasLast: Topic.RACE,
    questions.BathroomClock: Topic.CLOCK,
    questions.RollForHat: Topic.HANDED,
    questions.RollToStart: Topic.HANDED,
}


def _counting_points(token: Token) -> Token:
    """In a game for points, they can be said wherever sips can."""
    unit = AS_SIPS.get(token.key)
    return token._replace(spellings=(token.key, unit)) if unit else token


class Parser:
    """The grammar for one table's names."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        players = {form: seat.player for seat in seats for form in (seat.player, seat.spoken) if form}
        self._finder = Finder(SLOTS | dict.fromkeys(NAMED, players))

    def parse(self, line: str, moment: Moment) -> Command | None:
        return self.read(words_of(line), moment, heard=False).command

    def mentions(self, words: Sequence[str]) -> list[tuple[Player, range]]:
        """Each player's name, with the places of its words."""
        return self._finder.mentions(words)

    def read(self, words: Sequence[str], moment: Moment, heard: bool = True) -> Parse:
        """A word may end in punctuation, and "," alone is a pause. Heard, "to" may be "two"."""
        tokens = self._finder.tokens(words, heard)
        if moment.game and moment.game.care.points:
            tokens = [*map(_counting_points, tokens)]
        splits: list[dict[object, _Split]] = [{} for _ in range(len(tokens) + 1)]
        splits[0][None] = _Split(0, (), moment)
        may_go_on = False
        for at, token in enumerate(tokens[:LONGEST]):
            fits, unfinished = self._finder.fits(tokens, at)
            unknown = _part(Role.UNKNOWN, [token], words)
            best = min(splits[at].values(), key=_cost)
            if token.after_pause or Role.UNKNOWN not in roles(best.parts):
                may_go_on |= unfinished
            for split in splits[at].values():
                if split.cost > best.cost + UNKNOWN:
                    continue
                _keep(splits[at + 1], _with_aside(split, unknown, 0))
                for fit in fits:
                    if longer := _extended(split, fit, tokens, words):
                        _keep(splits[fit.stop], longer)
        if not splits[-1]:
            return Parse(None, (), [], False)
        parts = min(splits[-1].values(), key=_cost).parts
        calls = meant_for_the_referee(standing(parts), parts, moment.game, heard)
        command = (
            combined(parts, calls, moment.topics, moment.game)
            if calls
            else self._near_miss(parts, words, moment)
        )
        if len(calls) == 1 and _is_stray_number(calls[0]) and (heard or len(parts) > 1):
            command = None
        if len(calls) == 1 and heard and Topic.DRINKS in moment.topics:
            command = _two_or_to(calls[0]) or command
        for first in calls[:1] or parts[:1]:  # the words about water may have cancelled the arrival
            if water := self._care_on_arrival(first, words, heard):
                said = singles(command or first.command or water)
                command = together([*(each for each in said if each != do.SetWater(SOMEONE, True)), water])
        if is_standing(command):
            command = self._care_in(command.lesson.rule.words[0], moment) or command
        if command and _lifts_care_amid_talk(command, parts, moment.game):
            command = Guess(command)
        return Parse(command, parts, calls, may_go_on)

    def _care_in(self, rule: str, moment: Moment) -> Command | None:
        """ "House rule: Tom is on water" has to give water, which words alone would not."""
        command = self.parse(rule, replace(moment, topics=frozenset()))
        return command if command and any(map(care.protects, singles(command))) else None

    def _care_on_arrival(self, call: Part, words: Sequence[str], heard: bool) -> Command | None:
        """ "Mike's joining, he's driving": the rest is read again with a seated name as its subject."""
        if not (isinstance(arrival := call.command, do.Join | do.ComeBack) and self.seats):
            return None
        rest = " ".join(words[call.words.stop :])
        subject = rf"^(?:and |but |, )*(?:(?:he|she|they|{re.escape(arrival.player)})\b(?:'re| are)?|is\b)?"
        stand_in, line = self.seats[0].player, re.sub(subject, "", rest, flags=re.IGNORECASE)
        for verb in ("", " is ") if line else ():
            meant = self.read(words_of(f"{stand_in}{verb}{line}"), Moment(), heard).command
            if meant == do.SetWater(stand_in, True):
                return do.SetWater(arrival.player, True)
        return None

    def _near_miss(self, parts: Sequence[Part], words: Sequence[str], moment: Moment) -> Guess | None:
        """With a question open, a short statement that names a player and what is on offer."""
        said = {key for part in parts for key in part.keys}
        match [part for part in parts if part.role not in (Role.FILLER, Role.HARMLESS)]:
            case [Part(command=do.Pick() as pick, phrase=Phrase(terse=True), asked=True)]:  # "Tom?"
                return None if moment.game and moment.game.roller in pick.players else Guess(pick)
        cancelled = roles(parts) & _CANCELLING or any(part.phrase and not part.phrase.terse for part in parts)
        asking = "can" in said or any(part.asked for part in parts)
        if cancelled or asking or len(words) > 8 or moment.topics.isdisjoint(WHO) or not said & _ON_OFFER:
            return None
        named = tuple({player for player, _ in self.mentions(words)})
        return Guess(do.Pick(named)) if len(named) == 1 else None


def words_of(line: str) -> list[str]:
    return _WORD.findall(line)


def _cost(split: _Split) -> float:
    return split.cost


def _keep(splits: dict[object, _Split], split: _Split) -> None:
    """Of splits that leave the same phrases open, only the cheapest matters."""
    alike = split.moment.topics, split.moment.strict, split.called, split.rolled
    if alike not in splits or split.cost < splits[alike].cost - 1e-9:
        splits[alike] = split


def _extended(split: _Split, fit: Fit, tokens: Sequence[Token], words: Sequence[str]) -> _Split | None:
    """The split with one more part, if the moment allows it."""
    entry, moment = fit.entry, split.moment
    if isinstance(entry, Aside):
        if fit.paused and entry.role is not Role.REPAIR:
            return None
        role = _of_a_hedge(split, fit, tokens) if entry.role is Role.HEDGE else entry.role
        return _with_aside(split, _part(role, tokens[fit.start : fit.stop], words), fit.cost)
    if not moment.allows(entry):
        return None
    part = _part(Role.CALL, tokens[fit.start : fit.stop], words)
    if entry.bare and part.keys in (("for",), ("to",)):  # alone, these are no numbers
        return None
    places = range(part.words.start, len(words)) if fit.stop == len(tokens) else part.words
    said = Filled(
        ((slot, _value(slot, v, words)) for slot, v in fit.values), _text(places, words), moment.game
    )
    if None in said.players or not said.fits_the_game or not (command := entry.meaning(said)):
        return None
    if not isinstance(command, _CHANGING_NOTHING) and said.is_passed_over(command):
        return None
    if isinstance(command, QUESTIONS) and any(words[place].endswith("?") for place in part.words[:-1]):
        return None  # "Is it? Tom, then."
    if split.called and is_standing(command):  # "Tom is on water from now on, okay"
        return None
    if split.rolled and entry.retells and _ANSWERED.get(type(command)) not in moment.topics:
        return _with_aside(split, part._replace(role=Role.HARMLESS), fit.cost)
    free = next((value for slot, value in fit.values if slot in ("text", "newcomer")), range(0))
    prompted = any(isinstance(last.command, do.Roll) or last.role in REPAIRS for last in split.parts[-1:])
    prompted |= isinstance(command, do.Pick) and (part.after_stop or (part.after_pause and _only_asks(split)))
    cost = fit.cost + (TERSE_CALL if entry.terse and not prompted else CALL) + FIRST_CALL * (not split.called)
    if fit.paused and not part.after_pause and Role.UNKNOWN in roles(last_clause(split.parts)):
        cost += 2 * UNKNOWN  # in "bad roll, four and one", the call starts at the pause
    parts = (*split.parts, part._replace(phrase=entry, command=command, free=free))
    if isinstance(command, do.Roll) and not (split.parts and split.parts[-1].role is Role.NEGATION):
        return _Split(split.cost + cost, parts, _after_roll(command, moment), called=True, rolled=True)
    moment = _reopened(moment, Role.SECOND_THOUGHT) if isinstance(command, Undo) else moment
    if gives_water(command):
        moment = replace(moment, topics=moment.topics | {Topic.WATER})
    return _Split(split.cost + cost, parts, moment, called=True, rolled=split.rolled)


def _only_asks(split: _Split) -> bool:
    return split.called and all(isinstance(part.command, QUESTIONS) for part in split.parts if part.command)


def _of_a_hedge(split: _Split, fit: Fit, tokens: Sequence[Token]) -> Role:
    """ "Tom, maybe" is an answer, where "maybe Tom's leaving" and "double sixes, maybe" are guesses."""
    is_set_off = fit.stop == len(tokens) or tokens[fit.stop].after_pause
    answers = not (split.rolled or split.moment.topics.isdisjoint(WHO))
    is_sure = answers or not split.called or tokens[fit.stop - 1].key == "think"
    return Role.FILLER if is_set_off and is_sure else Role.UNREAL


def _with_aside(split: _Split, part: Part, cost: float) -> _Split:
    cost += _ASIDE_COSTS.get(part.role, ASIDE)
    moment = _reopened(split.moment, part.role) if part.role in (*REPAIRS, Role.NEGATION) else split.moment
    return _Split(split.cost + cost, (*split.parts, part), moment, split.called, split.rolled)


def _part(role: Role, tokens: Sequence[Token], words: Sequence[str]) -> Part:
    first, last = tokens[0], tokens[-1]
    keys = tuple(token.key for token in tokens)
    asked = words[last.word].endswith("?")
    return Part(
        role,
        range(first.word, last.word + 1),
        keys,
        first.after_pause,
        asked,
        first.after_stop,
        name=first.name,
    )


def _value(slot: str, value: Any, words: Sequence[str]) -> Any:
    if slot == "newcomer":
        return re.sub(r"['\u2019]s$|\?$", "", _text(value, words))
    if slot == "text":  # to the end of the line, with any emoji
        value = range(value.start, len(words))
    return _text(value, words) if slot in FREE else value


def _text(places: range, words: Sequence[str]) -> str:
    return " ".join(words[places.start : places.stop]).strip(" .,:;!")


def _lifts_care_amid_talk(command: Command, parts: Sequence[Part], game: Game | None) -> bool:
    """Only a plain statement lifts it."""
    has_talk = roles(parts) & {Role.UNKNOWN, Role.REMARK, Role.UNREAL, Role.WISH}
    return bool(has_talk and game and any(care.loosens(each, game) for each in singles(command)))


def _is_stray_number(call: Part) -> bool:
    """Talk is full of small numbers, so a bare one is a die only when it is typed by itself."""
    die = isinstance(call.command, do.RollNumber) and call.command.number in FACES
    return die and bool(call.phrase and call.phrase.bare)


def _two_or_to(call: Part) -> Guess | None:
    """Two drinks, as "two, Tom", sounds just like "to Tom", which is all of them."""
    match call.keys, call.command:
        case ("two" | "to", _), do.Pick((player,)) | do.GiveDrinks(((player, 2),)):
            return Guess(do.GiveDrinks(((player, 2),)))
    return None


def _reopened(moment: Moment, role: Role) -> Moment:
    """A repair may answer an earlier question. Almost any words can be a rule, so that takes a clear one."""
    earlier = moment.earlier if role is Role.REPAIR else moment.earlier - {Topic.RULE}
    if role is Role.NEGATION:
        return replace(moment, topics=moment.topics | {Topic.REPAIR})
    return replace(moment, topics=moment.topics | earlier | {Topic.REPAIR}, strict=False)


def _after_roll(roll: do.Roll, moment: Moment) -> Moment:
    """So that the question which a roll raises can be answered in the same breath."""
    if not moment.game:
        return replace(moment, topics=frozenset({Topic.DICE} if roll.dice[0] == roll.dice[1] else ()))
    try:
        game, _ = apply(moment.game, do.Roll(roll.dice))
    except Refusal:
        return moment
    return replace(moment, topics=topics(game), earlier=frozenset(), game=game)
