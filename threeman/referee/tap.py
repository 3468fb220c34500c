"""What a page sends: a command, and the step of the evening that it answers."""

from typing import NamedTuple

from engine.actions import Join
from engine.values import Player
from grammar.commands import Command, Request, Several
from grammar.names import read_seats
from threeman.referee.call import Call, Source


class OnSeat(Request, tag="seat"):
    """A seat, as the answer to the open question. When drinks are given out, it gets one."""

    player: Player
    rest: bool = False  # or all that are left


class Line(Request, tag="line"):
    """The tap's words were typed, and have yet to be parsed."""

    is_rule: bool = False  # into the box that asks for a rule


class Tap(NamedTuple):
    command: Command
    words: str
    source: Source
    step: int  # that the page showed when the tap was begun
    seen: int  # that it showed a moment earlier, as the guest may not have noticed the newer ones
    speaker: Player | None = None  # whose seat the page has claimed
    exact: bool = False  # as of a `Call`

    def call(self, now: float) -> Call:
        """A join may list several names. Raises `BadName`."""
        command = self.command
        if isinstance(command, Join) and len(seats := read_seats(command.player)) > 1:
            joins = [Join(f"{seat.player}={seat.spoken}", command.after) for seat in seats]
            command = Several(tuple(reversed(joins) if command.after else joins))
        return Call(command, self.words, self.source, now, now, now, speaker=self.speaker, exact=self.exact)
