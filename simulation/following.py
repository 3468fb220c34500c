"""A listener at a table whose game follows its script, so that one miss does not spoil the calls after it."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grammar.parsing.heard import Reading, Vocabulary
from grammar.parsing.parser import Moment
from simulation.mixes import Said
from simulation.table import new_referee, plain_intent
from threeman.sound.game_listener import GameListener
from threeman.views.intents import Intent
from voice.audio import BLOCK, RATE, Samples
from voice.recognition.candidates import Candidate
from voice.recognition.finder import Utterance
from voice.recognition.judge import Decision, State

ANSWERED_S = 1.2  # after a call, the game goes on as if it had been heard


class Call(NamedTuple):
    said: Said
    meant: Intent
    meets: Moment
    leaves: Moment


class Scene(NamedTuple):
    sound: Samples
    vocabulary: Vocabulary  # at the start
    calls: list[Call]

    @classmethod
    def of_game(cls, game: dict[str, Any], said: Sequence[Said], sound: Samples) -> "Scene":
        """A call's `expect` is its plain twin."""
        referee = new_referee(game["rules"], players=game["players"])
        first, calls = Vocabulary(referee.parser, referee.moment), []
        for it in (it for it in said if it.line.expect):
            meets = referee.moment
            meant = plain_intent(referee.parser.parse(it.line.expect, meets), referee.game)
            referee.read(it.line.expect)
            calls.append(Call(it, meant, meets, referee.moment))
        return cls(sound, first, calls)

    def truth(self, candidate: Candidate[Reading]) -> tuple[Call | None, bool]:
        """The call that the candidate lies in or around, and whether it has that call's meaning."""
        call = next((it for it in self.calls if _are_one(it.said, candidate.utterance)), None)
        heard = plain_intent(candidate.reading.meaning, call and call.meets.game)
        return call, bool(call) and all(call.meant.get(key, value) == value for key, value in heard.items())

    def decisions(self, listener: GameListener) -> Iterator[Decision[Reading]]:
        due, vocabulary = deque(self.calls), self.vocabulary
        for count, block in enumerate(self.sound[: len(self.sound) // BLOCK * BLOCK].reshape(-1, BLOCK), 1):
            now, is_heard = count * BLOCK / RATE, False
            for decision in (it for it in listener.add(block, vocabulary) if isinstance(it, Decision)):
                yield decision
                is_heard |= bool(due) and decision.state is State.ACTED and self._is_right(decision, due[0])
            if due and (is_heard or now > due[0].said.end + ANSWERED_S):
                vocabulary = Vocabulary(vocabulary.parser, due.popleft().leaves)
                listener.expectation.acted(now)

    def _is_right(self, decision: Decision[Reading], due: Call) -> bool:
        call, is_right = self.truth(decision.candidate)
        return is_right and call is due


def _are_one(said: Said, found: Utterance) -> bool:
    """The finder may give only a part of a call, or much of the silence after it."""
    shared_s = min(said.end, found.end) - max(said.start, found.start)
    return shared_s > 0.6 * min(said.end - said.start, found.end - found.start)
