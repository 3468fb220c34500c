"""`threeman odds`: what the rules will do to a table, before anyone drinks."""

import json
from argparse import Namespace

from engine.moves.setup import toggles
from engine.odds import Odds, odds, relevant, rule_counts
from grammar.commands import Preferences
from grammar.replies.rules import recite, title
from threeman.commands import flags

_ROLES = {
    "table": "the whole table",
    "three_man": "the Three Man",
    "roller": "the roller",
    "left": "the player on the left",
    "right": "the player on the right",
    "given": "given away, or lost in a race",
}


def run(args: Namespace) -> None:
    asked = flags.rules(args)
    rulebook, options = asked.rulebook, asked.options
    rules = rulebook.in_force(options)
    counts, chosen = rule_counts(rules), odds(rules, args.seats)
    toggled = {
        option: chosen if relevant(other) == relevant(rules) else odds(other, args.seats)
        for option, other in toggles(rulebook, options)
    }
    if args.json:
        others = {option: figures._asdict() for option, figures in toggled.items()}
        print(json.dumps({"rolls_of_36": counts, "per_roll": chosen._asdict(), "toggling": others}))
        return

    print(f"{title(rules, options)} {args.seats} players.\n\nOpening a turn without the hat")
    for name, count in counts.items():
        print(f"  {count:2} of 36  {recite(rules.rules[name], rules, Preferences())}")
    print("\nDrinks per roll, in the long run")
    for role, label in _ROLES.items():
        print(f"  {getattr(chosen, role):5.2f}  {label}")
    print(f"\nThe hat stays for {_stay(chosen)}.\n\n{'Options':26}table  Three Man  the hat stays for")
    for option in rulebook.options:
        toggle = "without" if option in options else "with"
        print(f"  {toggle:7} {option:15} {_change(chosen, toggled.get(option))}")


def _stay(figures: Odds) -> str:
    return "good" if figures.hat_stays is None else f"{figures.hat_stays:.1f} rolls"


def _change(chosen: Odds, other: Odds | None) -> str:
    if other is None:
        return "contradicts these rules"
    if other == chosen:
        return "no change to the rolls"
    return f"{other.table - chosen.table:+z5.2f}  {other.three_man - chosen.three_man:+z9.2f}  {_stay(other)}"
