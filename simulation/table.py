"""A table to test at: a game, a typed referee, or the real command."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from engine.actions import Action
from engine.game import Game, Seat
from engine.moves.setup import start
from engine.play import apply, in_full
from engine.refusals import Refusal
from grammar.commands import Command, Preferences, Several
from threeman.evening.phases import open_game
from threeman.referee.moves import Moves
from threeman.referee.referee import Referee
from threeman.setup.rules import load
from threeman.storage.format import Header
from threeman.storage.home import Home
from threeman.storage.journal import Journal
from threeman.views.intents import Intent, intent

ROOT = Path(__file__).parents[1]
THREEMAN = [sys.executable, "-m", "threeman"]
PLAYERS = ["Sam", "Alex", "Tom", "Maria", "Priya"]
TYPED = ["play", "--text", "--json", "--players", "Sam,Alex,Tom", "--three-man", "Sam"]


def new_game(rules="classic", *options, players=PLAYERS):
    """Sam has the hat, and rolls."""
    return start(load(str(rules)).rulebook, [Seat(player) for player in players], 0, options, players[0])


def after(game, *actions):
    for action in actions:
        game, _ = apply(game, action)
    return game


def drinks(game):
    return {seat.player: seat.drinks for seat in game.seats if seat.drinks}


def new_referee(rules="classic", *options, players=PLAYERS):
    game = new_game(rules, *options, players=players)
    journal = Journal.begin(Home(), Header(load(str(rules))))
    open_game(journal, game, Preferences(), [])
    return Referee(Moves(journal))


def say(referee, *lines):
    """The answer to the last line."""
    return [" ".join(referee.read(line).said) for line in lines][-1]


def wait(referee, seconds):
    """What is said while that time passes."""
    times = (referee.now + 0.5 for _ in range(round(seconds * 2)))
    return [line for now in times if (reply := referee.wait_until(now)) for line in reply.said]


def plain_intent(command: Command, game: Game | None) -> Intent:
    """Only what tells one call from another, however it was put."""
    command = command.commands[0] if isinstance(command, Several) else command
    with suppress(Refusal):
        command = in_full(game, command) if game and isinstance(command, Action) else command
    return plain(intent(command))


def plain(found: Intent) -> Intent:
    """A correction has the dice and the players that it changes the last call to."""
    own = found.get("to") if found["intent"] == "correction" else found
    listed = {key: sorted(own[key]) for key in ("dice", "players") if own and isinstance(own.get(key), list)}
    return {"intent": found["intent"]} | listed


def threeman(*arguments, lines=(), **keywords):
    typed = "".join(f"{line}\n" for line in lines)
    command = [*THREEMAN, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=300, **keywords)


def exchanges(*arguments, lines=(), **keywords):
    done = threeman(*arguments, lines=lines, **keywords)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def error(*arguments, **keywords):
    """The one line that a refused command prints."""
    done = threeman(*arguments, **keywords)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    (line,) = done.stderr.splitlines()
    return line
