"""`threeman games`: list the saved games, tell one again, or delete them."""

import json
from argparse import Namespace
from pathlib import Path

from grammar.replies.closing import recap
from grammar.words import printable
from threeman.errors import UserError, notify
from threeman.setup.rules import storable
from threeman.storage import evening_files, games
from threeman.storage.reading import Saved, read
from threeman.storage.results import Results, result_of
from threeman.storage.tables import Table
from threeman.views import keyboard


def run(args: Namespace) -> None:
    if args.delete:
        _delete(args.game)
    elif args.game is None:
        _list(args.json)
    elif args.json:
        path = games.numbered(args.game)
        saved = read(path)
        steps = [{"heard": step.heard, "said": step.said} for step in saved.history.steps]
        print(json.dumps(_described(args.game, path, saved) | {"steps": steps, "lost": saved.lost}))
    else:
        _replay(games.numbered(args.game))


def _list(as_json: bool) -> None:
    if not (paths := games.saved()):
        notify("There is no saved game yet.")
    for number, path in enumerate(paths, 1):
        try:
            saved = read(path)
        except UserError as error:
            damaged = {"number": number, "file": storable(str(path)), "error": printable(str(error))}
            print(json.dumps(damaged) if as_json else f"{number:3}  {damaged['error']}")
            continue
        print(json.dumps(_described(number, path, saved)) if as_json else _line(number, saved))


def _line(number: int, saved: Saved) -> str:
    header, game, _ = table = Table.after(saved.header, saved.history)
    about = printable(f"{game.rules.name}: {', '.join(game.players)}{table.name and f' ({table.name})'}")
    return f"{number:3}  {header.started:%Y-%m-%d %H:%M}  {game.rolls:5} rolled  {about}"


def _described(number: int, path: Path, saved: Saved) -> dict[str, object]:
    header, game, _ = table = Table.after(saved.header, saved.history)
    return {
        "number": number,
        "file": storable(str(path)),
        "started": header.started.isoformat(),
        "table": table.name or None,
        "rules": game.rules.name,
        "options": game.options,
        "players": game.players,
        "rolls": game.rolls,
        "drinks": {seat.player: seat.drinks for seat in game.seats},
        "winners": result_of(header, saved.history).winners,
    }


def _replay(path: Path) -> None:
    saved = read(path)
    for step in saved.history.steps:
        for line in filter(None, (step.heard and f"> {step.heard}", step.said)):
            print(printable(line))
    print(printable(" ".join(recap(saved.history.states, saved.history.preferences))))
    for loss in saved.lost:
        notify(loss)


def _delete(number: int | None) -> None:
    paths = games.saved() if number is None else [games.numbered(number)]
    if paths and number is None and not keyboard.agrees(f"Delete every saved game ({len(paths)})?"):
        raise UserError("Nothing was deleted.")
    with Results.on_disk() as results:  # the games may be all that holds some care, or a table's last rules
        try:
            results.store.sync()
        except OSError as error:
            raise UserError(f"Nothing was deleted, as water and limits can't be saved: {error}.") from None
        for path in paths:
            games.delete(path)
        results.catch_up()
    evening_files.forget_names()
    notify(f"Deleted {len(paths)} saved game{'' if len(paths) == 1 else 's'}.")
    notify(
        "Names, water, limits, saved tables and the evening's counts are kept. "
        "`threeman people --forget` removes them."
    )
