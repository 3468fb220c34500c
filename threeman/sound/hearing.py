"""Hearing calls with no game running, as `hear`, `check` and `test` do."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine.actions import RollNumber
from engine.game import Seat
from engine.values import only_roll
from grammar.commands import Command, Doubles, Guess
from grammar.parsing.heard import Reading
from grammar.parsing.parser import Moment, Parser
from threeman.referee.call import Call
from threeman.sound.calls import CallFinder, as_noticed
from threeman.sound.recognisers import Recognisers
from voice.audio import Samples
from voice.recognition.judge import Decision


def open_finder(model: Path | None) -> CallFinder:
    return CallFinder(Recognisers.load(model))


def calls_in(
    blocks: Iterable[Samples], finder: CallFinder, seats: Sequence[Seat], moment: Moment
) -> Iterator[Call]:
    return (call for _, call in decisions_in(blocks, finder, seats, moment) if call)


def decisions_in(
    blocks: Iterable[Samples], finder: CallFinder, seats: Sequence[Seat], moment: Moment
) -> Iterator[tuple[Decision[Reading], Call | None]]:
    """A call that the referee would ask about is not sure."""
    finder.follow(Parser(seats), moment)
    for decision in (found for found in finder.find(blocks) if isinstance(found, Decision)):
        if isinstance(call := as_noticed(decision), Call):
            is_enough = not _needs_asking(call.command, bool(moment.topics))
            yield decision, call._replace(sure=call.sure and is_enough)
        else:
            yield decision, None


def _needs_asking(command: Command, answers: bool) -> bool:
    """Whether the referee would want more. A number is enough where it `answers` a question."""
    half = isinstance(command, RollNumber) and not answers and not only_roll(command.number)
    return half or isinstance(command, Guess | Doubles)
