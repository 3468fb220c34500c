"""What is remembered of a game, and what many games add up to. None of it is a count of drinks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from engine.actions import Action, GiveDice, Roll, RollNumber
from engine.game import Game
from engine.questions import HandedDice, WhoGetsDice
from engine.standings import around_rolls, winners
from engine.values import FACES, Player, Value

ENOUGH_DICE = 60  # ten for each face
UNEVEN = 15.09  # the chi-squared that fair dice exceed one time in a hundred

Fairness = Literal["too_few", "fair", "uneven"]
PlayedStep = tuple[Sequence[Action], Game]  # some actions, and the game after them


class Outcome(Value, gc=False):
    """One player's game. Results are stored, so a new field needs a default."""

    player: Player
    won: bool = False
    first_hat: bool = False  # they were the Three Man at the first roll
    hat_rolls: int = 0
    passes: tuple[Player, ...] = ()  # a name for each time that they were given the dice by this player
    lucky_run: int = 0  # the most rolls in a row that handed them nothing


class Result(Value, gc=False):
    started: datetime
    rolls: int
    outcomes: tuple[Outcome, ...]
    faces: tuple[int, ...]  # how often each came up
    is_final: bool = True

    def in_play(self) -> "Result":
        """A game that is still being played has no winner yet."""
        return replace(self, outcomes=tuple(replace(o, won=False) for o in self.outcomes), is_final=False)

    @property
    def winners(self) -> list[Player]:
        return [outcome.player for outcome in self.outcomes if outcome.won]


def result(started: datetime, opening: Game, steps: Sequence[PlayedStep]) -> Result:
    states = [opening, *(game for _, game in steps)]
    wearers = [before.three_man for before, _ in around_rolls(states)]
    faces, passes = Counter[int](), dict[int, tuple[Player, Sequence[Player]]]()
    for before, (actions, after) in zip(states, steps, strict=False):
        faces.update(face for action in actions for face in _faces(action, before))
        if holders := _given_dice(before, actions, after):  # by roll, as the giver may change their mind
            passes[after.rolls] = (after.roller if after.holders else before.roller), holders
    won, runs, game = winners(states), _lucky_runs(states), states[-1]
    outcomes = (
        Outcome(
            player,
            player in won,
            wearers[:1] == [player],
            wearers.count(player),
            tuple(holder for giver, holders in passes.values() if giver == player for holder in holders),
            runs[player],
        )
        for player in (seat.player for seat in game.seats)
    )
    return Result(started, game.rolls, tuple(outcomes), tuple(faces[face] for face in FACES))


def _lucky_runs(states: Sequence[Game]) -> Counter[Player]:
    """A roll counts once its questions are answered, as passed dice may yet land on anyone."""
    longest, now, counted = Counter[Player](), Counter[Player](), 0
    handed = {seat.player: seat.drinks for seat in states[0].seats}
    for game in states:
        if game.questions:
            continue
        for seat in game.seats:
            player, is_spared = seat.player, seat.drinks <= handed.get(seat.player, -1)
            now[player] = (
                now[player] + game.rolls - counted if is_spared and not (seat.away or seat.gone) else 0
            )
            longest[player], handed[player] = max(longest[player], now[player]), seat.drinks
        counted = game.rolls
    return longest


def _faces(action: Action, before: Game) -> Sequence[int]:
    """Only some totals give their dice away, so to count those would make fair dice look uneven."""
    match action:
        case Roll(dice, by_referee=False):
            return dice
        case RollNumber(face, by_referee=False) if before.one_die_each:
            return (face,)
    return ()


def _given_dice(before: Game, actions: Sequence[Action], after: Game) -> Sequence[Player]:
    if isinstance(handed := after.question, HandedDice):
        return () if handed.forced else handed.holders
    for action in actions:  # they were passed and rolled in one step
        match action:
            case GiveDice(players):
                return players
            case Roll(_, str(by)) if by != before.roller and isinstance(before.question, WhoGetsDice):
                return (by,)
    return ()


@dataclass
class Record:
    """One player's games. A shared win is a win, and a game that they missed ends no streak."""

    games: int = 0
    wins: int = 0
    streak: int = 0  # wins in a row, up to their latest game
    best_streak: int = 0
    hat_rolls: int = 0
    lucky_run: int = 0
    passes: dict[Player, int] = field(default_factory=dict)

    def add(self, outcome: Outcome, is_final: bool) -> None:
        self.games += 1
        self.wins += outcome.won
        self.streak = self.streak + 1 if outcome.won else 0 if is_final else self.streak
        self.best_streak = max(self.best_streak, self.streak)
        self.hat_rolls += outcome.hat_rolls
        self.lucky_run = max(self.lucky_run, outcome.lucky_run)
        for holder in outcome.passes:
            self.passes[holder] = self.passes.get(holder, 0) + 1


def records(results: Sequence[Result]) -> dict[Player, Record]:
    """From results in the order played. Most wins first."""
    found: dict[Player, Record] = {}
    for game in results:
        for outcome in game.outcomes:
            if outcome.player not in found:
                found[outcome.player] = Record()
            found[outcome.player].add(outcome, game.is_final)
    return dict(sorted(found.items(), key=lambda each: (-each[1].wins, each[1].games)))


def face_counts(results: Sequence[Result]) -> list[int]:
    return [sum(game.faces[face - 1] for game in results) for face in FACES]


def fairness(counts: Sequence[int]) -> Fairness:
    if (dice := sum(counts)) < ENOUGH_DICE:
        return "too_few"
    expected = dice / len(counts)
    return "uneven" if sum((count - expected) ** 2 / expected for count in counts) > UNEVEN else "fair"
