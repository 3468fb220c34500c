"""`threeman people`: what is kept about each player apart from the games, and forgetting it."""

from argparse import Namespace
from contextlib import closing

from engine.game import Care, Seat
from grammar.words import listed, printable
from threeman.errors import UserError, notify
from threeman.storage import evening_files
from threeman.storage.people import People, key
from threeman.storage.results import Results
from threeman.views import keyboard


def run(args: Namespace) -> None:
    people = People.on_disk()
    with closing(people.store):
        known = {key(person.player): person for person in people.everyone()}
        if unknown := [name for name in args.names if key(name) not in known]:
            raise UserError(f"Nothing is kept about {listed(unknown)}. `threeman people` lists everyone.")
        chosen = [known[key(name)] for name in args.names] or list(known.values())
        if args.forget:
            _forget(people, chosen, everyone=not args.names)
        else:
            _list(chosen, people.table() or Care())


def _list(chosen: list[Seat], table: Care) -> None:
    if not chosen:
        notify("Nobody has played yet.")
    for person in chosen:
        spoken = person.spoken and f'said "{person.spoken}"'
        count = person.earlier and f"{person.earlier} in the latest evening"
        _print(person.player, spoken, person.water and "on water", _limit(person.limit), count)
    if table != Care():
        _print("Everyone", _limit(table.limit), table.cap and f"cap {table.cap}")


def _limit(limit: int | None) -> str:
    return f"limit {limit}" if limit else ""


def _print(name: str, *facts: object) -> None:
    print(printable(f"{name}: {', '.join(map(str, filter(None, facts)))}".removesuffix(": ")))


def _forget(people: People, chosen: list[Seat], everyone: bool) -> None:
    question = f"Forget everyone ({len(chosen)}), with their water, limits, tables and results?"
    if everyone and not keyboard.agrees(question):
        raise UserError("Nobody was forgotten.")
    names = [person.player for person in chosen]
    results = Results(people.store)
    results.forget_players(names)
    results.tables.unseat(names)
    for table in results.tables.names() if everyone else ():
        results.tables.forget(table)
    people.forget(None if everyone else names)
    people.store.sync()
    evening_files.forget_names()
    notify(f"Forgot {listed(names) or 'everyone'}. Saved games stay until `threeman games --delete`.")
