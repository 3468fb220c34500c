"""`threeman stats`: a table's history, or everyone's."""

import json
from argparse import Namespace

import msgspec

from threeman.storage.home import on_disk
from threeman.views.stats import as_lines, stats


def run(args: Namespace) -> None:
    with on_disk() as home:
        table = None if args.table is None else home.tables.require(args.table)
        name, players = (table.name, table.players) if table else ("", [])
        shown = stats(name, home.games.results(name, players))
    if args.json:
        print(json.dumps(msgspec.to_builtins(shown)))
    else:
        print(*as_lines(shown), sep="\n")
