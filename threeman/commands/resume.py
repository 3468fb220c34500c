"""`threeman resume`: carry on with a saved game."""

from argparse import Namespace
from contextlib import ExitStack

from grammar.replies.events import prompt, wearer
from threeman.errors import notify
from threeman.evening.wiring import equip, host
from threeman.setup import new_game
from threeman.storage.history import PreferencesSet
from threeman.storage.journal import Journal, numbered


def run(args: Namespace) -> None:
    journal = Journal.resume(numbered(args.game))
    game, preferences = journal.history.game, new_game.flagged(args, journal.history.preferences)
    if preferences != journal.history.preferences:
        journal.record(PreferencesSet(preferences))
    with ExitStack() as stack:
        equipment = equip(args, new_game.flagged(args, journal.header.sound), stack)
        if equipment and equipment.finder:
            from threeman.sound.hearing import can_hear

            for seat in game.seats:
                if not can_hear(equipment.finder, seat):  # the game began typed, where any name will do
                    notify(f"The speech model doesn't know {seat.player}: type the calls that name them.")
        host(args, journal, ["Welcome back.", wearer(game.three_man), prompt(game, preferences)], equipment)
