"""The rules file format, in which the built-in sets and options are written too."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Meta, field, inspect
from msgspec.structs import replace

from engine.renaming import names_in
from engine.rules import effects as do
from engine.rules.rulebook import Rulebook
from engine.rules.schema import FirstHat, FirstTurn, Option, Rule, RuleSet, TurnLength, When
from engine.values import CONTROL, Value

VERSION = 1
MAX_RULES = 500
MAX_EFFECTS = 20
MAX_KEY_PARTS = 100
SETS = ("classic", "hatman", "common")
_BUILT_IN = Path(__file__).parent / "sets"
_SETTINGS = ("turn", "first_hat", "first_turn", "play_follows_hat", "bathroom_cap")
_FOR_A_FOUL = "drink, finish, forfeit, say, hat, role and roll-again"
# The TOML reader takes memory by the square of a dotted key's length.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')[ \t]*+){{{MAX_KEY_PARTS}}}""")
_SYNONYMS = {
    "who": {
        "across": "opposite",
        "all": "everyone",
        "everybody": "everyone",
        "self": "roller",
        "hat": "three-man",
    },
    "to": {"none": "nobody", "choice": "chosen", "self": "roller"},
}

T = TypeVar("T")


class BadRules(Exception):
    """A rules file that cannot be played. The message names the rule and the cause."""


class RulesFile(Value):
    version: int
    name: do.Text | None = None
    based_on: str | None = None
    options: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    turn: TurnLength | None = None
    first_hat: FirstHat | None = None
    first_turn: FirstTurn | None = None
    play_follows_hat: bool | None = None
    bathroom_cap: Annotated[int, Meta(ge=0)] | None = None
    rules: dict[str, Any] = field(default_factory=dict)  # checked one by one, so that errors have a name


@cache
def built_in(name: str) -> Rulebook:
    return parse((_BUILT_IN / f"{name}.toml").read_text("utf-8"), name)[0]


@cache
def built_in_options() -> dict[str, Option]:
    return msgspec.toml.decode((_BUILT_IN / "options.toml").read_bytes(), type=dict[str, Option])


def parse(text: str, name: str) -> tuple[Rulebook, tuple[str, ...]]:
    """The rulebook that a file describes, and the options that it turns on."""
    if any(line.count(".") > MAX_KEY_PARTS and _LONG_KEY.search(line) for line in text.split("\n")):
        raise BadRules(f"a key has more than {MAX_KEY_PARTS} parts")
    try:
        table = tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))  # as pasted from a web page
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        curly = '; use straight quotes (")' if "\N{LEFT DOUBLE QUOTATION MARK}" in text else ""
        fence = "; remove the ``` lines around it" if text.lstrip().startswith("```") else ""
        raise BadRules(f"not valid TOML: {error}{fence or curly}") from None
    except ValueError:
        raise BadRules("a number is far too long") from None
    if table.get("version") == str(VERSION):
        raise BadRules(f"version: write `version = {VERSION}`, with no quotes")
    if table.get("version") != VERSION:
        found = f"is version {table['version']!r}" if "version" in table else "has no version"
        raise BadRules(f"the file {found}; this threeman needs the line `version = {VERSION}` at the top")
    file = _convert(table, RulesFile)
    if len(file.rules) > MAX_RULES:
        raise BadRules(f"more than {MAX_RULES} rules")
    _check_known("based_on", [file.based_on] if file.based_on else [], SETS)
    base = built_in(file.based_on) if file.based_on else Rulebook(RuleSet(name), built_in_options())
    _check_known("remove", file.remove, base.house.rules)
    _check_known("options", file.options, base.options)
    rules = {key: rule for key, rule in base.house.rules.items() if key not in file.remove}
    known = {*rules, *file.rules}.union(*(option.rules for option in base.options.values()))
    rules |= {key: _rule(key, raw, known) for key, raw in file.rules.items()}
    if not rules:
        raise BadRules('no rules: add a [rules.NAME] table, or `based_on = "classic"`')
    settings = {key: table[key] for key in _SETTINGS if key in table}
    house = replace(base.house, name=file.name or name, rules=rules, **settings)
    if fault := next(_clashes(house), None):
        raise BadRules(fault)
    return Rulebook(house, base.options), file.options


def _rule(name: str, raw: object, known: set[str]) -> Rule:
    try:
        rule = _convert(_in_our_words(raw), Rule)
        _check_known("instead_of", rule.instead_of, known - {name} if rule.instead_of else ())
        if CONTROL.search(name):
            raise BadRules("control characters are not allowed")
        if fault := next(faults(rule), None):
            raise BadRules(fault)
    except BadRules as error:
        raise BadRules(f"rule {name!r}: {error}") from None
    return rule


def _in_our_words(raw: Any) -> Any:
    """The rule with plain synonyms put right. One that only names a roll needs no `then`."""
    if not isinstance(raw, dict):
        return raw
    raw = {"then": [], **raw} if "called" in raw else raw
    for effect in raw["then"] if isinstance(raw.get("then"), list) else ():
        for key, synonyms in _SYNONYMS.items():
            if isinstance(effect, dict) and isinstance(word := effect.get(key), str):
                effect[key] = synonyms.get(word, word)
    return raw


def faults(rule: Rule) -> Iterator[str]:
    """What is well formed, yet could not do what its author meant."""
    on = rule.when.on
    texts = [*rule.words, *(effect.name for effect in rule.then if isinstance(effect, do.TakeRole))]
    texts += names_in(rule)
    if any(map(CONTROL.search, texts)):
        yield "control characters are not allowed"
    if any(len(text) > do.MAX_TEXT for text in texts):
        yield f"a text has more than {do.MAX_TEXT} characters"
    if rule.is_standing and (rule.called or [type(effect) for effect in rule.then] != [do.Say]):
        yield '`on = "always"` takes one `do = "say"`, and nothing else'
    if len(rule.then) > MAX_EFFECTS:
        yield f"more than {MAX_EFFECTS} effects"
    if on == "roll" and not rule.when.rolls:
        yield "no roll fits all its conditions"
    if rule.when.dry is False:
        yield "`dry` can only be true"
    if on != "roll" and rule.when != When(on):
        yield f'`on = "{on}"` takes no other condition'
    for effect in rule.then:
        count = getattr(effect, "count", 1)
        if (on == "away") != isinstance(effect, do.StartClock):
            yield '`do = "clock"` and `on = "away"` go only with each other'
        elif (count == "fallen" and on != "off-table") or (count in ("total", "face") and on != "roll"):
            yield f'`count = "{count}"` has no value with `on = "{on}"`'
        elif on not in ("roll", "away") and not _suits_a_foul(effect):
            yield f'with `on = "{on}"`, a rule can only use {_FOR_A_FOUL}'


def _clashes(house: RuleSet) -> Iterator[str]:
    """What is wrong with the rules taken together."""
    if CONTROL.search(house.name):
        yield "name: control characters are not allowed"
    if house.first_hat == "one-die" and house.first_turn != "drawn":
        yield '`first_hat = "one-die"` settles who starts, so it takes no `first_turn`'
    long_turns = house.has_long_turns
    spellings: dict[str, str] = {}
    for name, rule in house.rules.items():
        if (other := spellings.setdefault(name.casefold(), name)) != name:
            yield f"rule {name!r}: there is a rule {other!r} already; spell it so to replace it"
        if any(name in house.rules[other].instead_of for other in rule.instead_of if other in house.rules):
            yield f"rule {name!r}: two rules cannot each be instead of the other"
        if rule.when.doubles_in_turn and not long_turns:
            yield f'rule {name!r}: a turn is one roll, so doubles never add up; set `turn = "until-dry"`'


def _suits_a_foul(effect: do.Effect) -> bool:
    suits = do.Drink | do.Finish | do.Forfeit | do.Say | do.MoveHat | do.TakeRole | do.RollAgain
    return isinstance(effect, suits) and effect != do.MoveHat("chosen")


def _convert(raw: Any, shape: type[T]) -> T:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        cause = str(error).replace("$.", "")
    path = re.search(r" - at `.*?(\w+)(?:\[(\d+)\])?`$", cause)
    key, place = path.groups() if path else ("", "")
    keys, values = vocabulary(shape)
    if stray := re.search(r"unknown field `(.*?)`", cause):
        if shape is Rule and stray[1] in RulesFile.__struct_fields__ and not key:
            raise BadRules(f"`{stray[1]}` is a setting, and settings go above the first rule")
        cause += _hint(stray[1], keys[raw[key][int(place)]["do"] if place else key])
    elif stray := re.search(r"Invalid (?:enum )?value '(.*?)'", cause):
        chosen = (key, stray[1]) == ("who", "chosen")
        cause += (
            '; for a player whom the roller picks, use `do = "give"`'
            if chosen
            else _hint(stray[1], values[key])
        )
    raise BadRules(cause)


def vocabulary(shape: type) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The keys of each table in this shape, by its `do` or its own key, and the fixed words of each key."""
    keys, values = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    parts = [("", inspect.type_info(shape))]
    while parts:
        match parts.pop():
            case key, inspect.StructType(fields=fields, tag=tag):
                keys[str(tag or key)].update(each.name for each in fields)
                values["do"].update([str(tag)] if tag else [])
                parts += [(each.name, each.type) for each in fields]
            case key, inspect.LiteralType(values=words):
                values[key].update(map(str, words))
            case key, inspect.UnionType(types=types):
                parts += [(key, each) for each in types]
            case key, inspect.VarTupleType(item_type=item):
                parts.append((key, item))
    return keys, values


def _hint(word: str, known: set[str]) -> str:
    """A likely slip is put right. Otherwise all the choices are given."""
    if get_close_matches(_plain(word), known):
        return nearest(word, known)
    return f"; it takes {', '.join(sorted(known)) or 'nothing more'}"


def _check_known(key: str, words: Iterable[str], known: Iterable[str]) -> None:
    for word in words:
        if word not in known:
            raise BadRules(f"{key}: there is no {word!r}{nearest(word, known)}")


def nearest(word: str, known: Iterable[str]) -> str:
    matches = get_close_matches(_plain(word), sorted(known), n=1, cutoff=0)
    return f"; did you mean {matches[0]!r}?" if matches else ""


def _plain(word: str) -> str:
    return normalize("NFKC", word[:50]).lower()
