"""Set-up by ear: naming the players aloud."""

from engine.actions import Join
from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.commands import Undo
from grammar.names import BadName, newcomer
from grammar.parsing.parser import Moment, Parser
from grammar.words import printable, spelling
from threeman.errors import notify
from threeman.sound.calls import CallFinder
from threeman.sound.equipment import Equipment

_READY = {"let's play", "that's everyone", "start the game"}


def roll_call(equipment: Equipment, finder: CallFinder) -> list[Seat]:
    seats, parser = list[Seat](), Parser([])
    equipment.say(
        "Going clockwise, say each name, then: is playing.", "When you are done, say: start the game."
    )
    with equipment.open_input() as sound:
        for texts in finder.dictate(sound.blocks()):
            is_ready = any(" ".join(spelling(text)) in _READY for text in texts)
            if is_ready and len(seats) >= MIN_PLAYERS:
                break
            words = spelling(texts[0])  # only the likeliest transcript may change the seats
            match parser.parse(texts[0], Moment()):
                case _ if is_ready:
                    equipment.say(f"It takes {MIN_PLAYERS} players to start.")
                case Join(name) if "playing" in words:
                    try:
                        seats.append(newcomer(name, seats))
                        equipment.say(f"{seats[-1].player}.")
                    except BadName as error:
                        equipment.say(str(error))
                case command if seats and (isinstance(command, Undo) or [*words] == ["no"]):
                    equipment.say(f"Not {seats.pop().player}.")
                case _:
                    notify(f'(I heard "{printable(texts[0])}".)')
            if len(seats) == MAX_PLAYERS:
                break
    return seats
