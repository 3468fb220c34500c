"""How a rule taught at the table takes its place among the others."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from engine.rules.schema import Lesson, Rule, When

Rules = dict[str, Rule]


class Overlap(NamedTuple):
    """The older rules that a lesson meets."""

    replaced: Rules  # for the very same roll, and now gone
    displaced: Rules  # wider, and now silent on this roll
    beside: Rules  # wider, and still applying


def overlap(lesson: Lesson, rules: Rules) -> Overlap:
    new, rolls = lesson.rule, lesson.rule.when.rolls
    if new.is_standing:
        return Overlap(
            {name: old for name, old in rules.items() if old.is_standing and old.then == new.then}, {}, {}
        )
    wider = {
        name: old for name, old in rules.items() if old.when.on == new.when.on and old.when.rolls >= rolls
    }
    same = {name: old for name, old in wider.items() if old.when.rolls == rolls}
    if new.called and not new.then:
        return Overlap({name: old for name, old in same.items() if not old.then and old.called}, {}, {})
    if lesson.adds:
        return Overlap({}, {}, {name: old for name, old in wider.items() if old.then})
    replaced = {name: old for name, old in same.items() if old.when.provisos == new.when.provisos}
    if new.when.provisos == When():
        # A special case goes with its rule: in `classic`, the Three Man's choice with the hat on eleven.
        kinds = [_kinds(old) for old in replaced.values()]
        replaced |= {name: old for name, old in same.items() if not new.then or _kinds(old) in kinds}
    inherited = {name for old in replaced.values() for name in old.instead_of}
    rest = {
        name: old
        for name, old in wider.items()
        if name not in replaced and old.then and old.when.provisos in (When(), new.when.provisos)
    }
    displaced = {
        name: old for name, old in rest.items() if lesson.instead or not new.then or name in inherited
    }
    return Overlap(replaced, displaced, {name: old for name, old in rest.items() if name not in displaced})


def learn(rules: Rules, lesson: Lesson) -> Rules:
    """The rules with the lesson among them, under the name of one that it replaces, as others may list it."""
    replaced, displaced, _ = overlap(lesson, rules)
    name = next(iter(replaced), None) or next(name for n in count(1) if (name := f"house-{n}") not in rules)
    learnt = {other: old for other, old in rules.items() if other == name or other not in replaced}
    learnt[name] = replace(lesson.rule, instead_of=tuple(displaced))
    if not (lesson.rule.then or lesson.rule.called or displaced):
        del learnt[name]
    return learnt


def stacked(rules: Rules) -> dict[str, list[str]]:
    """Each rule that adds to earlier ones for the very same roll, and those that it would have to replace."""
    earlier: defaultdict[object, Rules] = defaultdict(dict)
    found = {}
    for name, rule in rules.items():
        if rule.is_standing:
            continue
        same = earlier[rule.when.on, rule.when.rolls]
        others = [
            key for key, old in same.items() if key not in rule.instead_of and name not in old.instead_of
        ]
        if rule.then and any(same[key].when.provisos == rule.when.provisos for key in others):
            found[name] = others
        same[name] = rule
    return found


def _kinds(rule: Rule) -> set[type]:
    return set(map(type, rule.then))
