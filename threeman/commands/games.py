"""`threeman games`: list the saved games, tell one again, or delete them."""

import json
from argparse import Namespace

from grammar.replies.closing import recap
from grammar.words import printable
from threeman.errors import UserError, notify
from threeman.storage import paths
from threeman.storage.format import Codec, encode
from threeman.storage.games import Saved
from threeman.storage.home import Home, on_disk
from threeman.views import keyboard


def run(args: Namespace) -> None:
    with on_disk() as home:
        if args.delete:
            _delete(home, args.game)
        elif args.game is None:
            _list(home, args.json)
        elif args.json:
            print(json.dumps(_exported(home, args.game, home.games.load(home.games.numbered(args.game)))))
        else:
            _replay(home.games.load(home.games.numbered(args.game)))


def _list(home: Home, as_json: bool) -> None:
    if not (games := home.games.latest_first()):
        notify("There is no saved game yet.")
    for number, game in enumerate(games, 1):
        try:
            saved = home.games.load(game)
        except UserError as error:
            damaged = _place(number, game) | {"error": str(error)}
            print(json.dumps(damaged) if as_json else f"{number:3}  {error}")
            continue
        print(json.dumps(_described(home, number, saved)) if as_json else _line(number, saved))


def _line(number: int, saved: Saved) -> str:
    game, table = saved.history.game, saved.summary.table
    about = printable(f"{game.rules.name}: {', '.join(game.players)}{f' ({table})' if table else ''}")
    return f"{number:3}  {saved.summary.started:%Y-%m-%d %H:%M}  {game.rolls:5} rolled  {about}"


def _place(number: int, game: str) -> dict[str, object]:
    return {"number": number, "id": game, "file": paths.storable(str(paths.store()))}


def _described(home: Home, number: int, saved: Saved) -> dict[str, object]:
    game, result = saved.history.game, home.games.result(saved.id, saved.summary)
    return _place(number, saved.id) | {
        "started": saved.summary.started.isoformat(),
        "table": saved.summary.table or None,
        "rules": game.rules.name,
        "options": game.options,
        "players": game.players,
        "rolls": game.rolls,
        "drinks": {seat.player: seat.drinks for seat in game.seats},
        "winners": result.winners if result else [],
    }


def _exported(home: Home, number: int, saved: Saved) -> dict[str, object]:
    entries = map(Codec(saved.header).encode, saved.history.entries())
    return _described(home, number, saved) | {
        "steps": [{"heard": step.heard, "said": step.said} for step in saved.history.steps],
        "lost": saved.summary.lost,
        "header": json.loads(encode(saved.header)),
        "entries": [*map(json.loads, entries)],
    }


def _replay(saved: Saved) -> None:
    for step in saved.history.steps:
        for line in filter(None, (step.heard and f"> {step.heard}", step.said)):
            print(printable(line))
    if not saved.history.game.is_over:  # or its last step has the ending
        print(printable(" ".join(recap(saved.history.states, saved.history.preferences))))
    for loss in saved.summary.lost:
        notify(loss)


def _delete(home: Home, number: int | None) -> None:
    games = home.games.latest_first() if number is None else [home.games.numbered(number)]
    if games and number is None and not keyboard.agrees(f"Delete every saved game ({len(games)})?"):
        raise UserError("Nothing was deleted.")
    home.delete_games(games)
    try:
        home.store.save()
    except OSError as error:
        raise UserError(f"The store can't be written, so the deletion is not complete: {error}.") from None
    notify(f"Deleted {len(games)} saved game{'' if len(games) == 1 else 's'}.")
    notify(
        "Names, water, limits, saved tables and the evening's counts are kept. "
        "`threeman people --forget` removes them."
    )
