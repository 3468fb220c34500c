"""Candidates from simulated games and conversations, each with whether it was right."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from numpy.random import Generator

from engine.game import Seat
from grammar.parsing.heard import Reading, Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import Topic
from simulation import dice, mixes
from simulation.corpus import RECORDED_SETS, SYNTHETIC_SETS, Corpus, Line
from simulation.following import Call, Scene
from simulation.mixes import Acoustics, Mix, Surroundings
from simulation.scripts import PLAYERS
from simulation.table import new_referee, plain, plain_intent
from threeman.sound.expectation import Circumstances
from threeman.sound.game_listener import GameListener
from voice.audio import BLOCK, RATE, Samples
from voice.chances import LIKELY
from voice.recognition.candidates import Candidate, Prior
from voice.recognition.judge import Decision, State
from voice.recognition.listener import CHUNK_BLOCKS
from voice.recognition.measures import Doubts, measure
from voice.recognition.settings import SETTINGS
from voice.recognition.transcriber import Transcription

ASKING = Moment(frozenset({Topic.YES_OR_NO, Topic.HAT, Topic.RESULT}))
# The noise and the second conversation, in decibels below the players, and whether the dice make a sound.
TABLES = [(14, 12, True), (14, 12, False), (6, 6, True), (20, None, True), (9, 9, True), (10, 10, False)]
CHUNK_S = CHUNK_BLOCKS * BLOCK / RATE
LINES = 30  # in a conversation
PACES = ("banter", "apart", "game")
PAUSED_TALK, PAUSED_CALLS = 0.25, 0.05  # shares of lines


class Example(NamedTuple):
    doubts: Doubts
    circumstances: Circumstances
    is_right: bool
    key: tuple[object, ...]  # the same at each step at which the same words have the same meaning


class Scenes:
    def __init__(self, corpus: Corpus, chance: Generator, noises: int) -> None:
        self._games, self._chance = corpus.games(), chance
        borrowed = [line for name in (*SYNTHETIC_SETS, *RECORDED_SETS) for line in corpus.borrowed(name)]
        self._lines = borrowed + corpus.own("quick-lines")
        talk = [line for line in borrowed if not line.expect]
        self._around = Surroundings(
            mixes.noises(corpus.noise, talk, chance, noises), talk, corpus.table_sounds("other")
        )
        (referee := new_referee(players=PLAYERS)).read("rolled two and four")
        self._moments = (Moment(), referee.moment, referee.moment, Moment(), referee.moment, ASKING, Moment())
        self._throws = corpus.table_sounds("throw") + [dice.throw(chance) for _ in range(10)]

    def game(self, number: int) -> Scene:
        noise_db, aside_db, is_audible = TABLES[number % len(TABLES)]
        game, chance = self._games[(number + number // len(TABLES)) % len(self._games)], self._chance
        mix = Mix(Acoustics(noise_db, aside_db, chance.uniform(0.3, 0.65)), chance, pitch_range=0.12)
        seconds = mixes.play_game(mix, game, self._throws * is_audible, chance)
        return Scene.of_game(game, mix.said, mix.sound(seconds, self._around))

    def conversation(self, number: int) -> Scene:
        """Half have no game, as when `threeman hear` listens. The scripts lack calls such as "undo"."""
        chance, moment = self._chance, self._moments[number % len(self._moments)]
        vocabulary = Vocabulary(Parser([Seat(player) for player in PLAYERS]), moment)
        mix = Mix(mixes.random_acoustics(chance), chance, pitch_range=0.12)
        lines = _labelled([self._line() for _ in range(LINES)], vocabulary)
        seconds = mixes.converse(mix, lines, PACES[number % len(PACES)], chance, at=1) + 2
        calls = [Call(said, plain(said.line.expect), moment, moment) for said in mix.said if said.line.expect]
        return Scene(mix.sound(seconds, self._around), vocabulary, calls)

    def _line(self) -> Line:
        """A pause in talk leaves a part that can pass for a call: "come on... double sixes"."""
        chance, line = self._chance, mixes.pick(self._lines, self._chance)
        is_long = line.text.count(" ") > 1 and len(line.samples) > RATE
        if is_long and chance.random() < (PAUSED_CALLS if line.expect else PAUSED_TALK):
            return mixes.with_a_pause(line, chance.uniform(0.15, 0.7), chance)
        return line


def _labelled(lines: list[Line], vocabulary: Vocabulary) -> Iterator[Line]:
    """A line with no label of its own means what its true words do."""
    for line in lines:
        meaning = None if line.expect else vocabulary.read(line.text).meaning
        yield line._replace(expect=plain_intent(meaning, vocabulary.moment.game)) if meaning else line


def examples(scene: Scene, transcribe: Callable[[Samples, Vocabulary], Transcription]) -> list[Example]:
    """Each candidate at each step, from a listener that is always in doubt."""
    found: list[Example] = []

    def note(candidate: Candidate[Reading], prior: Prior, now: float) -> Decision[Reading]:
        utterance = candidate.utterance
        reading = listener.expectation.as_meant(candidate.reading, utterance)
        is_in_time = (
            reading.wait_s <= now - utterance.end < max(SETTINGS.max_wait_s, reading.wait_s) + CHUNK_S
        )
        if is_in_time and not prior.barred:
            call, is_right = scene.truth(candidate._replace(reading=reading))
            which = call.said.start if call else round(utterance.start), is_right or reading.gist
            circumstances = listener.expectation.circumstances(reading, candidate.cut)
            found.append(Example(measure(candidate), circumstances, is_right, which))
        return Decision(
            candidate, State.WAITING, LIKELY * (candidate.chance > SETTINGS.min_retry_chance), "", now
        )

    listener = GameListener(scene.vocabulary, transcribe, note)
    deque(scene.decisions(listener), maxlen=0)
    return found
