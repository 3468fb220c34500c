"""How many calls survive each fault of a cheap microphone.

usage: python -m benchmarks.microphones [--live] [--every N] [--verbose] [FAULT...]
The synthetic calls in audio_fixtures/calls are laid end to end, 30 dB above white noise. They are read from a
16-bit file, or with --live are played into the virtual sound card, which takes as long as they last.
"""

import argparse
import os
import tempfile
import threading
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile

from grammar.names import read_seats
from grammar.parsing.parser import Moment
from simulation.microphones import FAULTS, clean
from simulation.model import find
from simulation.soundcard import SoundCard, above
from simulation.table import ROOT
from threeman import recordings
from threeman.sound.hearing import calls_in, open_finder
from threeman.views.intents import intent
from voice import files
from voice.audio import BLOCK, RATE
from voice.echo.clean_input import CleanInput

CALLS = ROOT / "audio_fixtures/calls"
SPEECH_DB, NOISE_DB = -26, -56
GAP = np.zeros(3 * RATE // 2)


def through_a_file(frames):
    with tempfile.TemporaryDirectory() as folder:
        soundfile.write(path := Path(folder, "calls.wav"), frames, RATE)
        yield from files.blocks(path)


def through_the_card(card, frames):
    with CleanInput(None, None, print) as microphone:
        speaking = threading.Thread(target=card.speak, args=[frames])
        speaking.start()
        yield from islice(microphone.blocks(), len(frames) // BLOCK)
        speaking.join()


def verdicts(blocks, ends, calls, finder, seats):
    """For each call, and for anything more that was acted on. `ends` are in blocks."""
    position, heard = 0, [[] for _ in calls]

    def counted():
        nonlocal position
        for block in blocks:
            position += 1
            yield block

    for found in calls_in(counted(), finder, seats, Moment()):
        heard[min(np.searchsorted(ends, position), len(calls) - 1)].append(found)
    for call, found in zip(calls, heard, strict=True):
        actions = [intent(each.command) for each in found if each.sure]
        if right := next((a for a in actions if call.expect[0].items() <= a.items()), None):
            actions.remove(right)
        asked = any(not each.sure for each in found)
        right = right or (asked and call.expect[0]["intent"] in ("doubles", "unsure"))
        yield "right" if right else "asked" if asked else "missed", call.file
        yield from (("wrong", f"{call.file} as {action}") for action in actions)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", help="words from their names")
    parser.add_argument("--live", action="store_true")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--verbose", action="store_true")
    args = parser.parse_args()

    manifest, finder = recordings.read(CALLS), open_finder(find())
    calls = [c for c in manifest.recording if len(c.expect) == 1 and not (c.topics or c.players)]
    calls = calls[:: args.every]
    clips = [np.concatenate(list(files.blocks(CALLS / call.file))) for call in calls]
    clips = [np.concatenate([above(SPEECH_DB, 1, clip), GAP]) for clip in clips]
    sound = np.concatenate([GAP, *clips])
    sound += np.random.default_rng(0).normal(0, 10 ** (NOISE_DB / 20), len(sound))
    ends = (len(GAP) + np.cumsum([len(clip) for clip in clips])) / len(sound)

    print(f"| Microphone | Right, of {len(calls)} | Asked again | Wrong actions |\n|---|---|---|---|")
    with ExitStack() as stack:
        if card := args.live and stack.enter_context(SoundCard()):
            os.environ.update(card.env)
        for name, fault in {"clean": clean, **FAULTS}.items():
            if args.faults and not any(words in name for words in args.faults):
                continue
            frames = fault(sound)
            blocks = through_the_card(card, frames) if card else through_a_file(frames)
            seats = read_seats(manifest.players)
            found = list(verdicts(blocks, ends * len(frames) / BLOCK, calls, finder, seats))
            count = Counter(verdict for verdict, _ in found)
            print(f"| {name} | {count['right']} | {count['asked']} | {count['wrong']} |", flush=True)
            for verdict, what in found:
                if args.verbose and verdict != "right":
                    print(f"    {verdict}: {what}")


if __name__ == "__main__":
    main()
