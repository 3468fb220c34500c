"""A table to test at: a game, a typed referee, or the real command."""

import json
import subprocess
import sys
from pathlib import Path

from engine.game import Seat
from engine.play import apply
from engine.setting import start
from grammar.requests import Manner
from threeman.journal import Header, Journal
from threeman.referee import Referee
from threeman.rulebooks import load
from threeman.scorer import Scorer, open_game

ROOT = Path(__file__).parents[2]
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


def new_referee(rules="classic", *options, players=PLAYERS, path=None):
    game = new_game(rules, *options, players=players)
    journal = Journal(path, Header.of(game.rulebook, str(rules)))
    open_game(journal, game, Manner())
    return Referee(Scorer(journal))


def say(referee, *lines):
    """The answer to the last line."""
    return [" ".join(referee.read(line).said) for line in lines][-1]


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
