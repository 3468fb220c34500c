"""`threeman demo`: a recorded game, through the real recogniser and referee."""

from argparse import Namespace
from functools import partial
from pathlib import Path

import numpy as np

from grammar.replies.closing import recap
from threeman import recordings
from threeman.errors import notify
from threeman.evening.listening import attend
from threeman.referee.referee import Reply
from threeman.setup import new_game
from threeman.sound.equipment import Equipment
from threeman.sound.hearing import open_finder
from threeman.storage.journal import Sound
from threeman.views import lines
from voice import files
from voice.audio import BLOCK, RATE

FOLDER = Path(__file__).parents[1] / "demo"
MARGIN = 0.2  # seconds of the recording played on either side of a call


def run(args: Namespace) -> None:
    manifest, finder = recordings.read(FOLDER), open_finder(args.model)
    (demo,) = manifest.recording
    assert demo.game
    evening, opening = recordings.seat_table(manifest.players, demo.game)
    samples = np.concatenate(list(files.blocks(FOLDER / demo.file)))
    notify("A recorded game, spoken by synthetic voices and refereed now.")
    with Equipment() as equipment:
        equipment.connect_speaker(new_game.flagged(args, Sound()))
        equipment.report_missing()
        evening.audience.append(partial(lines.print_lines, echo=True))
        if speaker := equipment.speaker:
            evening.audience += [lambda reply: speaker.say(reply.said), lambda _: speaker.wait()]
        attend(evening, finder)
        evening.tell(Reply("", opening))
        for call in finder.listen(samples.reshape(-1, BLOCK)):
            if speaker:
                start, end = max(int((call.start - MARGIN) * RATE), 0), int((call.end + MARGIN) * RATE)
                speaker.play(samples[start:end])
                speaker.wait()
            evening.hear(call)
        moves = evening.referee.moves
        evening.tell(Reply("", recap(moves.journal.history.night, moves.preferences)))
