"""`threeman test`: score a folder of recordings."""

import sys
from argparse import Namespace

from grammar.words import printable
from threeman import fixtures
from threeman.errors import UserError
from threeman.hearing import open_ears


def run(args: Namespace) -> None:
    manifest = fixtures.read(args.folder)
    if not manifest.recording:
        raise UserError(f"{args.folder} has no recordings yet.")
    ears, right = open_ears(args.model), 0
    for each in manifest.recording:
        fault = fixtures.fault(args.folder, manifest, each, ears)
        right += not fault
        print(printable(f"WRONG {each.file}: {fault}" if fault else f"right {each.file}"), flush=True)
    print(f"{right} of {len(manifest.recording)} right")
    sys.exit(right < len(manifest.recording))
