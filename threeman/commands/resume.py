"""`threeman resume`: carry on with a saved game, or a lobby whose game has not started."""

from argparse import Namespace

from msgspec.structs import replace

from grammar.commands import Preferences, SetPreference
from threeman.commands.flags import with_flags
from threeman.evening.connections import Connections
from threeman.evening.phases import Gathering, Opening, Resuming
from threeman.evening.wiring import run_evening, sound_system
from threeman.setup.new_game import again
from threeman.storage.home import on_disk
from threeman.storage.journal import Journal


def run(args: Namespace) -> None:
    with on_disk() as home:
        wanted, lobby = with_flags(args, Connections()).as_earlier(), home.lobby.get()
        first: Opening
        if lobby and args.game is None and wanted.allows_lobby and not home.games.crashed():
            preferences = with_flags(args, replace(lobby.preferences, muted=False))
            sound = with_flags(args, lobby.sound)
            first = Gathering(replace(again(lobby), preferences=preferences, sound=sound))
        else:
            journal = Journal.resume(home, home.games.numbered(1 if args.game is None else args.game))
            given = ((name, getattr(args, name, None)) for name in Preferences.__struct_fields__)
            first = Resuming(journal, tuple(SetPreference(name, on) for name, on in given if on is not None))
            sound = with_flags(args, journal.header.sound)
        with sound_system(wanted, sound) as system:
            run_evening(home, first, wanted, system)
