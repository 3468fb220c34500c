"""`threeman games`: list the saved games, tell one again, or delete them."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from grammar.replies.closing import recap
from grammar.words import printable
from threeman.errors import UserError, notify
from threeman.storage import evening_files, games
from threeman.storage.people import People
from threeman.storage.reading import read
from threeman.views import keyboard


def run(args: Namespace) -> None:
    if args.delete:
        _delete(args.game)
    elif args.game is None:
        _list()
    else:
        _replay(games.numbered(args.game))


def _list() -> None:
    if not (paths := games.saved()):
        notify("There is no saved game yet.")
    for number, path in enumerate(paths, 1):
        try:
            header, history, *_ = read(path)
        except UserError as error:
            print(f"{number:3}  {printable(str(error))}")
            continue
        game = history.game
        about = printable(f"{game.rules.name}: {', '.join(game.players)}")
        print(f"{number:3}  {header.started:%Y-%m-%d %H:%M}  {game.rolls:5} rolled  {about}")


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
    if (
        paths
        and number is None
        and keyboard.ask(f"Delete every saved game ({len(paths)})? Type yes:").lower() not in ("y", "yes")
    ):
        raise UserError("Nothing was deleted.")
    _keep_care()
    for path in paths:
        games.delete(path)
    evening_files.forget_names()
    notify(f"Deleted {len(paths)} saved game{'' if len(paths) == 1 else 's'}.")
    notify("Names, water, limits and the evening's counts are kept. `threeman people --forget` removes them.")


def _keep_care() -> None:
    """Games that an older release saved may be all that holds it."""
    with closing(People.on_disk().store) as store:
        try:
            store.sync()
        except OSError as error:
            raise UserError(f"Nothing was deleted, as water and limits can't be saved: {error}.") from None
