# PYTHON_ARGCOMPLETE_OK
"""The command line. Nothing heavy is imported until a command runs."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from threeman.loading import without_gc

EXAMPLES = """examples:
  threeman demo                                   watch a recorded game
  threeman play --share                           set the table up from the TV and phones
  threeman play --players Sam,Alex,Tom            play by voice, seats listed clockwise
  threeman play                                   play again with the last table
  threeman play --table Friday                    play as a saved table
  threeman play --rules hatman --with virgin      choose the rules
  threeman play --gentle                          go easy
  threeman play --points --to 20 --lesson         a first game, for a family
  threeman resume                                 carry on after a crash
  threeman check                                  find out why it can't hear you
"""
Parser = argparse.ArgumentParser


def _between(low: float, high: float, kind: type = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := float(kind(text))) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low} to {high}")
        return value if kind is float else int(value)

    return number


def _recording(text: str) -> tuple[str, Path]:
    """Whose microphone it is, if anyone's, and where its sound is."""
    owner, equals, path = text.partition("=")
    is_plain = not equals or os.path.lexists(text) or Path(owner).name != owner
    return ("", Path(text)) if is_plain else (owner.strip(), Path(path))


def _time(text: str) -> object:
    from grammar.amounts import read_time
    from grammar.words import keys

    if not (line := read_time(keys(text))):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time such as 11:30, 23:30 or 11pm")
    return line


def _players(command: Parser, required: bool = False) -> None:
    text = "names, clockwise, with commas; NAME=SPOKEN FORM says how one sounds"
    command.add_argument("--players", metavar="NAMES", required=required, help=text)


def _rules(command: Parser) -> None:
    group = command.add_argument_group("rules")
    group.add_argument("--rules", metavar="SET", help="classic (the default), hatman, common or a file")
    group.add_argument("--with", dest="options", metavar="OPTION", action="append", default=[],
                       help="turn on an option; `threeman rules` lists them")  # fmt: skip
    group.add_argument("--bathroom-cap", metavar="N", type=_between(0, 1000),
                       help="drinks at which the bathroom clock stops; 0 for never")  # fmt: skip


def _table(command: Parser) -> None:
    flag = command.add_argument_group("the table").add_argument
    flag("--table", metavar="NAME", help="play as this saved table, and make it if need be")
    flag("--three-man", metavar="NAME", help="who starts with the hat (default: drawn)")
    flag("--six-man", metavar="NAME", help="who has the second hat, with six-man")
    flag("--group", metavar="NAMES", action="append", default=[], help="a group for opposite-sex; give two")
    flag("--lesson", action="store_true", help="explain the game, and each rule as it first comes up")
    flag = (
        command.add_argument_group("a finish line (0 for none)").add_mutually_exclusive_group().add_argument
    )
    flag("--to", metavar="N", type=_between(0, 999), help="the first to be handed this many loses")
    flag("--rounds", metavar="N", type=_between(0, 999), help="end after this many rounds")
    flag("--minutes", metavar="N", type=_between(0, 999), help="end after this many minutes")
    flag("--until", metavar="TIME", type=_time, help="end when the clock next shows this")
    flag = command.add_argument_group("care").add_argument
    flag("--gentle", action="store_true", help="sips, at most 2 at a time and 20 each in all")
    flag("--water", metavar="NAMES", action="append", default=[], help="players who drink water")
    flag("--limit", metavar="[NAME=]N", action="append", default=[], help="water after this many drinks")
    flag("--cap", metavar="N", type=_between(1, 99), help="the most that one player gets from one roll")


def _model(command: Parser) -> None:
    text = "a Vosk model's folder or zip (default: downloaded once)"
    default = os.environ.get("THREEMAN_MODEL") or None
    command.add_argument("--model", metavar="DIR", type=Path, default=default, help=text)


def _microphone(command: Parser) -> None:
    command.add_argument("--microphone", metavar="NAME", help="part of its name; `threeman check` lists them")


def _speaker(command: Parser) -> None:
    flag = command.add_argument
    flag("--speaker", metavar="NAME", help="part of its name; `threeman check` lists them")
    flag("--voice", metavar="NAME", help="a system voice, or john, ljspeech or cori with the piper extra")
    flag("--speed", metavar="X", type=_between(0.5, 2, float), help="speaking speed; 1 is normal")


def _evening(command: Parser) -> None:
    flag = command.add_argument
    source = command.add_mutually_exclusive_group().add_argument
    source("--text", action="store_true", help="typed and printed only")
    source("--audio", metavar="[NAME=]FILE", type=_recording, action="append",
           help="listen to a recording or a pipe, and print the answers; NAME= is a player's")  # fmt: skip
    flag("--json", action="store_true", help="print a JSON line for each exchange")
    flag("--plain", action="store_true", help="print lines instead of the live view")
    switch = argparse.BooleanOptionalAction
    flag("--brief", action=switch, help="shorter announcements")
    flag("--sips", action=switch, help='say "sips" for "drinks"')
    flag("--points", action=switch, help="play for points, with no word of drink")
    flag("--strict", action=switch, help='a roll needs a lead word, such as "rolled"')
    flag = command.add_argument_group("the pad as a web page").add_argument
    flag("--web", action=switch, help="show it on this computer; with no --players, open the lobby")
    flag("--share", action="store_true", help="open that page to the local network, with a secret link")
    flag("--port", metavar="N", type=_between(0, 65535), help="its port (default: the evening's, or 3333)")
    flag("--address", metavar="IP", help="which of this computer's addresses to share it on")
    flag("--new-link", action="store_true", help="change the secret, so that the old link stops working")
    _model(command)
    _microphone(command)
    _speaker(command)


class _Version(argparse.Action):
    def __call__(self, parser: Parser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"threeman {version('threeman')}")
        parser.exit()


def parser() -> Parser:
    raw = argparse.RawDescriptionHelpFormatter
    top = Parser(
        "threeman", description="A voice referee for Three Man.", epilog=EXAMPLES, formatter_class=raw
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, example: str, *parts: Callable[[Parser], None]) -> Parser:
        epilog = f"example:\n  threeman {name} {example}".rstrip()
        made = commands.add_parser(
            name, help=purpose, description=purpose, epilog=epilog, formatter_class=raw
        )
        for part in parts:
            part(made)
        return made

    command("play", "referee a game", "--players Sam,Alex,Tom", _players, _evening, _rules, _table)
    resume = command("resume", "carry on with a saved game", "--text", _evening)
    resume.add_argument("game", nargs="?", type=int, help="its number in `threeman games`")
    games = command("games", "list, replay or delete the saved games", "1")
    games.add_argument("game", nargs="?", type=int, help="the number of one game")
    games.add_argument("--delete", action="store_true", help="delete that game, or with no number, all")
    games.add_argument("--json", action="store_true", help="print a JSON line for each game")
    stats = command("stats", "show wins, streaks, the hat, passes and the dice", "--table Friday")
    stats.add_argument("--table", metavar="NAME", help="only this saved table's games")
    stats.add_argument("--json", action="store_true", help="print the figures as JSON")
    tables = command("tables", "list or forget the saved tables", "--forget Friday")
    tables.add_argument("names", nargs="*", metavar="NAME", help="only these tables")
    tables.add_argument("--forget", action="store_true", help="forget them, and their results")
    people = command("people", "list or forget the players, and their water and limits", "--forget Tom")
    people.add_argument("names", nargs="*", metavar="NAME", help="only these players")
    people.add_argument("--forget", action="store_true", help="forget them, or with no name, everyone")
    command("demo", "watch and hear a recorded game", "--speed 1.2", _model, _speaker)
    rules = command("rules", "show the rules", "--rules hatman --with ones", _rules, _speaker)
    rules.add_argument("--speak", action="store_true", help="read them aloud too")
    rules.add_argument("--save", metavar="FILE", type=Path, help="write the last table's rules as a file")
    odds = command("odds", "show what the rules will do to a table", "--seats 7", _rules)
    odds.add_argument("--seats", metavar="N", type=_between(3, 20), default=6, help="players at the table")
    odds.add_argument("--json", action="store_true", help="print the figures as JSON")
    command("check", "test the model, speaker, microphone, room and dice", "--players Sam,Alex,Tom",
            _players, _model, _microphone, _speaker)  # fmt: skip
    command("models", "fetch the speech models now, to play with no network later", "", _model)
    hear = command(
        "hear", "print the commands heard in a recording", "game.flac --players Sam,Alex,Tom", _model
    )
    hear.add_argument("file", type=Path, help="WAV, FLAC, Ogg or MP3")
    _players(hear, required=True)
    hear.add_argument("--json", action="store_true", help="print a JSON line for each command")
    hear.add_argument("--explain", action="store_true", help="also print what was turned down, and why")
    hear.add_argument("--strict", action="store_true", help='a roll needs a lead word, such as "rolled"')
    record = command("record", "record phrases in your own voice", "mine --players Sam,Alex,Tom", _microphone)
    record.add_argument("folder", type=Path, help="where to save them")
    _players(record, required=True)
    record.add_argument("--phrase", action="append", default=[], help="record this instead of the usual list")
    test = command("test", "score a folder of recordings", "mine", _model)
    test.add_argument("folder", type=Path, help="a folder that `threeman record` made")
    completion = command("completion", "print the script for shell completion", "bash >> ~/.bashrc")
    completion.add_argument("shell", choices=["bash", "zsh", "fish", "powershell"])
    return top


def main() -> None:
    top = parser()
    if "_ARGCOMPLETE" in os.environ:
        import_module("argcomplete").autocomplete(top)
    args = top.parse_args()
    if args.command is None:
        top.print_help()
        return
    if sys.stdout is None:
        sys.exit("threeman: Standard output is closed. To discard it, send it to the null device.")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal can't show must not end the game
    try:
        with without_gc():
            from voice.system import share_one_heap

            share_one_heap()
            command = import_module(f"threeman.commands.{args.command}")
        command.run(args)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        sys.exit(141)
    except Exception as error:
        sys.exit(f"threeman: {_cause(error)}")


def _cause(error: Exception) -> str:
    """One line for what the user can put right. Anything else is our fault, and keeps its traceback."""
    from engine.refusals import Refusal
    from grammar.names import BadName
    from grammar.replies.refusals import explain
    from grammar.words import printable
    from models.errors import ModelError
    from threeman.errors import UserError
    from voice.audio import AudioError

    if isinstance(error, Refusal):
        return printable(explain(error))
    if isinstance(error, UserError | BadName | ModelError | AudioError | OSError):
        return printable(str(error))
    if isinstance(error, UnicodeEncodeError):
        return printable(f"{error.object!r} is not UTF-8 text. Give it another name.")
    raise error
