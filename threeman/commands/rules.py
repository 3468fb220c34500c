"""`threeman rules`: the pad for any combination of rules."""

import json
from argparse import Namespace
from itertools import islice

from engine.moves.setup import toggles
from engine.rules.lessons import stacked
from engine.values import ROLLS
from grammar.commands import Preferences
from grammar.replies.rules import outcome, rule_set, title
from grammar.words import listed
from threeman.commands import flags

MOST_NOTES = 5


def run(args: Namespace) -> None:
    _, rulebook, options, _ = flags.rules(args)
    rules, preferences = rulebook.in_force(options), Preferences()
    heading, sentences = title(rules, options), list(rule_set(rules, preferences))
    print(heading, *(f"  {line}" for line in sentences), sep="\n")
    for name, others in islice(stacked(rulebook.in_force(()).rules).items(), MOST_NOTES):
        print(f"\nRule {name!r} applies as well as {listed([*map(repr, others)])}.")
        print(
            f"To replace {'that' if len(others) == 1 else 'them'}, give it: instead_of = {json.dumps(others)}"
        )
    print("\nThe 21 rolls")
    for dice in ROLLS:
        print(f"  {dice[0]}-{dice[1]}  {outcome(dice, rules, preferences)}")
    open_options = [option for option, _ in toggles(rulebook, options) if option not in options]
    print(f"\nOptions to add with --with: {', '.join(open_options)}", flush=True)
    if args.speak:
        from threeman.sound.equipment import open_speaker
        from threeman.storage.format import Sound

        with open_speaker(flags.flagged(args, Sound())) as speaker:
            speaker.say([heading, *sentences])
            speaker.wait()
