"""`threeman resume`: carry on with a saved game."""

from argparse import Namespace

from msgspec.structs import replace

from threeman.commands.flags import flagged
from threeman.errors import notify
from threeman.evening.connections import Connections
from threeman.evening.phases import Resuming
from threeman.evening.wiring import run_evening, sound_system
from threeman.storage.games import numbered
from threeman.storage.journal import Journal


def run(args: Namespace) -> None:
    journal, lost = Journal.resume(numbered(args.game))
    wanted = flagged(args, Connections()).as_earlier()
    preferences = flagged(args, replace(journal.history.preferences, muted=False))
    resuming = Resuming(journal, preferences, lost)
    with sound_system(wanted, flagged(args, journal.header.sound)) as sound:
        if sound and (finder := sound.equipment.finder):
            from threeman.sound.hearing import can_hear

            for seat in resuming.seats:
                if not can_hear(finder, seat):  # the game began typed, where any name will do
                    notify(f"The speech model doesn't know {seat.player}: type the calls that name them.")
        run_evening(resuming, wanted, sound)
