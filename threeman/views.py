"""The game as scripts and screens see it."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from engine import questions
from engine.game import Game
from engine.values import FACES
from grammar.announcing import HATS, direction
from grammar.reciting import all_rules, title
from threeman.errors import notify
from threeman.pad import Choice, Pad, Place
from threeman.referee import Referee, Reply

CHART_POINTS = 60
MOST_FOR_SHARING = 10  # with more players, a second button for each would not fit a screen


def state(referee: Referee) -> dict[str, Any]:
    game = referee.game
    return {
        "roller": game.roller,
        "three_man": game.three_man,
        "six_man": game.six_man,
        "direction": direction(game.clockwise),
        "awaiting": "yes_or_no" if referee.proposal else _awaiting(game),
        "drinks": {seat.player: seat.drinks for seat in game.seats},
        "players": game.players,
        "away": [player for player in game.players if game.seat(player).away],
        "options": list(game.options),
        "made_rules": [rule.text or f"{rule.author}'s rule" for rule in game.made_rules],
    }


def _awaiting(game: Game) -> str:
    if game.paused or game.short_handed:
        return "resume" if game.paused else "players"
    return (
        "_".join(re.findall("[A-Z][a-z]+", type(game.question).__name__)).lower() if game.question else "roll"
    )


def print_lines(reply: Reply, echo: bool) -> None:
    """`echo` prints what was heard as well, which a terminal has already done for a typed line."""
    if reply.heard and echo:
        print(f"> {reply.heard}")
    if reply.said:
        print(" ".join(reply.said))
    elif not reply.understood and reply.heard and sys.stdin.isatty():
        notify('(No call there. Try "what can I say".)')
    sys.stdout.flush()


class JsonLines:
    """With `only_answers` there is one line for each line read, so the clock's news waits for the next."""

    def __init__(self, referee: Referee, only_answers: bool) -> None:
        self._referee, self._only_answers = referee, only_answers
        self._held: list[str] = []

    def print(self, reply: Reply) -> None:
        self._held += reply.said
        if not reply.unprompted or (self._held and not self._only_answers):
            line = {"heard": reply.heard, "said": " ".join(self._held), "state": state(self._referee)}
            print(json.dumps(line), flush=True)
            self._held = []


def pad(referee: Referee, step: int, reply: Reply, notice: str) -> Pad:
    game, manner, steps = referee.game, referee.scorer.manner, referee.scorer.journal.history.steps
    seats = [seat for seat in game.seats if not seat.gone]
    night = []
    for played in [*steps[: -1 : len(steps) // CHART_POINTS + 1], steps[-1]]:
        tally = {seat.player: seat.drinks for seat in played.game.seats}
        night.append((played.game.rolls, tuple(tally.get(seat.player, 0) for seat in seats)))
    return Pad(
        step=step,
        places=tuple(
            Place(
                seat.player,
                seat.drinks,
                tuple(name for hat, name in HATS.items() if game.holder(hat) == seat.player),
                rolling=seat.player in game.throwers,
                away=seat.away,
                water=seat.water,
            )
            for seat in seats
        ),
        clockwise=game.clockwise,
        dice=game.last.dice if game.last else None,
        heard=reply.heard,
        said=" ".join(reply.said),
        prompt=referee.prompt,
        choices=(Choice("Yes", "yes"), Choice("No", "no")) if referee.proposal else tuple(_choices(game)),
        rule_set=title(game.rules, game.options).rstrip("."),
        rules=tuple(all_rules(game, manner)),
        unit=f"{manner.unit}s",
        night=tuple(night),
        notice=notice,
    )


def _choices(game: Game) -> Iterator[Choice]:
    others = [player for player in game.present if player != game.roller]
    if game.paused:
        yield Choice("Resume", "resume the game")
        return
    match game.question:
        case None:
            yield from (Choice(f"{p} is back", f"{p} is back") for p in game.players if p not in game.present)
            return
        case questions.WhoGetsDice():
            yield from (Choice(player, f"give dice to {player}") for player in others)
        case questions.HandedDice((holder,), bounce=False):
            yield from (Choice(f"and {p}", f"give dice to {holder} and {p}") for p in others if p != holder)
        case questions.HandedDice(landed=(_, _)):
            yield from (Choice(str(face), f"{game.throwers[0]} rolled {face}") for face in FACES)
        case questions.WhoDrinks(count):
            yield from (Choice(f"All to {player}", f"all to {player}") for player in others)
            if count > 1 and len(others) <= MOST_FOR_SHARING:
                yield from (Choice(f"1 to {player}", f"give a drink to {player}") for player in others)
        case questions.WhoGetsHat():
            yield from (Choice(player, f"give the hat to {player}") for player in game.present)
        case questions.WhoWasLast():
            yield from (Choice(player, f"{player} was last") for player in game.present)
        case questions.BathroomClock():
            yield Choice(f"{game.roller} is back", f"{game.roller} is back")
    yield Choice("Skip", "skip it")
