"""Lights that follow a game. Replace `show` with a call to your own lamps.

threeman play --json --players Sam,Alex,Tom | python examples/lights.py
"""

import json
import sys


def show(colour: str, why: str) -> None:
    print(f"{colour}: {why}", flush=True)


for line in map(json.loads, sys.stdin):
    for event in line["events"]:
        match event:
            case {"type": "roll", "dice": [first, second]} if first == second:
                show("blue", "doubles")
            case {"type": "drinks", "player": player, "count": count} if line["state"]["points"]:
                show("red", f"{count} for {player}")
            case {"type": "drinks", "player": player, "taken": taken} if taken:  # nothing, on water
                show("red", f"{taken} for {player}")
            case {"type": "hat", "player": str(player)}:
                show("gold", f"{player} has the hat")
            case {"type": "game_over", "winners": winners}:
                show("green", f"won by {' and '.join(winners) or 'nobody'}")
