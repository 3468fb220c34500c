"""`threeman demo`: a recorded game, through the real recogniser and referee."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from threeman import recordings
from threeman.commands.flags import with_flags
from threeman.errors import notify
from threeman.referee.call import Call, Reply
from threeman.sound.equipment import Equipment
from threeman.sound.hearing import open_finder
from threeman.storage.format import Sound
from threeman.views.lines import print_lines
from voice import files
from voice.audio import BLOCK, RATE

FOLDER = Path(__file__).parents[1] / "demo"
MARGIN = 0.2  # seconds of the recording played on either side of a call


def run(args: Namespace) -> None:
    manifest, finder = recordings.read(FOLDER), open_finder(args.model)
    (demo,) = manifest.recording
    assert demo.game
    samples = np.concatenate(list(files.blocks(FOLDER / demo.file)))
    notify("A recorded game, spoken by synthetic voices and refereed now.")
    with Equipment() as equipment:
        equipment.connect_speaker(with_flags(args, Sound()))
        speaker = equipment.speaker
        if equipment.lacks:
            notify(equipment.lacks)

        def tell(reply: Reply, *_: object) -> None:
            print_lines(reply, echo=True)
            if speaker:
                speaker.say(reply.said)
                speaker.wait()

        def aloud(calls: Iterable[Call]) -> Iterator[Call]:
            for call in calls:
                if speaker:
                    start, end = max(int((call.start - MARGIN) * RATE), 0), int((call.end + MARGIN) * RATE)
                    speaker.say([samples[start:end]])
                    speaker.wait()
                yield call

        setup = recordings.table_for(manifest.players, demo.game)
        tell(Reply("", recordings.play(setup, samples.reshape(-1, BLOCK), finder, [tell], aloud).closing))
