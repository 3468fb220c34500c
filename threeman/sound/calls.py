"""The listener joined to the grammar and the game: sound in, calls out."""

from collections.abc import Callable, Iterable, Iterator

from engine.actions import Join, Roll
from grammar.commands import Rename
from grammar.parsing.heard import Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import singles
from grammar.words import printable
from threeman.referee.call import VOICE, Call
from threeman.referee.care_reading import about_care
from threeman.referee.noticed import NearlyHeard, Thrown, Uncalled
from threeman.sound.game_listener import Found, GameListener
from threeman.sound.recognisers import Recognisers
from voice.audio import Samples
from voice.recognition.judge import Decision, Judge, State
from voice.recognition.listener import CLOSE, transcriptions
from voice.recognition.settings import SETTINGS

Noticed = Call | NearlyHeard | Thrown | Uncalled


class CallFinder:
    def __init__(self, recognisers: Recognisers) -> None:
        self.recognisers = recognisers
        self._vocabulary = Vocabulary(Parser([]), Moment())

    def follow(self, parser: Parser, moment: Moment) -> None:
        """Listen for this table's calls, as the game now stands. Any thread may say so."""
        self._vocabulary = Vocabulary(parser, moment, about_care)

    def find(self, blocks: Iterable[Samples], behind_s: Callable[[], float] = float) -> Iterator[Found]:
        """Each decision, and news of the dice."""
        listener = GameListener(self._vocabulary, self.recognisers.transcribe, Judge.fitted().decide)
        for block in blocks:
            yield from listener.add(block, self._vocabulary, behind_s())
        yield from listener.finish()

    def notice(self, blocks: Iterable[Samples], behind_s: Callable[[], float] = float) -> Iterator[Noticed]:
        """The same, as the referee needs it. Times are on the audio's clock."""
        return (it for it in map(as_noticed, self.find(blocks, behind_s)) if it is not None)

    def dictate(self, blocks: Iterable[Samples]) -> Iterator[list[str]]:
        """Each utterance in any words: its likely transcripts, the likeliest first."""
        for heard in transcriptions(blocks, lambda cut: self.recognisers.transcribe(cut, self._vocabulary)):
            least = CLOSE * heard.transcripts[0].chance
            yield [text for text, chance in heard.transcripts if chance >= least]


def as_noticed(found: Found) -> Noticed | None:
    if not isinstance(found, Decision):
        return found
    candidate = found.candidate
    command, words, utterance = candidate.reading.meaning, printable(candidate.text), candidate.utterance
    if found.state is State.IGNORED or not command:
        return NearlyHeard(words) if found.chance >= SETTINGS.min_chance else None
    # A new name was in no prompt, so it is always read back.
    sure = found.state is State.ACTED and not any(isinstance(it, Join | Rename) for it in singles(command))
    other = found.runner_up.reading.meaning if found.runner_up and not sure else None
    rival = other.dice if isinstance(other, Roll) else None
    return Call(command, words, VOICE, utterance.start, utterance.end, found.at, sure, rival=rival)
