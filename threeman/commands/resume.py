"""`threeman resume`: carry on with a saved game."""

from argparse import Namespace
from contextlib import ExitStack

from grammar.announcing import prompt, wearer
from threeman import table
from threeman.errors import notify
from threeman.history import Mannered
from threeman.hosting import equip, host
from threeman.journal import Journal, numbered


def run(args: Namespace) -> None:
    journal = Journal.resume(numbered(args.game))
    game, manner = journal.history.game, table.flagged(args, journal.history.manner)
    if manner != journal.history.manner:
        journal.record(Mannered(manner))
    with ExitStack() as stack:
        rig = equip(args, table.flagged(args, journal.header.sound), stack)
        if rig and rig.ears:
            from threeman.hearing import can_hear

            for seat in game.seats:
                if not can_hear(rig.ears, seat):  # the game began typed, where any name will do
                    notify(f"The speech model doesn't know {seat.player}: type the calls that name them.")
        host(args, journal, ["Welcome back.", wearer(game.three_man), prompt(game, manner)], rig)
