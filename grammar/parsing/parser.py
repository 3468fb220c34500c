"""Words to commands. The whole utterance has to fit one phrase."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from engine import questions
from engine.game import Game, Seat
from engine.values import Value
from grammar.commands import Command, Correction
from grammar.parsing.phrases import CLOSER, CORRECTION, OPENER, PHRASES, Phrase, Topic
from grammar.parsing.slots import FREE, SLOTS, Filled
from grammar.parsing.template import State, lead_to, template
from grammar.words import SKIPPABLE, keys

Keys = tuple[str, ...]
Values = tuple[tuple[str, Any], ...]


class Moment(Value):
    """Which phrases count just now. The default is a game that waits for a roll."""

    topics: frozenset[Topic] = frozenset()
    earlier: frozenset[Topic] = frozenset()  # before the last call, for a correction of it
    strict: bool = False
    game: Game | None = None  # for words such as "he" and "the three man"

    def allows(self, phrase: Phrase, correction: bool) -> bool:
        if phrase.bare and self.strict and not correction:
            return False
        return not phrase.topics or not (self.earlier if correction else self.topics).isdisjoint(
            phrase.topics
        )


class Match(NamedTuple):
    phrase: Phrase
    values: Values
    free: range  # which of the words fill a slot that takes any words

    def command(self, text: str = "") -> Command:
        """What the words mean, with this text in the free slot."""
        said = Filled((slot, text if slot in FREE else value) for slot, value in self.values)
        command = self.phrase.meaning(said)
        return Correction(command) if said["correction"] else command


def topics(game: Game) -> frozenset[Topic]:
    found = {Topic.RESULT} if game.last else set()
    for question in game.questions:
        found.add(_TOPICS[type(question)])
    if game.one_die_each:
        found.add(Topic.ONE_DIE)
    return frozenset(found)


_TOPICS = {
    questions.WhoGetsDice: Topic.DICE,
    questions.HandedDice: Topic.HANDED,
    questions.BouncedDice: Topic.HANDED,
    questions.WhoDrinks: Topic.DRINKS,
    questions.WhoGetsHat: Topic.HAT,
    questions.WhatRule: Topic.RULE,
    questions.WhoWasLast: Topic.RACE,
    questions.BathroomClock: Topic.CLOCK,
    questions.RollForHat: Topic.HANDED,
    questions.RollToStart: Topic.HANDED,
}


@cache
def _graph() -> State:
    starts = []
    for place, phrase in enumerate(PHRASES):
        end = State()
        end.ends.append(place)
        starts.append(lead_to(template(f"{phrase.template} [{CLOSER}]"), end))
    return lead_to(template(f"[{OPENER}] [{CORRECTION}]"), State(*starts))


class Parser:
    """The grammar for one table's names."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        players = {form: seat.player for seat in seats for form in (seat.player, seat.spoken) if form}
        slots = SLOTS | {"player": players}
        self._slots = {slot: {keys(form): v for form, v in forms.items()} for slot, forms in slots.items()}
        self._longest = max(len(form) for forms in self._slots.values() for form in forms)

    def parse(self, line: str, moment: Moment) -> Command | None:
        words = line.split()
        if not (match := self.match(words, moment)):
            return None
        return match.command(" ".join(words[match.free.start : match.free.stop]).strip(" .,:;!"))

    def match(self, words: Sequence[str], moment: Moment) -> Match | None:
        places = [place for place, word in enumerate(words) for _ in keys(word)]
        fits = [
            (end, values)
            for state, values in self._walk(_graph(), _keys(words))
            for end in state.ends
            if moment.allows(PHRASES[end], ("correction", True) in values)
        ]
        if not fits:
            return None
        end, values = min(fits, key=lambda fit: (fit[0], _free_length(fit[1]), -len(fit[1])))
        span = next((value for slot, value in values if slot in FREE), None)
        free = range(places[span[0]], places[span[-1]] + 1) if span else range(0)
        return Match(PHRASES[end], values, free)

    def continuations(self, words: Sequence[str]) -> set[str]:
        """The words and `<slots>` that could come next. There are none after words that begin no phrase."""
        states = [state for state, values in self._walk(_graph(), _keys(words)) if not _free_length(values)]
        return {word for s in states for word in (*s.words, *(f"<{slot}>" for slot, _ in s.slots))}

    def _walk(self, start: State, said: Keys) -> list[tuple[State, Values]]:
        """Every state that these words can lead to, with the slots filled on the way."""
        reached: list[dict[tuple[State, Values], None]] = [{} for _ in range(len(said) + 1)]
        reached[0][start, ()] = None
        for at, key in enumerate(said):
            for state, values in reached[at]:
                for following in state.words.get(key, []) + ([state] if key in SKIPPABLE else []):
                    reached[at + 1][following, values] = None
                for slot, following in state.slots:
                    for stop, value in self._fillings(slot, said, at):
                        reached[stop][following, (*values, (slot, value))] = None
        return list(reached[-1])

    def _fillings(self, slot: str, said: Keys, at: int) -> Iterator[tuple[int, Any]]:
        for stop in range(at + 1, min(len(said), at + FREE.get(slot, self._longest)) + 1):
            if slot in FREE:
                yield stop, range(at, stop)
            elif said[at:stop] in self._slots[slot]:
                yield stop, self._slots[slot][said[at:stop]]


def _keys(words: Sequence[str]) -> Keys:
    return tuple(key for word in words for key in keys(word))


def _free_length(values: Values) -> int:
    return sum(len(value) for slot, value in values if slot in FREE)
