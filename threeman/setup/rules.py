"""Finding the rules that the command line asks for."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.moves.setup import playable
from engine.rules.file import SETS, BadRules, built_in, nearest, parse
from engine.rules.rulebook import Rulebook
from threeman.errors import UserError

MAX_BYTES = 1_000_000


class Chosen(NamedTuple):
    source: str
    rulebook: Rulebook
    options: tuple[str, ...]


def choose(args: Namespace, usual: Chosen | None = None) -> Chosen:
    """The rules that the flags ask for, on top of the usual ones if there are any."""
    source, rulebook, included = usual or load(args.rules or SETS[0])
    if args.bathroom_cap is not None:
        rulebook = Rulebook(replace(rulebook.house, bathroom_cap=args.bathroom_cap), rulebook.options)
    asked = ["-".join(name.lower().split()) for names in args.options for name in names.split(",")]
    if unknown := next((name for name in asked if name not in rulebook.options), None):
        raise UserError(f"There is no option {unknown!r}{nearest(unknown, rulebook.options)}")
    options = tuple(sorted({*included, *asked}))
    playable(rulebook, options)
    return Chosen(source, rulebook, options)


def load(source: str) -> Chosen:
    if source.lower() in SETS:
        return Chosen(source.lower(), built_in(source.lower()), ())
    path = Path(source).expanduser()
    if not path.is_file():
        raise UserError(f"{source} is not a rule set ({', '.join(SETS)}), and there is no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path}: a rules file can be 1 MB at most.")
    try:
        return Chosen(str(path.resolve()), *parse(path.read_text("utf-8-sig"), path.stem))
    except UnicodeDecodeError:
        raise UserError(f"{path}: not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except BadRules as error:
        raise UserError(f"{path}: {error}") from None
