"""The moments that get a tune from the speaker and a flourish on the TV."""

from collections.abc import Sequence
from typing import Literal, get_args

from engine.events import Drinks, Event, HatMoves, Matched
from engine.values import Value
from grammar.replies.finishing import who_won
from grammar.replies.terms import wearer
from threeman.referee.moves import GameOver

Kind = Literal["finish", "back_at_you", "hat", "social"]


class Occasion(Value):
    kind: Kind
    words: str


def occasion(events: Sequence[Event]) -> Occasion | None:
    """The greatest of a reply's."""
    found = filter(None, map(_occasion, events))
    return min(found, key=lambda each: get_args(Kind).index(each.kind), default=None)


def _occasion(event: Event) -> Occasion | None:
    match event:
        case GameOver(winners, was_played=True):
            return Occasion("finish", who_won(winners))
        case Matched():
            return Occasion("back_at_you", "Back at you!")
        case HatMoves(str(player), hat):
            return Occasion("hat", wearer(player, hat))
        case Drinks(count=1, named=named) if "everyone" in named:  # a heavier round is not cheered
            return Occasion("social", "Social!")
    return None
