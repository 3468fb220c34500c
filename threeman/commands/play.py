"""`threeman play`: a new game."""

import os
from argparse import Namespace
from contextlib import ExitStack
from typing import TYPE_CHECKING

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.names import BadName, read_seats
from grammar.words import listed
from threeman import keyboard, table
from threeman.errors import UserError, notify
from threeman.hosting import equip, host
from threeman.journal import Journal, new_path
from threeman.scorer import open_game

if TYPE_CHECKING:
    from threeman.rig import Rig


def run(args: Namespace) -> None:
    last = table.last_table() if args.players is None else None
    if (seats := table.seats(args, last)) is not None:
        table.lay(args, seats, last)  # a mistake in the flags is reported before anything slow
        if last:
            notify(f"The last table: {listed([seat.player for seat in seats])}. --players starts a new one.")
    elif args.json:
        raise UserError("There is no last table yet. Name the players, as in --players Sam,Alex,Tom.")
    with ExitStack() as stack:
        rig = equip(args, table.sound(args, last), stack)
        seats = seats or _ask_who_plays(None if args.audio else rig)
        if rig and rig.ears:
            from threeman.introductions import make_audible

            seats = make_audible(seats, rig, rig.ears, may_ask=os.isatty(0) and not args.json)
        header, game, manner = table.lay(args, seats, last)
        journal = Journal(new_path(), header)
        host(args, journal, open_game(journal, game, manner), rig)


def _ask_who_plays(rig: "Rig | None") -> list[Seat]:
    ears = rig.ears if rig else None
    aloud = ", or press Enter and say them" if ears else ""
    while True:
        try:
            seats = read_seats(keyboard.ask(f"Who is playing? Type the names clockwise, with commas{aloud}:"))
        except BadName as error:
            notify(str(error))
            continue
        if rig and ears and not seats:
            from threeman.introductions import roll_call

            return roll_call(rig, ears)
        if MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
            return seats
        notify(f"It takes {MIN_PLAYERS} to {MAX_PLAYERS} players.")
