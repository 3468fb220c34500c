"""Set-up by ear: naming the players aloud."""

import re

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.names import BadName, newcomer
from grammar.words import printable, spelling
from threeman.errors import notify
from threeman.sound.calls import CallFinder
from threeman.sound.equipment import Equipment

_PLAYING = re.compile(r"(\S+(?: \S+)??)(?: is|'s) playing\W*")
# In many accents, "start" is heard as "stop".
_READY = {"let's play", "that's everyone", "start the game", "stop the game"}


def roll_call(equipment: Equipment, finder: CallFinder) -> list[Seat]:
    seats: list[Seat] = []
    equipment.say(
        "Going clockwise, say each name, then: is playing.", "When you are done, say: start the game."
    )
    with equipment.open_input() as sound:
        for text in finder.dictate(sound.blocks()):
            words = " ".join(spelling(text))
            if named := _PLAYING.fullmatch(text):
                try:
                    seats.append(newcomer(named[1], seats))
                    equipment.say(f"{seats[-1].player}.")
                except BadName as error:
                    equipment.say(str(error))
            elif seats and words in ("undo", "undo that", "no"):
                equipment.say(f"Not {seats.pop().player}.")
            elif words in _READY:
                if len(seats) >= MIN_PLAYERS:
                    break
                equipment.say(f"It takes {MIN_PLAYERS} players to start.")
            else:
                notify(f'(I heard "{printable(text)}".)')
            if len(seats) == MAX_PLAYERS:
                break
    return seats
