"""Rewrite the manual's generated tables from the product.

usage: python -m docs.tables
"""

import re
from collections import defaultdict
from pathlib import Path

from engine.refusals import Refusal
from engine.rules.file import SETS, built_in
from grammar.commands import Preferences
from grammar.phrases.catalogue import PHRASES
from grammar.replies.rules import recite, rule_set
from threeman.views.events import kinds

PAGES = sorted(Path(__file__).parent.rglob("*.md"))
BOOKS = {name: built_in(name) for name in SETS}


def phrases():
    yield "Kind", "Examples"
    for kind in dict.fromkeys(phrase.kind for phrase in PHRASES):
        found = sorted((p for p in PHRASES if p.kind == kind), key=lambda p: bool(p.topics))
        yield kind, ", ".join(f'*"{p.example}"*' if p.topics else f'"{p.example}"' for p in found)


def sets():
    yield "Set", "Rules"
    for name, book in BOOKS.items():
        yield f"`{name}`", "<br>".join(rule_set(book.house, Preferences()))


def options():
    yield "Option", "Rule", "Not with"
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


def events():
    yield "Type and fields", "Meaning"
    by_meaning = defaultdict(list)
    for kind, (meaning, fields) in kinds().items():
        names = ", ".join(f"`{name}`" for name in fields)
        by_meaning[meaning].append(f"**`{kind}`** {names}".strip())
    plain = by_meaning.pop("")
    yield from ((kind, meaning) for meaning, (kind,) in by_meaning.items())
    yield "<br>".join(plain), "The table made that call, and it was accepted."


TABLES = {table.__name__: table for table in (phrases, sets, options, events)}


def refreshed(page: str) -> str:
    def table(marker):
        head, *rows = TABLES[marker[1]]()
        lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
        return "\n".join([f"<!-- {marker[1]} -->", *lines, "<!-- end -->"])

    return re.sub(r"<!-- (\w+) -->.*?<!-- end -->", table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
