"""The recordings or pipes that `--audio` names, one for the room and one for each player's phone."""

from collections.abc import Sequence
from pathlib import Path

from engine.game import Seat
from engine.values import Player
from grammar.names import find_player
from threeman.errors import UserError
from voice import files
from voice.microphones.recorded import RecordedMicrophones


class Recordings:
    def __init__(self, named: Sequence[tuple[str, Path]]) -> None:
        paths = dict(sorted(named, key=lambda each: bool(each[0])))  # the room's clock is the one to keep
        if len(paths) < len(named):
            raise UserError("Give --audio once for the room, and once for each phone, as --audio Sam=FILE.")
        if len(set(paths.values())) < len(paths):
            raise UserError("Each --audio needs a file or pipe of its own.")
        self._microphones = RecordedMicrophones(paths)
        self._players = dict.fromkeys(filter(None, paths), "")  # by each name as it was typed
        self.blocks = self._microphones.blocks()
        self.allows_typing = any(map(files.is_stream, paths.values())) and not any(
            map(files.is_standard_input, paths.values())
        )

    def seat(self, seats: Sequence[Seat]) -> None:
        self._players = {name: find_player(name, seats) for name in self._players}
        for name, player in self._players.items():
            if player not in (seat.player for seat in seats):
                raise UserError(f"--audio names {name}, who is not one of the players.")

    def who_spoke(self, start: float, end: float) -> Player | None:
        return self._players.get(self._microphones.owner(start, end) or "")
