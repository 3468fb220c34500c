"""Rewrite the manual's generated tables from the product.

usage: python -m docs.tables
"""

import re
from itertools import groupby
from pathlib import Path

from engine.refusals import Refusal
from engine.rules.file import SETS, built_in
from engine.values import ROLLS
from grammar.commands import Preferences
from grammar.phrases.catalogue import PHRASES
from grammar.replies.rules import outcome, recite

PAGES = sorted(Path(__file__).parent.rglob("*.md"))
BOOKS = {name: built_in(name) for name in SETS}


def phrases():
    yield "Kind", "At any time", "Only when it fits the moment"
    kinds = list(dict.fromkeys(phrase.kind for phrase in PHRASES))
    for kind, group in groupby(sorted(PHRASES, key=lambda p: kinds.index(p.kind)), lambda p: p.kind):
        found = list(group)
        yield (
            kind,
            *(" · ".join(p.example for p in found if bool(p.topics) == when) for when in (False, True)),
        )


def rolls():
    yield "Roll", *(f"`{name}`" for name in BOOKS)
    for dice in ROLLS:
        yield f"{dice[0]}-{dice[1]}", *(outcome(dice, book.house, Preferences()) for book in BOOKS.values())


def options():
    yield "Option", "Rule", "Contradicts"
    book = BOOKS["hatman"]
    for name, option in book.options.items():
        rules = " ".join(
            recite(rule, book.in_force((name,)), Preferences()) for rule in option.rules.values()
        )
        against = [other for other in book.options if not _allowed(book, *sorted({name, other}))]
        against += [other for other in BOOKS if not _allowed(BOOKS[other], name)]
        yield f"`{name}`", rules, ", ".join(f"`{other}`" for other in against)


def _allowed(book, *chosen):
    try:
        return bool(book.in_force(chosen))
    except Refusal:
        return False


def names():
    yield "Set", "Rules"
    for name, book in BOOKS.items():
        yield f"`{name}`", ", ".join(f"`{rule}`" for rule in book.house.rules)


TABLES = {table.__name__: table for table in (phrases, rolls, options, names)}


def refreshed(page: str) -> str:
    def table(marker):
        head, *rows = TABLES[marker[1]]()
        lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
        return "\n".join([f"<!-- {marker[1]} -->", *lines, "<!-- end -->"])

    return re.sub(r"<!-- (\w+) -->.*?<!-- end -->", table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
