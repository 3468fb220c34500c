"""`threeman rules`: the pad for any combination of rules."""

from argparse import Namespace

from engine.setting import toggles
from engine.values import ROLLS
from grammar.reciting import outcome, rule_set, title
from grammar.requests import Manner
from threeman.rulebooks import choose


def run(args: Namespace) -> None:
    _, rulebook, options = choose(args)
    rules, manner = rulebook.in_force(options), Manner()
    heading, sentences = title(rules, options), list(rule_set(rules, manner))
    print(heading, *(f"  {line}" for line in sentences), sep="\n")
    print("\nThe 21 rolls")
    for dice in ROLLS:
        print(f"  {dice[0]}-{dice[1]}  {outcome(dice, rules, manner)}")
    open_options = [option for option, _ in toggles(rulebook, options) if option not in options]
    print(f"\nOptions to add with --with: {', '.join(open_options)}", flush=True)
    if args.speak:
        from threeman.journal import Sound
        from threeman.rig import open_speaker
        from threeman.table import flagged

        with open_speaker(flagged(args, Sound())) as speaker:
            speaker.say([heading, *sentences])
            speaker.wait()
