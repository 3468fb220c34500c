"""`threeman rules`: the pad for any combination of rules."""

import json
import shlex
from argparse import Namespace
from itertools import islice
from pathlib import Path

from engine.moves.setup import toggles
from engine.rules.file import SETS
from engine.rules.lessons import stacked
from engine.rules.writing import as_toml
from engine.values import ROLLS
from grammar.commands import Preferences
from grammar.replies.rules import outcome, rule_set, title
from grammar.words import listed, printable
from threeman.commands import flags
from threeman.errors import UserError
from threeman.storage.paths import storable

MOST_NOTES = 5


def run(args: Namespace) -> None:
    if args.save:
        _save(args, Path(args.save).expanduser())
        return
    chosen = flags.rules(args)
    rulebook, options = chosen.rulebook, chosen.options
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

        with open_speaker(flags.with_flags(args, Sound())) as speaker:
            speaker.say([heading, *sentences])
            speaker.wait()


def _save(args: Namespace, path: Path) -> None:
    """The last table's rules, or those that the flags name."""
    from threeman.setup.new_game import last_table  # slow to import
    from threeman.storage.home import on_disk

    with on_disk() as home:
        last = None if args.rules else last_table(home)
    if not (last or args.rules):
        raise UserError(
            "There is no last table to take the rules from. Play a game, or name a set with --rules."
        )
    chosen = flags.rules(args, last.rules if last else None)
    rulebook, options = chosen.rulebook, chosen.options
    if rulebook.house.name in SETS:  # the file is the table's own, and no longer that set
        rulebook = rulebook.amended(name=printable(storable(path.stem))[:200] or "house")
    text = as_toml(rulebook, options)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UserError(f"{path} exists already. Choose another name, or delete it first.") from None
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Saved. To play these rules: threeman play --rules {shlex.quote(storable(str(path)))}")
