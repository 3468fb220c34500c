"""Candidates from simulated games and conversations, each with whether it was right."""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from numpy.random import Generator

from engine.game import Game, Seat
from grammar.network.vocabulary import Reading, Vocabulary
from grammar.parsing.parser import Moment, Parser
from grammar.phrases.phrase import Topic
from simulation import dice, mixes
from simulation.corpus import RECORDED_SETS, SYNTHETIC_SETS, Corpus, Line
from simulation.mixes import Acoustics, Mix, Said, Surroundings
from simulation.scenes import PLAYERS
from simulation.table import new_referee, plain, plain_intent
from threeman.sound.expectation import Circumstances, Expectation
from threeman.sound.game_listener import GameListener
from threeman.views.intents import Intent
from voice.audio import BLOCK, RATE, Samples
from voice.recognition.candidates import Candidate
from voice.recognition.decoding import Transcribe
from voice.recognition.judge import Decision, State
from voice.recognition.listener import CHUNK_BLOCKS
from voice.recognition.measures import Doubts
from voice.recognition.settings import SETTINGS

ASKING = Moment(frozenset({Topic.YES_OR_NO, Topic.HAT, Topic.RESULT}))
# The noise and the second conversation, in decibels below the players, and whether the dice make a sound.
TABLES = [(20, None, True), (14, 12, True), (14, 12, False), (7, 7, True), (20, None, False), (10, 10, True)]
ANSWERED_S = 1.0  # after a call, the game goes on as if it had been heard
CHUNK_S = CHUNK_BLOCKS * BLOCK / RATE
LINES = 40  # in a conversation
PACES = ("banter", "apart", "game", "banter", "apart")
PAUSED = {"talk": 0.25, "roll": 0.05, "call": 0.05}  # the share of lines of each kind


class Call(NamedTuple):
    said: Said
    meant: Intent
    leaves: Moment


class Scene(NamedTuple):
    sound: Samples
    players: list[str]
    moment: Moment  # at the start
    calls: list[Call]


class Example(NamedTuple):
    doubts: Doubts
    circumstances: Circumstances
    is_right: bool
    key: tuple[object, ...]  # the same at each step at which the same words have the same meaning


class Scenes:
    def __init__(self, corpus: Corpus, chance: Generator, noises: int) -> None:
        self._games, self._chance = corpus.games(), chance
        self._lines, self._fast_lines = corpus.own("lines"), corpus.own("fast-lines")
        self._lines += [line for name in (*SYNTHETIC_SETS, *RECORDED_SETS) for line in corpus.borrowed(name)]
        talk = [line for line in self._lines if line.kind == "talk"]
        self._around = Surroundings(
            mixes.noises(corpus.noise, talk, chance, noises), talk, corpus.table_sounds("other")
        )
        self._waiting = new_referee(players=PLAYERS).moment  # for a roll
        self._throws = corpus.table_sounds("throw") + [dice.throw(chance) for _ in range(10)]

    def game(self, number: int) -> Scene:
        noise_db, aside_db, is_audible = TABLES[number % len(TABLES)]
        game, chance = self._games[(number + number // len(TABLES)) % len(self._games)], self._chance
        mix = Mix(Acoustics(noise_db, aside_db, chance.uniform(0.3, 0.65)), chance, pitch_range=0.12)
        seconds = mixes.play_game(mix, game, self._throws * is_audible, chance)
        referee = new_referee(game["rules"], players=game["players"])
        first, calls = referee.moment, []
        for said in (said for said in mix.said if said.line.expect):
            meant = plain_intent(referee.parser.parse(said.line.expect, referee.moment), referee.game)
            referee.read(said.line.expect)
            calls.append(Call(said, meant, referee.moment))
        return Scene(mix.sound(seconds, self._around), game["players"], first, calls)

    def conversation(self, number: int) -> Scene:
        """Most have no game, as when `threeman hear` listens. The scripts lack calls such as "undo"."""
        chance = self._chance
        moment = {1: self._waiting, 2: self._waiting, 5: ASKING}.get(number % 6, Moment())
        pace = PACES[number % len(PACES)]
        mix = Mix(mixes.random_acoustics(chance), chance, pitch_range=0.12)
        lines = [self._line(self._lines) for _ in range(LINES)]
        return self._conversed(mix, lines, pace, moment)

    def quiet_room(self, _: int) -> Scene:
        """One voice at a time, with many more wordings, and with the pauses of somebody thinking."""
        chance = self._chance
        mix = Mix(Acoustics(chance.uniform(15, 45), None, chance.choice([0, 0.3]), inf), chance, 0.12)
        lines = [self._line(mixes.pick([self._lines, self._fast_lines], chance), 3) for _ in range(LINES)]
        return self._conversed(mix, lines, "apart", Moment())

    def _conversed(self, mix: Mix, lines: list[Line], pace: str, moment: Moment) -> Scene:
        parser = Parser([Seat(player) for player in PLAYERS])
        seconds = mixes.converse(mix, _labelled(lines, parser, moment), pace, self._chance, at=1) + 2
        calls = [Call(said, plain(said.line.expect), moment) for said in mix.said if said.line.expect]
        return Scene(mix.sound(seconds, self._around), PLAYERS, moment, calls)

    def _line(self, among: list[Line], hesitancy: float = 1) -> Line:
        """A pause in talk leaves a part that can pass for a call: "come on... double sixes"."""
        chance, line = self._chance, mixes.pick(among, self._chance)
        is_long = line.text.count(" ") > 1 and len(line.samples) > RATE
        if is_long and chance.random() < PAUSED[line.kind] * hesitancy:
            return mixes.with_a_pause(line, chance.uniform(0.15, 0.7), chance)
        return line


def _labelled(lines: list[Line], parser: Parser, moment: Moment) -> Iterator[Line]:
    """Our own lines mean what they do when typed. Talk that would be a call when typed is left out."""
    for line in lines:
        command = None if line.expect else parser.parse(line.text, moment)
        if not (command and line.kind == "talk"):
            yield line._replace(expect=plain_intent(command, None)) if command else line


def truth(scene: Scene, candidate: Candidate[Reading], game: Game | None) -> tuple[Call | None, bool]:
    """The call that the candidate lies in, and whether it has that call's meaning."""
    middle = (candidate.utterance.start + 2 * candidate.utterance.end) / 3
    call = next((it for it in scene.calls if it.said.start < middle < it.said.end + 0.1), None)
    heard = plain_intent(candidate.reading.meaning, game)
    return call, bool(call) and all(call.meant.get(key, value) == value for key, value in heard.items())


def examples(scene: Scene, transcribe: Transcribe) -> list[Example]:
    """Each candidate at each step, from a listener that never acts."""
    found: list[Example] = []
    parser, calls = Parser([Seat(player) for player in scene.players]), deque(scene.calls)
    vocabulary, expectation = Vocabulary(parser, scene.moment), Expectation(scene.moment, weights={})

    def note(candidate: Candidate[Reading], doubts: Doubts, now: float) -> Decision[Reading]:
        reading, utterance = candidate.reading, candidate.utterance
        if candidate.wait_s <= now - utterance.end < max(SETTINGS.max_wait_s, candidate.wait_s) + CHUNK_S:
            call, is_right = truth(scene, candidate, vocabulary.moment.game)
            which = call.said.start if call else round(utterance.start), is_right or str(reading.meaning)
            found.append(Example(doubts, expectation.circumstances(reading, utterance), is_right, which))
        return Decision(candidate, doubts, State.WAITING, 0, "", now)

    listener = GameListener(vocabulary, expectation, transcribe, note)
    for count, block in enumerate(scene.sound[: len(scene.sound) // BLOCK * BLOCK].reshape(-1, BLOCK), 1):
        now = count * BLOCK / RATE
        if calls and now > calls[0].said.end + ANSWERED_S:
            vocabulary = Vocabulary(parser, calls.popleft().leaves)
            expectation.acted(now)
        deque(listener.add(block, vocabulary), maxlen=0)
    return found
