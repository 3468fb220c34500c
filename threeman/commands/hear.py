"""`threeman hear`: the commands in a recording, whether or not a game would allow them."""

import json
from argparse import Namespace

from grammar.names import read_seats
from grammar.parsing.parser import Moment
from threeman.sound.hearing import calls_in, open_finder
from threeman.views.intents import intent
from voice import files


def run(args: Namespace) -> None:
    seats, blocks = read_seats(args.players), files.blocks(args.file)
    for call in calls_in(blocks, open_finder(args.model), seats, Moment(strict=args.strict)):
        heard = intent(call.command) if call.sure else {"intent": "unsure"}
        if args.json:
            print(json.dumps({"at": round(call.at, 2), **heard, "words": call.words}), flush=True)
        else:
            print(f"{call.at:7.2f} s  {heard['intent']:<16}  {call.words}", flush=True)
