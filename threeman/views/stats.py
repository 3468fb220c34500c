"""A table's history, as `threeman stats` prints it and the pad charts it."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from engine.results import Fairness, Record, Result, face_counts, fairness, records
from engine.values import FACES, Player
from grammar.replies.history import verdict
from grammar.words import listed
from threeman.views.pad import Shown

LATEST = 10  # games


class PastGame(Shown):
    started: datetime
    rolls: int
    winners: list[Player]


class DiceSeen(Shown):
    faces: list[int]  # how often each came up
    fairness: Fairness
    verdict: str


class Stats(Shown):
    table: str | None
    games: int
    rolls: int
    players: dict[Player, Record]  # most wins first
    dice: DiceSeen
    latest: list[PastGame]  # newest first


def stats(table: str, results: Sequence[Result]) -> Stats:
    counts = face_counts(results)
    return Stats(
        table or None,
        len(results),
        sum(game.rolls for game in results),
        records(results),
        DiceSeen(counts, fairness(counts), verdict(counts)),
        [PastGame(game.started, game.rolls, game.winners) for game in reversed(results[-LATEST:])],
    )


def as_lines(shown: Stats) -> Iterator[str]:
    games, rolls = (
        f"{n} {unit}{'s' * (n != 1)}" for n, unit in ((shown.games, "game"), (shown.rolls, "roll"))
    )
    yield f"{shown.table or 'All tables'}: {games}, {rolls}."
    if not shown.games:
        return
    yield "\nWins  Games  Streak  Best  Rolls in the hat  Player"
    for player, r in shown.players.items():
        to = ", ".join(f"{to} {times}" for to, times in sorted(r.passes.items(), key=lambda each: -each[1]))
        figures = f"{r.wins:4}  {r.games:5}  {r.streak:6}  {r.best_streak:4}  {r.hat_rolls:16}"
        yield f"{figures}  {player}{to and f' (passed the dice to {to})'}"
    yield "\nWinners"
    yield from (f"  {game.started:%Y-%m-%d %H:%M}  {listed(game.winners) or '-'}" for game in shown.latest)
    yield f"\n{shown.dice.verdict}"
    yield "  " + "   ".join(f"{face}s: {count}" for face, count in zip(FACES, shown.dice.faces, strict=True))
