"""`threeman demo`: a recorded game, through the real recogniser and referee."""

from argparse import Namespace
from functools import partial
from pathlib import Path

import numpy as np

from grammar.answers import recap
from threeman import fixtures, table, views
from threeman.errors import notify
from threeman.hearing import attend, open_ears
from threeman.journal import Sound
from threeman.referee import Reply
from threeman.rig import Rig
from voice import recording
from voice.audio import BLOCK, RATE

FOLDER = Path(__file__).parents[1] / "demo"
MARGIN = 0.2  # seconds of the recording played on either side of a call


def run(args: Namespace) -> None:
    manifest, ears = fixtures.read(FOLDER), open_ears(args.model)
    (demo,) = manifest.recording
    assert demo.game
    evening, opening = fixtures.seat_table(manifest.players, demo.game)
    samples = np.concatenate(list(recording.blocks(FOLDER / demo.file)))
    notify("A recorded game, spoken by synthetic voices and refereed now.")
    with Rig() as rig:
        rig.connect_speaker(table.flagged(args, Sound()))
        rig.report_missing()
        evening.audience.append(partial(views.print_lines, echo=True))
        if speaker := rig.speaker:
            evening.audience += [lambda reply: speaker.say(reply.said), lambda _: speaker.wait()]
        attend(evening, ears)
        evening.tell(Reply("", opening))
        for call in ears.listen(samples.reshape(-1, BLOCK)):
            if speaker:
                start, end = max(int((call.start - MARGIN) * RATE), 0), int((call.end + MARGIN) * RATE)
                speaker.play(samples[start:end])
                speaker.wait()
            evening.hear(call)
        scorer = evening.referee.scorer
        evening.tell(Reply("", recap(scorer.journal.history.night, scorer.manner)))
