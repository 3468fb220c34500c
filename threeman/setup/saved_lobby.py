"""A lobby as it was last changed, until its game starts. Care is kept with the people."""

from engine.game import FinishLine, Seat
from engine.rules.rulebook import Rulebook
from engine.values import Player, Value
from grammar.commands import Preferences
from threeman.setup.new_game import GameSetup
from threeman.setup.rules import Chosen
from threeman.storage import evening_files
from threeman.storage.format import Header


class _Saved(Value):
    header: Header
    options: tuple[str, ...]
    seats: tuple[Seat, ...]
    wearers: tuple[Player | None, Player | None]
    preferences: Preferences
    finish_line: FinishLine | None = None
    lesson: bool = False


def keep_lobby(setup: GameSetup | None) -> None:
    """With none, the lobby is forgotten."""
    if setup:
        saved = _Saved(
            setup.header(),
            setup.rules.options,
            setup.seats,
            setup.wearers,
            setup.preferences,
            setup.finish_line,
            setup.lesson,
        )
        evening_files.write("lobby.json", saved)
    else:
        evening_files.forget("lobby.json")


def saved_lobby() -> GameSetup | None:
    if not (saved := evening_files.read("lobby.json", _Saved)):
        return None
    header = saved.header
    rules = Chosen(header.source, Rulebook(header.house, header.options), saved.options, header.original)
    return GameSetup(
        rules,
        saved.seats,
        *saved.wearers,
        preferences=saved.preferences,
        sound=header.sound,
        table=header.table or "",
        finish_line=saved.finish_line,
        lesson=saved.lesson,
    )
