"""Something said or typed to the referee."""

from typing import NamedTuple

from grammar.commands import Command


class Call(NamedTuple):
    """A command that was heard. Times are seconds on the audio's clock."""

    command: Command
    words: str
    sure: bool  # otherwise the referee asks before acting
    start: float
    end: float
    at: float  # when the listener decided
