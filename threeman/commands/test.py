"""`threeman test`: score a folder of recordings."""

import sys
from argparse import Namespace

from grammar.words import printable
from threeman import recordings
from threeman.errors import UserError
from threeman.sound.hearing import open_finder


def run(args: Namespace) -> None:
    manifest = recordings.read(args.folder)
    if not manifest.recording:
        raise UserError(f"{args.folder} has no recordings yet.")
    finder, right = open_finder(args.model), 0
    for each in manifest.recording:
        fault = recordings.fault(args.folder, manifest, each, finder)
        right += not fault
        print(printable(f"WRONG {each.file}: {fault}" if fault else f"right {each.file}"), flush=True)
    print(f"{right} of {len(manifest.recording)} right")
    sys.exit(right < len(manifest.recording))
