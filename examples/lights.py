"""Lights that follow a game. Replace `show` with a call to your own lamps.

threeman play --json --players Sam,Alex,Tom | python examples/lights.py
"""

import json
import sys


def show(colour: str, why: str) -> None:
    print(f"{colour}: {why}", flush=True)


was_over = False
for line in map(json.loads, sys.stdin):
    for event in line["events"]:
        match event:
            case {"type": "roll", "dice": [first, second]} if first == second:
                show("blue", "doubles")
            case {"type": "drinks", "player": player, "count": count}:
                show("red", f"{count} for {player}")
            case {"type": "hat", "player": str(player)}:
                show("gold", f"{player} has the hat")
    if line["state"]["over"] and not was_over:
        show("green", f"won by {' and '.join(line['state']['winners']) or 'nobody'}")
    was_over = line["state"]["over"]
