"""The call finder joined to an evening."""

from collections.abc import Iterable
from functools import partial

from threeman.evening.loop import Evening
from threeman.referee.referee import Reply
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import require_audible
from voice.audio import BLOCK, RATE, AudioError, Samples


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
