"""A tune for each occasion, and its place in an announcement."""

from collections.abc import Sequence

from engine.game import Seat
from grammar.names import pronounce
from threeman.referee.call import Reply
from threeman.views.occasions import Kind, occasion
from voice.audio import Samples
from voice.synthesis.tunes import tune

TUNES: dict[Kind, Samples] = {
    "hat": tune([(7, 0.12), (12, 0.12), (16, 0.26)]),
    "social": tune([(9, 0.12), (14, 0.22)]),
    "back_at_you": tune([(14, 0.12), (5, 0.12), (14, 0.24)]),
    "finish": tune([(0, 0.14), (4, 0.14), (7, 0.14), (12, 0.3), (7, 0.14), (12, 0.6)]),
}


def script(reply: Reply, seats: Sequence[Seat], brief: bool = False) -> list[str | Samples]:
    """A tune follows the dice, and so never holds them up. The finish's follows the winner, even if brief."""
    lines: list[str | Samples] = [pronounce(line, seats) for line in reply.said]
    if (found := occasion(reply.events)) and (found.kind == "finish" or not brief):
        for place, line in enumerate(reply.said, 1):
            if line == found.words if found.kind == "finish" else not line.endswith(":"):
                return [*lines[:place], TUNES[found.kind], *lines[place:]]
    return lines
