"""`threeman models`: fetch and prepare all that play needs, so that it can then run with no network."""

from argparse import Namespace
from functools import partial

from grammar.words import printable
from models import speech
from models.care import CARE
from models.errors import Unreachable
from models.transcriber import TRANSCRIBER
from threeman.errors import UserError
from threeman.storage import paths


def run(args: Namespace) -> None:
    """One that cannot be had does not keep the others away."""
    failures = []
    for locate in (partial(speech.locate, args.model), TRANSCRIBER.locate, CARE.locate):
        try:
            print(printable(f"Ready: {locate(paths.cache())}"), flush=True)
        except Unreachable as error:
            failures.append(str(error))
    if failures:
        raise UserError(" ".join(failures))
