"""Finding the rules that the command line asks for."""

from argparse import Namespace
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.rulebook import Rulebook
from engine.rules_file import SETS, BadRules, built_in, parse
from threeman.errors import UserError

MAX_BYTES = 1_000_000


class Chosen(NamedTuple):
    source: str
    rulebook: Rulebook
    options: tuple[str, ...]


def choose(
    args: Namespace, source: str = SETS[0], options: Iterable[str] = (), cap: int | None = None
) -> Chosen:
    """The flags' rules, or else the ones given."""
    source, rulebook, included = load(args.rules or source)
    if (cap := cap if args.bathroom_cap is None else args.bathroom_cap) is not None:
        rulebook = Rulebook(replace(rulebook.house, bathroom_cap=cap), rulebook.options)
    asked = ["-".join(name.lower().split()) for names in args.options for name in names.split(",")]
    for name in asked:
        if name not in rulebook.options:
            (nearest,) = get_close_matches(name, rulebook.options, n=1, cutoff=0)
            raise UserError(
                f"There is no option {name!r}; did you mean {nearest!r}? `threeman rules` lists them."
            )
    return Chosen(source, rulebook, tuple(sorted({*options, *included, *asked})))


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
