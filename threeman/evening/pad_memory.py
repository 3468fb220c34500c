"""What the screens remember for the whole evening, even through a restart."""

from datetime import datetime

from engine.game import Game
from engine.values import Player, Value
from threeman.storage import evening_files
from threeman.views.pad import Score
from threeman.views.table import Colours


class _Saved(Value):
    colours: tuple[Player, ...] = ()  # in the order that they were given out
    results: tuple[tuple[datetime, Score], ...] = ()  # by when the game started, newest first


class PadMemory:
    def __init__(self, on_disk: bool = False) -> None:
        self._on_disk = on_disk
        self._saved = (evening_files.read("pad.json", _Saved) if on_disk else None) or _Saved()

    def colours(self, *games: Game) -> Colours:
        seated = (seat.player for game in games for seat in game.seats)
        players = tuple(dict.fromkeys([*self._saved.colours, *seated]))
        self._keep(_Saved(players, self._saved.results))
        return {player: colour for colour, player in enumerate(players)}

    def last_game(self, before: datetime | None = None) -> Score | None:
        """`before` is the start of the game being played, which may have been stopped and resumed."""
        return next((score for started, score in self._saved.results if started != before), None)

    def keep_result(self, started: datetime, score: Score) -> None:
        earlier = [result for result in self._saved.results if result[0] != started]
        self._keep(_Saved(self._saved.colours, ((started, score), *earlier[:1])))

    def _keep(self, saved: _Saved) -> None:
        if self._on_disk and saved != self._saved:
            evening_files.write("pad.json", saved)
        self._saved = saved
