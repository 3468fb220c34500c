"""The commands that nobody can say, as they come from a page or a keyboard."""

from engine.values import Player
from grammar.commands import Request


class OnSeat(Request, tag="seat"):
    """A seat, as the answer to the open question. When drinks are given out, it gets one."""

    player: Player
    rest: bool = False  # or all that are left


class Line(Request, tag="line"):
    """The call's words were typed, and have yet to be parsed."""

    is_rule: bool = False  # into the box that asks for a rule
