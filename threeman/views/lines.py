"""The game as printed lines, for people and for scripts."""

import json
import os
import re
import sys
from typing import Any

from engine.events import Event
from engine.game import Game
from engine.standings import winners
from threeman.errors import notify
from threeman.referee.call import Outcome, Reply
from threeman.referee.referee import Referee
from threeman.views.events import described


def state(referee: Referee) -> dict[str, Any]:
    game = referee.game
    over = game.is_over or referee.ending is not None
    return {
        "roller": game.roller,
        "three_man": game.three_man,
        "six_man": game.six_man,
        "direction": game.direction,
        "awaiting": "yes_or_no" if referee.awaits_yes else _awaiting(game),
        "dice": list(game.last.dice) if game.last and game.last.dice else None,
        "over": over,
        "winners": list(winners(referee.moves.history.states)) if over else [],
        "points": game.care.points,
        "drinks": {seat.player: seat.drinks for seat in game.seats},
        "players": game.players,
        "away": [player for player in game.players if game.seat(player).away],
        "water": game.on_water,
        "holders": list(game.holders),
        "roles": dict(game.roles),
        "options": list(game.options),
        "made_rules": [
            *(rule.words[0] for rule in game.rules.on("always").values()),
            *(rule.text or f"{rule.author}'s rule" for rule in game.made_rules),
        ],
    }


def _awaiting(game: Game) -> str:
    if game.is_over:
        return "new_game"
    if game.paused or game.short_handed:
        return "resume" if game.paused else "players"
    tag = str(game.question.__struct_config__.tag) if game.question else "Roll"
    return "_".join(re.findall("[A-Z][a-z]+", tag)).lower()  # WhoDrinks is "who_drinks"


def print_lines(reply: Reply, echo: bool) -> None:
    """`echo` prints what was heard as well, which a terminal has already done for a typed line."""
    if reply.heard and echo:
        print(f"> {reply.heard}")
    if reply.said:
        print(" ".join(reply.said))
    elif reply.outcome is Outcome.IGNORED and reply.heard and os.isatty(0):
        notify('(No call there. Try "what can I say".)')
    sys.stdout.flush()


class JsonLines:
    """With `only_answers` there is one line for each line read, so the clock's news waits for the next."""

    def __init__(self, only_answers: bool) -> None:
        self._only_answers = only_answers
        self._held: list[str] = []
        self._events: list[Event] = []

    def print(self, reply: Reply, referee: Referee) -> None:
        self._held += reply.said
        self._events += reply.events
        if not reply.unprompted or (self._held and not self._only_answers):
            said, events = " ".join(self._held), list(filter(None, map(described, self._events)))
            line = {"heard": reply.heard, "said": said, "state": state(referee), "events": events}
            print(json.dumps(line), flush=True)
            self._held, self._events = [], []
