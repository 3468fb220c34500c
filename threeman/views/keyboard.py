"""Typed lines."""

import os
import stat
import sys
from collections.abc import Iterator
from functools import cache

from threeman.errors import UserError
from threeman.referee.referee import MAX_LINE
from voice.system import is_terminal


@cache
def lines() -> Iterator[str]:
    """One reader for set-up and play. Not `sys.stdin`, whose lock a waiting thread would hold at exit."""
    with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as typed:
        while line := typed.readline(MAX_LINE + 2):
            rest = line
            while rest and not rest.endswith("\n"):  # too long: the referee says so, and needs no more of it
                rest = typed.readline(1 << 16)
            yield line.removesuffix("\n")


def ask(question: str) -> str:
    print(question, end=" ", file=sys.stderr, flush=True)
    if (answer := next(lines(), None)) is None:
        raise UserError("The input ended before the question was answered.")
    return answer.strip()


def agrees(question: str) -> bool:
    return ask(f"{question} Type yes:").lower() in ("y", "yes")


def is_absent() -> bool:
    """Started with no input at all, as a service or a shortcut is. Windows gives pipes the inode of NUL."""
    return stat.S_ISCHR(os.fstat(0).st_mode) and not is_terminal(0)
