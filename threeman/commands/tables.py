"""`threeman tables`: list the saved tables, or forget some."""

from argparse import Namespace

from grammar.replies.rules import title
from grammar.words import listed, printable
from threeman.errors import UserError, notify
from threeman.storage.home import on_disk


def run(args: Namespace) -> None:
    if args.forget and not args.names:
        raise UserError("Name the table to forget. `threeman tables` lists them.")
    with on_disk() as home:
        names = dict.fromkeys(map(home.tables.spelling, args.names or home.tables.names()))
        chosen = [*map(home.tables.require, names)]
        for table in chosen:
            if args.forget:
                home.forget_table(table.name)
                home.store.save()
            else:
                rules = title(table.rules.rulebook.in_force(table.rules.options), table.rules.options)
                print(printable(f"{table.name}: {listed(table.players) or 'nobody'}. {rules}"))
    if args.forget:
        notify(f"Forgot {listed([table.name for table in chosen])}, with the results.")
        notify("People's care stays, and so do saved games until `threeman games --delete`.")
    elif not chosen:
        notify('No table is saved yet. Play with --table NAME, or say "save this table as Friday".')
