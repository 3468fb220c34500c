"""Getting the ears ready for a table: the model, and a spoken form for every name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from engine.actions import RollNumber
from engine.game import Seat
from engine.values import ways_to_make
from grammar.names import BadName, spoken_form
from grammar.parser import Moment, Parser
from grammar.soundalikes import suggest
from models import speech
from threeman import home
from threeman.call import Call
from threeman.ears import Ears
from threeman.evening import Evening
from threeman.referee import Reply
from voice.audio import BLOCK, RATE, AudioError, Samples


def open_ears(model: Path | None) -> Ears:
    return Ears(speech.locate(model, home.cache()))


def can_hear(ears: Ears, seat: Seat) -> bool:
    return all(map(ears.knows, spoken_form(seat).split()))


def require_audible(ears: Ears, seat: Seat) -> None:
    if not can_hear(ears, seat):
        forms = suggest(spoken_form(seat), ears.words()) or ["some everyday words"]
        raise BadName(
            f'The speech model doesn\'t know "{seat.spoken or seat.player}". '
            f'Give it a spoken form, such as "{seat.player}={forms[0]}".'
        )


def attend(evening: Evening, ears: Ears) -> None:
    """Keep the ears on what the game is waiting for."""
    referee = evening.referee
    referee.scorer.check_newcomer = partial(require_audible, ears)
    ears.attend(referee.parser, referee.moment)

    def follow_the_game(_: Reply) -> None:
        try:
            ears.attend(referee.parser, referee.moment)
        except AudioError as error:
            evening.note_trouble("names", f"{error} Type the calls that name the newcomer.")

    evening.audience.insert(0, follow_the_game)


def play_recording(evening: Evening, ears: Ears, blocks: Iterable[Samples]) -> None:
    for call in ears.listen(evening.on_the_clock_of(blocks, BLOCK / RATE)):
        evening.hear(call)


def calls_in(blocks: Iterable[Samples], ears: Ears, seats: Sequence[Seat], moment: Moment) -> Iterator[Call]:
    """What is heard with no game running. A call that the referee would ask about is not sure."""
    for seat in seats:
        require_audible(ears, seat)
    ears.attend(Parser(seats), moment)
    for call in ears.listen(blocks):
        match call.command:
            case RollNumber(total) if len(ways_to_make(total)) > 1 and not moment.topics:
                yield call._replace(sure=False)
            case _:
                yield call
