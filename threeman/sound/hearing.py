"""Getting the call finder ready for a table: the model, and a spoken form for every name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from engine.actions import RollNumber
from engine.game import Seat
from engine.values import ways_to_make
from grammar.names import BadName, spoken_form
from grammar.parsing.parser import Moment, Parser
from grammar.soundalikes import suggest
from models import speech
from threeman.evening.loop import Evening
from threeman.referee.call import Call
from threeman.referee.referee import Reply
from threeman.sound.calls import CallFinder
from threeman.storage import paths
from voice.audio import BLOCK, RATE, AudioError, Samples


def open_finder(model: Path | None) -> CallFinder:
    return CallFinder(speech.locate(model, paths.cache()))


def can_hear(finder: CallFinder, seat: Seat) -> bool:
    return all(map(finder.knows, spoken_form(seat).split()))


def require_audible(finder: CallFinder, seat: Seat) -> None:
    if not can_hear(finder, seat):
        forms = suggest(spoken_form(seat), finder.words()) or ["some everyday words"]
        raise BadName(
            f'The speech model doesn\'t know "{seat.spoken or seat.player}". '
            f'Give it a spoken form, such as "{seat.player}={forms[0]}".'
        )


def attend(evening: Evening, finder: CallFinder) -> None:
    """Keep the finder on what the game is waiting for."""
    referee = evening.referee
    referee.moves.check_newcomer = partial(require_audible, finder)
    finder.attend(referee.parser, referee.moment)

    def follow_the_game(_: Reply) -> None:
        try:
            finder.attend(referee.parser, referee.moment)
        except AudioError as error:
            evening.note_trouble("names", f"{error} Type the calls that name the newcomer.")

    evening.audience.insert(0, follow_the_game)


def play_recording(evening: Evening, finder: CallFinder, blocks: Iterable[Samples]) -> None:
    for call in finder.listen(evening.on_the_clock_of(blocks, BLOCK / RATE)):
        evening.hear(call)


def calls_in(
    blocks: Iterable[Samples], finder: CallFinder, seats: Sequence[Seat], moment: Moment
) -> Iterator[Call]:
    """What is heard with no game running. A call that the referee would ask about is not sure."""
    for seat in seats:
        require_audible(finder, seat)
    finder.attend(Parser(seats), moment)
    for call in finder.listen(blocks):
        match call.command:
            case RollNumber(total) if len(ways_to_make(total)) > 1 and not moment.topics:
                yield call._replace(sure=False)
            case _:
                yield call
