"""`threeman games`: the saved games, or one of them told again."""

from argparse import Namespace

from grammar.replies.closing import recap
from grammar.words import printable
from threeman.errors import UserError, notify
from threeman.storage import journal


def run(args: Namespace) -> None:
    if args.game is None:
        _list()
        return
    _, history, _ = journal.read(journal.numbered(args.game))
    for step in history.steps:
        for line in filter(None, (step.heard and f"> {step.heard}", step.said)):
            print(printable(line))
    print(printable(" ".join(recap(history.night, history.preferences))))


def _list() -> None:
    if not (paths := journal.saved()):
        notify("There is no saved game yet.")
    for number, path in enumerate(paths, 1):
        try:
            header, history, _ = journal.read(path)
        except UserError as error:
            print(f"{number:3}  {printable(str(error))}")
            continue
        game = history.game
        about = printable(f"{header.house.name}: {', '.join(game.players)}")
        print(f"{number:3}  {header.started:%Y-%m-%d %H:%M}  {game.rolls:5} rolled  {about}")
