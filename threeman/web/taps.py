"""What a page may send. Actions trust their maker, so their numbers and words are checked here."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine import actions as do
from engine.game import MAX_LIMIT, MAX_PLAYERS, FinishLine
from engine.values import CONTROL, FACES, Value
from grammar import commands as ask
from grammar.names import read_seats
from threeman.referee.call import Call, Line, OnSeat, Tap
from threeman.views.buttons import Start

LONGEST_LINE = 200
LARGEST_PENALTY = 100

Phone = Annotated[str, Meta(pattern=r"\Aphone-[a-z0-9]{1,32}\Z")]
Words = Annotated[str, Meta(min_length=1, max_length=LONGEST_LINE)]
Tappable = (
    (do.Roll | do.RollNumber | do.OffTable | do.Miscount | do.WasLast | do.BreakRule | do.Pardon)
    | (OnSeat | Line | do.GiveHat | do.Skip | do.SetTurn | do.SkipTurn)
    | (do.Join | do.Leave | do.GoAway | do.ComeBack | do.Swap | do.SetGroup)
    | (do.SetWater | do.SetLimit | do.SetCap | do.SetPaused)
    | (do.Teach | do.DropRule | do.SetOption | do.SetTurnLength | do.SwitchRules)
    | (ask.RepairRoll | ask.Rename | do.SetTally)
    | (ask.Yes | ask.No | ask.Undo | ask.Redo | ask.SetPreference)
    | (ask.Repeat | ask.Hush | ask.Why | ask.Score | ask.ReadRules)
    | (do.SetFinishLine | do.LastRound | do.Explain | ask.RollFor | ask.WhatIsTheHat | ask.HowToWin)
    | (ask.SaveTable | ask.ChooseTable | ask.ForgetTable | ask.ForgetResults | ask.RestoreRules)
    | (ask.NewGame | ask.ChangeTable | ask.EndGame | Start)
)


class Checked(Value):
    def __post_init__(self) -> None:
        """Decoding turns the error into a `ValidationError`."""
        if not _is_sane(self):
            raise ValueError("out of bounds")


class Sent(Checked):
    """A call as a page posts it."""

    id: Words  # the same each time that this tap is sent
    phone: Phone
    words: Words  # what the screens and the journal show of it
    command: Tappable
    step: int
    seen: int
    seat: Words | None = None
    corrects: bool = False

    def call(self) -> Call:
        """A join may list several names. Raises `BadName`."""
        command: ask.Command = self.command
        if isinstance(command, do.Join) and len(seats := read_seats(command.player)) > 1:
            joins = [do.Join(f"{seat.player}={seat.spoken}", command.after) for seat in seats]
            command = ask.Several(tuple(reversed(joins) if command.after else joins))
        if isinstance(command, do.Teach):  # from the editor, which has read it back
            command = replace(command, aside=True)
        exact = self.corrects or isinstance(command, do.Teach)
        command = ask.Correction(command) if self.corrects else command
        tap = Tap(self.id, self.step, self.seen)
        return Call(command, self.words, self.phone, speaker=self.seat, exact=exact, tap=tap)


class Trial(Checked):
    """A rule that is being edited."""

    command: do.Teach


def _is_sane(value: object) -> bool:
    match value:
        case str():
            return len(value) <= LONGEST_LINE and not CONTROL.search(value)
        case tuple():
            return len(value) <= MAX_PLAYERS and all(map(_is_sane, value))
        case Value():
            return _is_possible(value) and all(
                _is_sane(getattr(value, key)) for key in value.__struct_fields__
            )
    return True


def _is_possible(command: Value) -> bool:
    """Whether somebody could have said it."""
    match command:
        case do.Roll(dice, _, total):
            return set(dice) <= set(FACES) and total is None
        case do.RollNumber(face):
            return face in FACES
        case do.OffTable(dice):
            return dice in (1, 2)
        case do.BreakRule(_, count) | do.Pardon(_, count):
            return 1 <= count <= LARGEST_PENALTY
        case ask.RepairRoll(place, numbers, by):
            return place is not None and by is None and len(numbers) <= 2 and set(numbers) <= set(FACES)
        case do.SetTally(_, count):
            return 0 <= count <= MAX_LIMIT
        case do.SetGroup(players):
            return 0 < len(players) == len(set(players))
        case do.SetLimit(int(count)) | do.SetCap(int(count)):
            return 1 <= count <= MAX_LIMIT
        case FinishLine(kind, amount):
            return command == command.unstarted and (
                0 <= amount < 720 * (1 + command.from_midnight)
                if kind == "time"
                else 1 <= amount <= MAX_LIMIT
            )
        case do.Join(_, _, spoken):
            return not spoken  # it comes after the name, as it is typed
        case do.Teach(lesson):
            return not (lesson.author or lesson.rule.instead_of)
        case ask.Undo(steps) | ask.Redo(steps):
            return steps == 1
        case ask.SetPreference(setting):
            return setting in ask.Preferences.__struct_fields__
    return True
