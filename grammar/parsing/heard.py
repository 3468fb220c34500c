"""What a listener needs to know of a transcript, which the parser reads as it does a typed line."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.actions import Action, GiveDice, GiveDrinks, Join, MakeRule, Pick, Roll, RollNumber, Teach
from engine.game import Game
from engine.play import in_full
from engine.refusals import Refusal
from engine.values import FACES, Dice
from grammar.commands import ChooseTable, Command, Correction, Guess, Rename, SaveTable, Several, ThatMakes
from grammar.parsing.judging import QUESTIONS
from grammar.parsing.overheard import ADDRESSES
from grammar.parsing.parser import Moment, Parse, Parser, words_of
from grammar.parsing.typed import may_be_no_person
from grammar.phrases.asides import REPAIRS, Role
from grammar.phrases.catalogue import SLOTS
from grammar.phrases.phrase import Topic
from grammar.phrases.teaching import is_standing
from grammar.soundalikes import with_players_names
from grammar.words import keys

SHORT = 3  # a phrase of fewer words is often how a longer sentence starts
# Seconds to wait after a short call, after a name that "and Tom" may follow, and when more words are due.
OPEN_WAIT_S, NAME_WAIT_S, UNFINISHED_WAIT_S = 0.24, 0.4, 0.9

_UNASKED = {Topic.RESULT, Topic.ROLES, Topic.REPAIR, Topic.AFTERTHOUGHT, Topic.WATER}
_BEFORE_MORE = {*SLOTS["face"], *keys("and to a rolled double rule")}

ReadTalk = Callable[[str, Parser, Game], Command | None]  # for what a line that is no call may ask for


class Reading(NamedTuple):
    meaning: Command | None = None
    gist: Hashable = None
    numbers: Dice | None = None  # of a roll, the lower first
    words: int = 0  # of the call, with any words of repair but no other asides
    unfinished: bool = False
    wait_s: float = 0
    bare: bool = False  # numbers with no lead word, which other talk is full of
    exclaimed: bool = False  # a correction only by its "no" or "oops"
    addressed: bool = False  # to the referee
    asks: bool = False  # it changes nothing
    awaited: bool = False  # it answers the open question


class Vocabulary:
    """For one table, at one moment."""

    def __init__(self, parser: Parser, moment: Moment, of_talk: ReadTalk | None = None) -> None:
        self.parser, self.moment, self._of_talk = parser, moment, of_talk
        self.read = lru_cache(256)(self._read)  # a listener reads each transcript again at every step

    def _read(self, text: str) -> Reading:
        text = with_players_names(text, self.parser.seats)
        parse, said = self.parser.read(words_of(text), self.moment), keys(text)
        command, parts, calls, may_go_on = parse
        if not command or self._is_talk(command, text):
            game = self.moment.game
            if self._of_talk and game and (meant := self._of_talk(text, self.parser, game)):
                return Reading(meant, meant, words=len(said))
            return Reading(unfinished=may_go_on and said[-1] in _BEFORE_MORE)
        rolls = [part.command for part in calls if isinstance(part.command, Roll)]
        phrase = calls[-1].phrase if calls else None
        return Reading(
            command,
            gist(command, self.moment.game),
            numbers=(min(rolls[-1].dice), max(rolls[-1].dice)) if rolls else None,
            words=sum(len(part.words) for part in parts if part in calls or part.role in REPAIRS)
            or len(said),
            unfinished=(wait_s := _wait_s(parse, said[-1])) == UNFINISHED_WAIT_S,
            wait_s=wait_s,
            bare=bool(phrase and phrase.bare),
            exclaimed=isinstance(command, Correction) and all(part.role is not Role.REPAIR for part in parts),
            addressed=not ADDRESSES.isdisjoint(said),
            asks=isinstance(command, QUESTIONS),
            awaited=isinstance(command, ThatMakes) or bool(phrase and not _UNASKED.issuperset(phrase.topics)),
        )

    def _is_talk(self, command: Command, text: str) -> bool:
        """As are "Sam is playing", of somebody seated, and "from now on I work from home"."""
        is_seated = isinstance(command, Join) and command.player in (it.player for it in self.parser.seats)
        return (
            is_seated
            or may_be_no_person(command, text)
            or (is_standing(command) and "rule" not in keys(text))
        )


def gist(command: Command, game: Game | None) -> Hashable:
    """Transcripts of free words always differ a little, and those are read back anyway."""
    match command:
        case Roll(dice):
            return frozenset(dice)
        case Correction(inner) | Guess(inner):
            return type(command), gist(inner, game)
        case Several(commands):
            return tuple(gist(each, game) for each in commands)
        case MakeRule() | Teach() | Join() | Rename() | SaveTable() | ChooseTable():
            return type(command)
    with suppress(Refusal):
        return in_full(game, command) if game and isinstance(command, Action) else command
    return command


def _wait_s(parse: Parse, last_word: str) -> float:
    match parse.command:
        case RollNumber(number) if number in FACES and not any(
            p.phrase and p.phrase.topics for p in parse.calls
        ):
            return UNFINISHED_WAIT_S
        case _ if last_word in ("and", "is"):
            return UNFINISHED_WAIT_S
        case GiveDice((_,)) | GiveDrinks((_,)) | Pick((_,)):
            return NAME_WAIT_S
    is_open = any(call.phrase and (call.phrase.bare or len(call.words) < SHORT) for call in parse.calls)
    return OPEN_WAIT_S * is_open
