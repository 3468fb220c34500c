"""`threeman stats`: a table's history, or everyone's."""

import json
from argparse import Namespace

import msgspec

from threeman.storage.results import Results
from threeman.views.stats import as_lines, stats


def run(args: Namespace) -> None:
    with Results.on_disk() as results:
        table = "" if args.table is None else results.tables.require(args.table).name
        shown = stats(table, results.of(table))
    if args.json:
        print(json.dumps(msgspec.to_builtins(shown)))
    else:
        print(*as_lines(shown), sep="\n")
