"""`threeman play`: a new game."""

from argparse import Namespace
from typing import TYPE_CHECKING

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.names import BadName, read_seats
from grammar.words import listed
from threeman.commands import flags
from threeman.commands.table_flags import game_setup
from threeman.errors import UserError, notify
from threeman.evening.connections import Connections
from threeman.evening.phases import Lobby, Starting
from threeman.evening.wiring import run_evening, sound_system
from threeman.setup.new_game import usual_setup
from threeman.setup.saved_lobby import saved_lobby
from threeman.views import keyboard
from voice.system import is_terminal

if TYPE_CHECKING:
    from threeman.sound.equipment import Equipment


def run(args: Namespace) -> None:
    wanted = flags.flagged(args, Connections())
    gathers = args.players is None and wanted.has_page and wanted.allows_lobby
    lobby = saved_lobby() if gathers and args.table is None else None
    setup = game_setup(args, lobby or usual_setup(args.table, or_the_last=args.players is None))
    if gathers:
        with sound_system(wanted, setup.sound) as sound:
            run_evening(Lobby(setup), wanted, sound)
        return
    if setup.seats or args.players is not None:
        setup.game()  # a mistake in the flags is reported before anything slow
    elif args.json:
        raise UserError("There is no last table yet. Name the players, as in --players Sam,Alex,Tom.")
    if setup.seats and args.players is None:
        wanted, seated = wanted.as_earlier(), listed([seat.player for seat in setup.seats])
        if args.table is None:
            notify(f"The last table: {seated}. --players starts a new one.")
        else:
            notify(f"{setup.table}: {seated}. --players changes the seats.")
    with sound_system(wanted, setup.sound) as sound:
        equipment = sound.equipment if sound else None
        seats = setup.seats or _ask_who_plays(None if args.audio else equipment)
        if equipment and equipment.finder:
            from threeman.setup.spoken_names import make_audible

            seats = make_audible(seats, equipment, equipment.finder, may_ask=is_terminal(0) and not args.json)
        run_evening(Starting(setup._replace(seats=tuple(seats))), wanted, sound)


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
            from threeman.setup.spoken_names import roll_call

            return roll_call(equipment, finder)
        if MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
            return seats
        notify(f"It takes {MIN_PLAYERS} to {MAX_PLAYERS} players.")
