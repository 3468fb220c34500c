"""`threeman tables`: list the saved tables, or forget some."""

from argparse import Namespace

from grammar.replies.rules import title
from grammar.words import listed, printable
from threeman.errors import UserError, notify
from threeman.storage import evening_files
from threeman.storage.results import Results


def run(args: Namespace) -> None:
    if args.forget and not args.names:
        raise UserError("Name the table to forget. `threeman tables` lists them.")
    with Results.on_disk() as results:
        chosen = [*map(results.tables.require, args.names or results.tables.names())]
        for table in chosen:
            if args.forget:
                results.forget_table(table.name)
            else:
                rules = title(table.game.rules, table.game.options)
                print(printable(f"{table.name}: {listed(table.game.players) or 'nobody'}. {rules}"))
        results.store.sync()
    if args.forget:
        evening_files.forget_names()
        notify(f"Forgot {listed([table.name for table in chosen])}, with the results.")
        notify("People's care stays, and so do saved games until `threeman games --delete`.")
    elif not chosen:
        notify('No table is saved yet. Play with --table NAME, or say "save this table as Friday".')
