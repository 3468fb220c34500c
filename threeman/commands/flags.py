"""The flags that several commands share, as values."""

from argparse import Namespace
from typing import TypeVar

from msgspec.structs import asdict, replace

from grammar.commands import Preferences
from threeman.evening.connections import Connections
from threeman.setup.rules import load, reread
from threeman.storage.format import Chosen, Sound

S = TypeVar("S", Sound, Preferences, Connections)


def with_flags(args: Namespace, usual: S) -> S:
    """The usual settings, but for those that a flag of the same name changes."""
    return replace(
        usual, **{key: value for key in asdict(usual) if (value := getattr(args, key, None)) is not None}
    )


def rules(args: Namespace, usual: Chosen | None = None) -> Chosen:
    chosen = load(args.rules) if args.rules else reread(usual) if usual else load()
    return chosen.changed([name for names in args.options for name in names.split(",")], args.bathroom_cap)
