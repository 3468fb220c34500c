"""Templates as one network of words, in which each path is as likely as its phrase."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import exp, log
from typing import NamedTuple

from grammar.phrases.template import Either, Slot, Template
from grammar.words import ARTICLES

OMITTED = 0.7  # how often an optional part is left out
SWALLOWED = 0.1  # and an article
RAREST = 0.2  # an alternative less likely than this, by its phrase's weight, is not listened for


class Node:
    """A place in a phrase: the chance of ending here, and of each word that may follow."""

    __slots__ = ("end", "ways")

    def __init__(self, end: float = 0, ways: Iterable[tuple[str, float, "Node"]] = ()) -> None:
        self.end, self.ways = end, list(ways)


class Fork(NamedTuple):
    """A numbered place at which no word leads two ways."""

    end: float
    ways: list[tuple[str, float, int]]


def one_of(options: Iterable[tuple[float, Node]]) -> Node:
    """A choice among nodes, by their weights."""
    options = list(options)
    total = sum(weight for weight, _ in options)
    return Node(
        sum(weight * node.end for weight, node in options) / total,
        ((word, weight * chance / total, to) for weight, node in options for word, chance, to in node.ways),
    )


def before(
    parts: Template, following: Node, fillings: Callable[[str], list[Template]], weight: float = 1
) -> Node:
    """The node from which these parts reach `following`. Of alternatives, the earlier are likelier."""
    for part in reversed(parts):
        if isinstance(part, Slot):
            following = one_of((1, before(form, following, fillings, 10)) for form in fillings(part.name))
        elif isinstance(part, Either):
            options = [
                (1 / place, before(option, following, fillings, weight / place**0.5))
                for place, option in enumerate(filter(None, part.options), 1)
                if place == 1 or weight / place >= RAREST
            ]
            said = one_of(options)
            following = said if all(part.options) else one_of([(1 - OMITTED, said), (OMITTED, following)])
        else:
            said = Node(ways=[(part.removesuffix("!"), 1, following)])
            following = one_of([(1 - SWALLOWED, said), (SWALLOWED, following)]) if part in ARTICLES else said
    return following


def forks(start: Node) -> Iterator[Fork]:
    """The same network with like beginnings merged, so that a search tries each word once. It starts at 0."""
    found = [frozenset({(start, 0.0)})]
    numbers = {found[0]: 0}
    for shares in found:
        after: dict[str, dict[Node, float]] = defaultdict(lambda: defaultdict(float))
        for node, share in shares:
            for word, chance, to in node.ways:
                after[word][to] += exp(share) * chance
        ways = []
        for word, nodes in sorted(after.items()):
            total = sum(nodes.values())
            # Rounding lets places that differ only a little in their odds be one.
            place = frozenset((node, round(log(chance / total), 0)) for node, chance in nodes.items())
            if place not in numbers:
                numbers[place] = len(found)
                found.append(place)
            ways.append((word, total, numbers[place]))
        yield Fork(sum(exp(share) * node.end for node, share in shares), ways)
