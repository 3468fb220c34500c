"""How trouble reaches the user."""

import sys

from grammar.words import printable


class UserError(Exception):
    """Something that the user can put right. The message is one line, and names the cause."""


def notify(text: str) -> None:
    """Standard error, so that standard output holds only the game."""
    print(printable(text), file=sys.stderr, flush=True)
