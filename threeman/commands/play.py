"""`threeman play`: a new game."""

from argparse import Namespace
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.names import BadName, read_seats
from grammar.words import listed
from threeman.commands import flags
from threeman.commands.table_flags import game_setup
from threeman.errors import UserError, notify
from threeman.evening.connections import Connections
from threeman.evening.phases import Gathering, Starting
from threeman.evening.wiring import run_evening, sound_system
from threeman.setup.new_game import again, usual_setup
from threeman.storage.home import Home, on_disk
from threeman.views import keyboard

if TYPE_CHECKING:
    from threeman.sound.equipment import Equipment


def run(args: Namespace) -> None:
    with on_disk() as home:
        _play(home, args, flags.with_flags(args, Connections()))


def opening(home: Home, args: Namespace, opens_lobby: bool) -> Gathering | Starting:
    lobby = home.lobby.get() if opens_lobby and args.table is None else None
    usual = again(lobby) if lobby else usual_setup(home, args.table, or_the_last=args.players is None)
    return (Gathering if opens_lobby else Starting)(game_setup(args, usual))


def _play(home: Home, args: Namespace, wanted: Connections) -> None:
    first = opening(home, args, opens_lobby=args.players is None and wanted.has_page and wanted.allows_lobby)
    setup = first.setup
    if isinstance(first, Gathering):
        with sound_system(wanted, setup.sound) as sound:
            run_evening(home, first, wanted, sound)
        return
    if args.players is None and len(setup.seats) < MIN_PLAYERS:  # the others have been forgotten
        setup = replace(setup, seats=())
    if setup.seats or args.players is not None:
        setup.game()  # a mistake in the flags is reported before anything slow
    elif args.json:
        raise UserError("There is no last table yet. Name the players, as in --players Sam,Alex,Tom.")
    if setup.seats and args.players is None:
        wanted, seated = wanted.as_earlier(), listed(setup.players)
        if args.table is None:
            notify(f"The last table: {seated}. --players starts a new one.")
        else:
            notify(f"{setup.name}: {seated}. --players changes the seats.")
    with sound_system(wanted, setup.sound) as sound:
        seats = setup.seats or _ask_who_plays(sound.equipment if sound and not args.audio else None)
        setup = replace(setup, seats=tuple(map(home.people.pronounced, seats)))
        run_evening(home, Starting(setup), wanted, sound)


def _ask_who_plays(equipment: "Equipment | None") -> list[Seat]:
    finder = equipment.finder if equipment else None
    aloud = ", or press Enter and say them" if finder else ""
    while True:
        try:
            seats = read_seats(keyboard.ask(f"Who is playing? Type the names clockwise, with commas{aloud}:"))
        except BadName as error:
            notify(str(error))
            continue
        if equipment and finder and not seats:
            from threeman.setup.roll_call import roll_call

            return roll_call(equipment, finder)
        if MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
            return seats
        notify(f"It takes {MIN_PLAYERS} to {MAX_PLAYERS} players.")
