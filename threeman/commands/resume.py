"""`threeman resume`: carry on with a saved game, or a lobby whose game has not started."""

from argparse import Namespace

from msgspec.structs import replace

from threeman.commands.flags import flagged
from threeman.errors import notify
from threeman.evening.connections import Connections
from threeman.evening.phases import Lobby, Resuming
from threeman.evening.wiring import run_evening, sound_system
from threeman.setup.saved_lobby import saved_lobby
from threeman.storage.games import numbered
from threeman.storage.journal import Journal


def run(args: Namespace) -> None:
    wanted = flagged(args, Connections()).as_earlier()
    if args.game is None and wanted.allows_lobby and (setup := saved_lobby()):
        preferences = flagged(args, replace(setup.preferences, muted=False))
        setup = setup._replace(preferences=preferences, sound=flagged(args, setup.sound))
        with sound_system(wanted, setup.sound) as sound:
            run_evening(Lobby(setup), wanted, sound)
        return
    journal, lost = Journal.resume(numbered(1 if args.game is None else args.game))
    preferences = flagged(args, replace(journal.history.preferences, muted=False))
    resuming = Resuming(journal, preferences, lost)
    with sound_system(wanted, flagged(args, journal.header.sound)) as sound:
        if sound and (finder := sound.equipment.finder):
            from threeman.sound.hearing import can_hear

            for seat in resuming.seats:
                if not can_hear(finder, seat):  # the game began typed, where any name will do
                    notify(f"The speech model doesn't know {seat.player}: type the calls that name them.")
        run_evening(resuming, wanted, sound)
