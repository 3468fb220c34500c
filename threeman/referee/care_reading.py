"""Noticing, in any words, that somebody should not be drinking. The model only ever leads to a question."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from engine.actions import MakeRule, Teach
from engine.game import Game
from grammar.commands import Command, Correction, Guess, Impossible, MayNeedWater
from grammar.parsing.parser import Moment, Parser, words_of
from grammar.parsing.readings import readings
from grammar.phrases.asides import Role
from grammar.phrases.phrase import SPEAKER, singles
from threeman.errors import notify
from threeman.storage import paths

if TYPE_CHECKING:
    from models.care import CareModel

NO_MODEL = (
    'Only plain words such as "Tom is on water", "Tom is driving" and "Tom has had enough" give water. '
    'To have others noticed too, run "threeman models" once.'
)
LONGEST_PLAIN_CALL = 4  # words, which leave no room for a remark about somebody
# These may mean more than a seat. Given every departure, the model would ask about one in five.
_GONE_UNWELL = re.compile("passed out|lie down|ly gone|has quit", re.IGNORECASE)


def about_care(line: str, parser: Parser, game: Game) -> MayNeedWater | None:
    """For a line that is no call. It skips whoever has water already."""
    drinking = {*game.players, SPEAKER} - {*game.on_water}
    about = {who: text for who, text in readings(line, parser).items() if who in drinking}
    if game.care.points or not (about and (model := _model(paths.cache()))):
        return None
    likely = tuple(who for who, text in about.items() if model.asks_for_care(text, who == SPEAKER))
    named = tuple(who for who in likely if who != SPEAKER)
    return MayNeedWater(named or likely) if likely else None


def beside_a_call(command: Command, line: str, parser: Parser, moment: Moment) -> MayNeedWater | None:
    """For a call that may be none at all, or has other talk around it. "Tom is in the loo" says no more."""
    meant = singles(command.command if isinstance(command, Correction) else command)
    if not moment.game or any(isinstance(each, MakeRule | Teach) for each in meant):
        return None
    is_open = isinstance(command, Guess | Impossible) or _GONE_UNWELL.search(line)
    return about_care(line, parser, moment.game) if is_open or _has_other_talk(line, parser, moment) else None


def _has_other_talk(line: str, parser: Parser, moment: Moment) -> bool:
    words = words_of(line)
    parts = parser.read(words, moment, heard=False).parts if len(words) > LONGEST_PLAIN_CALL else ()
    return any(part.role is Role.UNKNOWN for part in parts)


@cache
def _model(folder: Path) -> "CareModel | None":
    """Loaded when a line first needs it, and never downloaded here."""
    from models.care import CARE, CareModel

    if prepared := CARE.installed(folder):
        return CareModel(prepared)
    notify(NO_MODEL)
    return None
