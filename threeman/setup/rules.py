"""Finding the rules that a table asks for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from engine.rules.file import SETS, BadRules, built_in, parse
from engine.rules.rulebook import Rulebook
from engine.rules.schema import RuleSet
from threeman.errors import UserError
from threeman.storage.format import Chosen, Original
from threeman.storage.paths import storable

MAX_BYTES = 1_000_000


def load(source: str = SETS[0]) -> Chosen:
    if source.lower() in SETS:
        return Chosen(source.lower(), built_in(source.lower()), ())
    path = Path(source).expanduser()
    if not path.is_file():
        raise UserError(f"{source} is not a rule set ({', '.join(SETS)}), and there is no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path}: a rules file can be 1 MB at most.")
    try:
        rulebook, options = parse(path.read_text("utf-8-sig"), storable(path.stem))
    except UnicodeDecodeError:
        raise UserError(f"{path}: not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except BadRules as error:
        raise UserError(f"{path}: {error}") from None
    return Chosen(storable(str(path.resolve())), rulebook, options, Original(rulebook.house, options))


def reread(played: Chosen) -> Chosen:
    """A rules file as it is now, if it is still there, with all that the table has changed in it."""
    if not (then := played.original) or not Path(played.source).is_file():
        return played
    now, house = load(played.source), played.rulebook.house
    settings = _merged(asdict(then.house), asdict(house), asdict(now.rulebook.house))
    settings["rules"] = _merged(then.house.rules, house.rules, now.rulebook.house.rules)
    options = _merged(*(dict.fromkeys(on, True) for on in (then.options, played.options, now.options)))
    return replace(now, rulebook=Rulebook(RuleSet(**settings), now.rulebook.options), options=tuple(options))


def _merged(then: Mapping[str, Any], played: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    sources = {key: now if played.get(key) == then.get(key) else played for key in {**now, **played}}
    return {key: source[key] for key, source in sources.items() if key in source}
