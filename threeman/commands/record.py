"""`threeman record`: phrases in the user's own voice and room, saved as fixtures."""

from argparse import Namespace
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from grammar.names import read_seats
from grammar.parsing.parser import Moment, Parser
from grammar.words import spelling
from threeman import recordings
from threeman.errors import UserError, notify
from threeman.views import keyboard
from threeman.views.intents import intent
from voice import files
from voice.audio import BLOCK, RATE, Samples
from voice.echo.clean_input import CleanInput

LONGEST_TAKE = 30 * RATE // BLOCK
PHRASES = (
    "rolled four and five",
    "I got a two and a six",
    "three one",
    "double threes",
    "snake eyes",
    "give dice to {0}",
    "give three drinks to {1}",
    "{0} is in the bathroom",
    "{1} is back",
    "undo that",
    "whose turn is it",
    "my bus leaves at ten past two",
    "has anyone seen {0}",
)


def run(args: Namespace) -> None:
    if not (seats := read_seats(args.players)):
        raise UserError("Name the players, as in --players Sam,Alex,Tom.")
    folder, parser = args.folder, Parser(seats)
    manifest = recordings.Manifest(1, "Recorded with `threeman record`.", args.players)
    if (folder / recordings.MANIFEST).exists():
        manifest = recordings.read(folder)
    notify(f"Each take is saved in {folder}. Sit where you would play. Ctrl-C stops.")
    for phrase in args.phrase or [text.format(seats[0].player, seats[-1].player) for text in PHRASES]:
        samples = _take(phrase, args.microphone)
        folder.mkdir(parents=True, exist_ok=True)
        files.save(path := _unused(folder, phrase), samples)
        command = parser.parse(phrase, Moment())
        take = recordings.Recording(
            path.name, (phrase,), (intent(command),) if command else (), players=args.players
        )
        recordings.write(folder, manifest := replace(manifest, recording=(*manifest.recording, take)))
    notify(f"Done. Score them with: threeman test {folder}")


def _take(phrase: str, microphone: str | None) -> Samples:
    """The user ends the take, as a listener that mishears cannot be trusted to."""
    with ThreadPoolExecutor() as pool, CleanInput(microphone, None, notify) as room:
        heard = pool.submit(lambda: deque(room.blocks(), LONGEST_TAKE))
        keyboard.ask(f'Say "{phrase}", then press Enter.')
    if not (blocks := heard.result()):
        raise UserError("The microphone gave no sound before Enter was pressed.")
    return np.concatenate(blocks)


def _unused(folder: Path, phrase: str) -> Path:
    stem = "-".join(spelling(phrase)).replace("'", "")[:60] or "take"
    paths = (folder / f"{stem}{f'-{take}' if take > 1 else ''}.flac" for take in count(1))
    return next(path for path in paths if not path.exists())
