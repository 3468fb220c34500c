"""Templates such as `(give|pass) [the] dice to <player>`, and the graph that recognises them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grammar.words import SKIPPABLE, keys


class Slot(NamedTuple):
    name: str


class Either(NamedTuple):
    options: list["Template"]


Template = list[str | Slot | Either]


def template(text: str) -> Template:
    return _options(iter(re.findall(r"<\w+>|[\w']+|[][()|]", text))).options[0]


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
        else:
            options[-1].append(Slot(token[1:-1]) if token[0] == "<" else token)
    return Either(options)


def literals(parts: Template) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Either):
            for option in part.options:
                yield from literals(option)
        elif isinstance(part, str):
            yield part


class State:
    """A place in a graph of phrases: what may come next, and which phrases end here."""

    __slots__ = ("ends", "slots", "words")

    def __init__(self, *merged: "State") -> None:
        self.words: dict[str, list[State]] = {}
        self.slots: list[tuple[str, State]] = []
        self.ends: list[int] = []
        for state in merged:
            for word, following in state.words.items():
                self.words[word] = self.words.get(word, []) + following
            self.slots += state.slots
            self.ends += state.ends


def lead_to(parts: Template, following: State) -> State:
    """The state from which these parts, once said, reach `following`."""
    for part in reversed(parts):
        if isinstance(part, Either):
            following = State(*(lead_to(option, following) for option in part.options))
        elif isinstance(part, Slot):
            following, after = State(), following
            following.slots.append((part.name, after))
        elif part not in SKIPPABLE:
            for key in reversed(keys(part)):
                following, after = State(), following
                following.words[key] = [after]
    return following
