"""`threeman people`: what is kept about each player apart from the games, and forgetting it."""

from argparse import Namespace

from grammar.names import key
from grammar.words import listed, printable
from threeman.errors import UserError, notify
from threeman.storage.games import is_forgotten
from threeman.storage.home import Home, on_disk
from threeman.storage.people import Person
from threeman.views import keyboard


def run(args: Namespace) -> None:
    with on_disk() as home:
        known = dict(sorted(home.people.everyone().items()))
        if args.forget:  # games may hold a name that an earlier release forgot, or one from before a rename
            seated = (name for summary in home.games.summaries.all().values() for name in summary.names)
            former = (name for name in args.names if key(name) not in known and home.games.naming([name]))
            known = {key(name): Person(name) for name in (*seated, *former) if not is_forgotten(name)} | known
        if unknown := [name for name in args.names if key(name) not in known]:
            raise UserError(f"Nothing is kept about {listed(unknown)}. `threeman people` lists everyone.")
        chosen = [known[key(name)] for name in args.names] or list(known.values())
        if args.forget:
            _forget(home, [person.name for person in chosen], everyone=not args.names)
        elif not chosen:
            notify("Nobody has played yet.")
        else:
            print(*(_line(each, home.people.tonight().count(key(each.name))) for each in chosen), sep="\n")


def _line(person: Person, count: int) -> str:
    shared = person.shared
    facts = (
        person.spoken and f'said "{person.spoken}"',
        person.water and "on water",
        person.limit and f"limit {person.limit}",
        count and f"{count} in the latest evening",
        shared.limit and f"table's limit {shared.limit}",
        shared.cap and f"cap {shared.cap}",
        shared.sips and "sips",
    )
    return printable(f"{person.name}: {', '.join(map(str, filter(None, facts)))}".removesuffix(": "))


def _forget(home: Home, names: list[str], everyone: bool) -> None:
    question = f"Forget everyone ({len(names)}), with their water, limits, tables and results?"
    if everyone and not keyboard.agrees(question):
        raise UserError("Nobody was forgotten.")
    for table in home.tables.names() if everyone else ():
        home.forget_table(table)
    is_in_play = home.forget_people(names)
    home.store.save()
    notify(
        f"Forgot {listed(names) or 'everyone'}. Saved games stay, unnamed, until `threeman games --delete`."
    )
    if is_in_play:
        notify("A game that is open keeps its players' names. Forget them again once it has closed.")
