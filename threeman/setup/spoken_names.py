"""Set-up by ear: naming the players aloud, and finding a spoken form for a name that the model lacks."""

import re

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.first_names import likeliest_name
from grammar.names import BadName, check_seat, read_seat
from threeman.errors import notify
from threeman.sound.calls import CallFinder
from threeman.sound.equipment import Equipment

BEST_FEW = 5  # transcripts

_PLAYING = re.compile(r"(\S+(?: \S+)?)(?: is|'s| his) (?:playing|plane|plain)")  # as dictation spells it
_READY = {"let's play", "that's everyone", "start the game"}


def roll_call(equipment: Equipment, finder: CallFinder) -> list[Seat]:
    seats: list[Seat] = []
    equipment.say(
        "Going clockwise, say each name, then: is playing.", "When you are done, say: start the game."
    )
    with equipment.open_input() as sound:
        for transcripts in finder.dictate(sound.blocks()):
            matches = [*map(_PLAYING.fullmatch, transcripts)]
            if any(matches[:BEST_FEW]):
                name = likeliest_name([named[1] for named in matches if named])
                try:
                    seats.append(check_seat(read_seat(name.title()), seats))
                    equipment.say(f"{seats[-1].player}.")
                except BadName as error:
                    equipment.say(str(error))
            elif seats and {"undo", "undo that", "no"}.intersection(transcripts[:BEST_FEW]):
                equipment.say(f"Not {seats.pop().player}.")
            elif _READY.intersection(transcripts[:BEST_FEW]):
                if len(seats) >= MIN_PLAYERS:
                    break
                equipment.say(f"It takes {MIN_PLAYERS} players to start.")
            else:
                notify(f'(I heard "{transcripts[0]}".)')
            if len(seats) == MAX_PLAYERS:
                break
    return seats
