"""`threeman play`: a new game."""

import os
from argparse import Namespace
from contextlib import ExitStack
from typing import TYPE_CHECKING

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.names import BadName, read_seats
from grammar.words import listed
from threeman.errors import UserError, notify
from threeman.evening.wiring import equip, host
from threeman.referee.moves import open_game
from threeman.setup import new_game
from threeman.storage.journal import Journal, new_path
from threeman.views import keyboard

if TYPE_CHECKING:
    from threeman.sound.equipment import Equipment


def run(args: Namespace) -> None:
    last = new_game.last_table() if args.players is None else None
    if (seats := new_game.seats(args, last)) is not None:
        new_game.lay(args, seats, last)  # a mistake in the flags is reported before anything slow
        if last:
            notify(f"The last table: {listed([seat.player for seat in seats])}. --players starts a new one.")
    elif args.json:
        raise UserError("There is no last table yet. Name the players, as in --players Sam,Alex,Tom.")
    with ExitStack() as stack:
        equipment = equip(args, new_game.sound(args, last), stack)
        seats = seats or _ask_who_plays(None if args.audio else equipment)
        if equipment and equipment.finder:
            from threeman.setup.spoken_names import make_audible

            seats = make_audible(seats, equipment, equipment.finder, may_ask=os.isatty(0) and not args.json)
        header, game, preferences = new_game.lay(args, seats, last)
        journal = Journal(new_path(), header)
        host(args, journal, open_game(journal, game, preferences), equipment)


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
