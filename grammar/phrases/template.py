"""Templates such as `(give|pass) [the] dice to <player>`, and the graph that recognises them.

`<name>` is a class from `classes.py`, or else a slot. An article may always be left out, unless written `a!`.
Of alternatives, the commoner come first.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from grammar.phrases.classes import CLASSES
from grammar.words import ARTICLES, keys


class Slot(NamedTuple):
    name: str


class Either(NamedTuple):
    options: list["Template"]


Template = list[str | Slot | Either]


@cache
def template(text: str) -> Template:
    return [_options(iter(re.findall(r"<\w+>|[\w']+!?|[][()|]", text)))]


def _options(tokens: Iterator[str]) -> Either:
    options: list[Template] = [[]]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            options.append([])
        elif token in "([":
            inner = _options(tokens).options
            options[-1].append(Either([*inner, []] if token == "[" else inner))
        elif token[0] != "<":
            options[-1].append(token)
        elif (name := token[1:-1]) in CLASSES:
            options[-1] += template(CLASSES[name])
        else:
            options[-1].append(Slot(name))
    return Either(options)


class Place:
    """A place in one template: the parts still to say, and then another place or the template's number."""

    __slots__ = ("_parts", "_steps", "_then")

    def __init__(self, parts: Template, then: "Place | int") -> None:
        self._parts, self._then = parts, then
        self._steps: list[Step] | None = None

    def steps(self) -> list["Step"]:
        if self._steps is None:
            self._steps = _steps(self._parts, self._then)
        return self._steps


Step = tuple[str | Slot | int, Place | int]  # a key, a slot or a template's number, and what comes after it


def _steps(parts: Template, then: Place | int) -> list[Step]:
    if not parts:
        return [(then, then)] if isinstance(then, int) else then.steps()
    first, after = parts[0], Place(parts[1:], then) if len(parts) > 1 else then
    if isinstance(first, Either):
        return [step for option in first.options for step in _steps(option, after)]
    if isinstance(first, Slot):
        return [(first, after)]
    if first in ARTICLES:
        return _steps([], after)
    key, *more = keys(first)
    return [(key, Place([*more], after) if more else after)]


class State:
    """All the places that some words lead to. For a quick start, it is built only when walked."""

    def __init__(self, places: Iterable[Place | int]) -> None:
        self._next: dict[str | Slot, list[Place | int]] = defaultdict(list)
        self.ends: list[int] = []
        for place in places:
            for step, after in _steps([], place):
                if isinstance(step, int):
                    self.ends.append(step)
                else:
                    self._next[step].append(after)
        self.words = {step for step in self._next if isinstance(step, str)}
        self.slots = [step for step in self._next if isinstance(step, Slot)]

    def after(self, step: str | Slot) -> "State":
        return _state(frozenset(self._next[step]))


_state = cache(State)


def graph(templates: Iterable[str]) -> State:
    """The state before any word. Its ends number the templates from 0."""
    return State(Place(template(text), number) for number, text in enumerate(templates))
