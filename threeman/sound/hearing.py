"""Getting the call finder ready for a table: the model, and a spoken form for every name."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine.actions import Join, RollNumber
from engine.game import Seat
from engine.values import only_roll
from grammar.commands import Command, Doubles, Guess
from grammar.names import BadName, spoken_form
from grammar.network.vocabulary import Reading
from grammar.parsing.parser import Moment, Parser
from grammar.soundalikes import suggest
from models import speech
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder
from threeman.storage import paths
from voice.audio import Samples
from voice.recognition.judge import Decision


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


def calls_in(
    blocks: Iterable[Samples], finder: CallFinder, seats: Sequence[Seat], moment: Moment
) -> Iterator[Call]:
    return (call for _, call in decisions_in(blocks, finder, seats, moment) if call)


def decisions_in(
    blocks: Iterable[Samples], finder: CallFinder, seats: Sequence[Seat], moment: Moment
) -> Iterator[tuple[Decision[Reading], Call | None]]:
    """What is heard with no game running. A call that the referee would ask about is not sure."""
    for seat in seats:
        require_audible(finder, seat)
    finder.attend(Parser(seats), moment)
    for decision in (found for found in finder.find(blocks) if isinstance(found, Decision)):
        if isinstance(call := finder.take_down(decision), Call):
            yield (
                decision,
                call._replace(sure=call.sure and not needs_asking(call.command, bool(moment.topics))),
            )
        else:
            yield decision, None


def needs_asking(command: Command, answers: bool) -> bool:
    """Whether the referee would want more. A number is enough where it `answers` a question."""
    half = isinstance(command, RollNumber) and not answers and not only_roll(command.number)
    return half or isinstance(command, Guess | Doubles | Join)
