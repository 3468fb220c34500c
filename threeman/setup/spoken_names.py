"""Set-up by ear: naming the players aloud, and finding a spoken form for a name that the model lacks."""

import re
from collections.abc import Sequence
from contextlib import closing

from engine.game import MAX_PLAYERS, MIN_PLAYERS, Seat
from grammar.first_names import likeliest_name
from grammar.names import BadName, check_seat, read_seat, spoken_form
from grammar.soundalikes import suggest
from threeman.errors import notify
from threeman.sound.calls import CallFinder
from threeman.sound.equipment import Equipment
from threeman.sound.hearing import can_hear, require_audible
from threeman.storage.people import People
from threeman.views import keyboard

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


def make_audible(
    seats: Sequence[Seat], equipment: Equipment, finder: CallFinder, may_ask: bool
) -> list[Seat]:
    """The seats, each with a name that can be heard: as spelt, as remembered, or as the table now decides."""
    seats = list(seats)
    for place, seat in enumerate(seats):
        if can_hear(finder, seat):
            continue
        others = seats[:place] + seats[place + 1 :]
        people = People.on_disk()
        with closing(people.store):
            seat = people.pronounced(seat)
        while may_ask and not can_hear(finder, seat):
            try:
                seat = check_seat(
                    read_seat(f"{seat.player}={_ask_for_form(seat, equipment, finder)}"), others
                )
            except BadName as error:
                notify(str(error))
        require_audible(finder, seat)
        seats[place] = check_seat(seat, others)
    return seats


def _ask_for_form(seat: Seat, equipment: Equipment, finder: CallFinder) -> str:
    forms = suggest(spoken_form(seat), finder.words())
    notify(
        f'The speech model doesn\'t know "{seat.spoken or seat.player}". What does {seat.player} sound like?'
    )
    while True:
        for number, form in enumerate(forms, 1):
            notify(f"{number}. {form}")
        aloud = ", or press Enter and say the name" * equipment.has_microphone
        if (answer := keyboard.ask(f"Type a number or your own words{aloud}:")) or not aloud:
            return {str(number): form for number, form in enumerate(forms, 1)}.get(answer, answer)
        with equipment.open_input() as sound:
            notify("Listening...")
            forms = next(finder.dictate(sound.blocks()), forms)[:BEST_FEW]
