"""What the referee, as against the game, is waiting for. It is one thing at a time, and it lapses."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from engine.actions import DiceCall, Pick, Roll, RollNumber
from engine.values import FACES, Player
from grammar.phrases.phrase import Topic
from threeman.referee.call import Call
from threeman.referee.caring import naming
from threeman.referee.corrections import same_kind
from threeman.referee.follow_ups import same_call
from threeman.referee.moves import Move
from threeman.referee.parts import MoveOrRequest


@dataclass(frozen=True)
class Pending:
    """A call that has not been played, so that a correction of it has no step to replace."""

    parts: tuple[MoveOrRequest, ...]
    call: Call
    question: str = ""
    LASTS: ClassVar[float] = 30

    @property
    def topic(self) -> Topic | None:
        """Which short answers count."""
        return None

    @property
    def move(self) -> Move | None:
        return next((part for part in self.parts if isinstance(part, Move)), None)

    def continued(self, part: MoveOrRequest) -> MoveOrRequest:
        """What the next call means in the light of this one."""
        if isinstance(part, Move) and part.corrects and self.move and same_kind(part.main, self.move.main):
            return part._replace(corrects=self.move.corrects)
        return part

    def outlasts(self, played: Move) -> bool:
        """Whether it still stands after that move."""
        return bool(self.move and not same_kind(played.main, self.move.main))


class Unplayed(Pending):
    """It was refused or undone."""

    @property
    def is_a_roll(self) -> bool:
        return bool(self.move and isinstance(self.move.main, DiceCall))


class WhichRoll(Pending):
    """It sounded like either of two. The roller calls it again."""

    LASTS = 10


class YesOrNo(Pending):
    topic = Topic.YES_OR_NO


class Doubt(YesOrNo):
    """It was not heard clearly. A yes gets only as far as a clear call would have."""

    LASTS = 10

    def is_repeated_by(self, part: MoveOrRequest) -> bool:
        if self.move and isinstance(part, Move):
            return same_call(self.move.main, part.main)
        return part == self.parts[0]


class Confirmation(YesOrNo):
    """It is carried out on a yes, with no more asking."""


@dataclass(frozen=True)
class IsItADrink(YesOrNo):
    """About the words of a rule that has just been kept. With no answer, they are one."""

    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class IsOnWater(YesOrNo):
    """About some talk. With no answer, these players' next drink is an offer of water."""

    players: tuple[Player, ...] = ()


class WhoIsIt(Pending):
    """The call named nobody: "I'm on water"."""

    topic = Topic.PERSON

    def continued(self, part: MoveOrRequest) -> MoveOrRequest:
        if self.move and isinstance(part, Move) and isinstance(answer := part.main, Pick):
            return Move(naming(answer.players, self.move.actions))
        return part

    def outlasts(self, played: Move) -> bool:
        return False


class HalfRoll(Pending):
    """A total or one die. The dice that follow keep its name, and go on with its correction."""

    LASTS = 15  # no longer, as any stray number would be the other die

    @property
    def topic(self) -> Topic | None:
        return Topic.OTHER_DIE if self._face else None

    @property
    def _face(self) -> int | None:
        half = self.move and self.move.main
        return half.number if isinstance(half, RollNumber) and half.number in FACES else None

    def outlasts(self, played: Move) -> bool:
        return super().outlasts(played) and bool(self.move and self.move.corrects)

    def continued(self, move: MoveOrRequest) -> MoveOrRequest:
        half = self.move
        if not (half and isinstance(move, Move)):
            return move
        if not (isinstance(half.main, DiceCall) and isinstance(rest := move.main, DiceCall)):
            return move
        if len(callers := {half.main.by, rest.by} - {None}) > 1:
            return move
        if isinstance(rest, RollNumber) and self._face and rest.number in FACES and not move.corrects:
            rest = Roll((self._face, rest.number))
        return half.with_main(*move.with_main(replace(rest, by=next(iter(callers), None))).actions)


class WhichDoubles(HalfRoll):
    topic = Topic.DOUBLES
