"""`threeman hear`: the commands in a recording, whether or not a game would allow them."""

import json
from argparse import Namespace

from grammar.names import read_seats
from grammar.parsing.parser import Moment
from grammar.words import printable
from threeman.sound.hearing import decisions_in, open_finder
from threeman.views.intents import Intent, intent
from voice import files
from voice.recognition.judge import State


def run(args: Namespace) -> None:
    seats, blocks = read_seats(args.players), files.blocks(args.file)
    for decision, call in decisions_in(blocks, open_finder(args.model), seats, Moment(strict=args.strict)):
        if not (call or args.explain):
            continue
        heard: Intent = {"intent": "unsure" if call else "ignored"}
        if call and call.sure:
            heard = intent(call.command)
        heard["words"] = decision.candidate.text
        if args.explain:
            heard["chance"] = round(decision.chance, 2)
        if args.explain and decision.state is not State.ACTED:
            heard["reason"] = decision.reason
        if args.json:
            print(json.dumps({"at": round(decision.at, 2), **heard}), flush=True)
        else:
            why = f"  ({decision.chance:.0%}: {heard['reason']})" if "reason" in heard else ""
            print(
                f"{decision.at:7.2f} s  {heard['intent']:<16}  {printable(heard['words'])}{why}", flush=True
            )
