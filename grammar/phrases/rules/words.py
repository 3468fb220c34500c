"""A sentence as words that remember how they were written, and tables of templates to match them with."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from engine.game import Seat
from engine.values import Player
from grammar.phrases.template import State, graph
from grammar.words import ARTICLES, keys, number, plural

COMMA, _NAME = ",", "@"

_PIECE = re.compile(r"(?P<word>[^\W_]+(?:['\u2019][^\W_]+)?|[&+=])|[,;:.!\u2013\u2014]|(?<= )-")
_NUMBER_HEARD_AS = {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}  # after "a"
_PASSED_OVER = {*ARTICLES, COMMA, "um", "uh", "er", "erm"}


class Word(str):
    """A key. Where one written word has several, as "you're" does, the first has the writing."""

    written: str

    def __new__(cls, key: str, written: str) -> Self:
        word = super().__new__(cls, key)
        word.written = written
        return word


Words = tuple[Word, ...]


def words_of(sentence: str, seats: Iterable[Seat] = ()) -> Words:
    """A player's name is one word, whose key is the name after `_NAME`."""
    pieces = list(_PIECE.finditer(sentence))
    edges = [0, *(piece.start() for piece in pieces[1:]), len(sentence)]
    words = tuple(
        Word(key, "" if place else sentence[edges[at] : edges[at + 1]])
        for at, piece in enumerate(pieces)
        for place, key in enumerate(_keys(piece["word"]) if piece["word"] else [COMMA])
    )
    for seat in sorted(seats, key=lambda seat: -len(seat.player)):
        for form in filter(None, {keys(seat.player), keys(seat.spoken)}):
            words = _with_name(words, form, seat.player)
    return tuple(
        Word(_NUMBER_HEARD_AS.get(word, word), word.written) if at and words[at - 1] in ("a", "an") else word
        for at, word in enumerate(words)
    )


def _with_name(words: Words, form: tuple[str, ...], player: Player) -> Words:
    for at in range(len(words)):
        if (said := words[at : at + len(form)]) == form:
            name = Word(_NAME + player, "".join(word.written for word in said))
            return (*words[:at], name, *_with_name(words[at + len(form) :], form, player))
    return words


def _keys(word: str) -> tuple[str, ...]:
    if re.fullmatch(r"(?!1[0-2])[1-6]{2}", word):  # "41" is two dice
        return keys(" ".join(word))
    if digits := re.fullmatch(r"(\d\d?)(\W?s)?", word):
        return keys((plural if digits[2] else number)(int(digits[1])))
    return keys(word) or (word,)


def as_written(words: Words) -> str:
    return "".join(word.written for word in words).strip(" ,;:.!-\u2013\u2014")


def trimmed(words: Words) -> Words:
    """Without a pause at either end."""
    places = [place for place, word in enumerate(words) if word != COMMA]
    return words[places[0] : places[-1] + 1] if places else ()


class Match(NamedTuple):
    value: Any  # of the row that fits
    length: int  # in words
    slots: tuple[tuple[str, "Match"], ...]

    def all(self, *names: str) -> list[Any]:
        """What fills these slots, in the order said."""
        return [match.value for name, match in self.slots if name in names]


class Table:
    """Values, each with the template that says it. Every `<slot>` in them is another table."""

    def __init__(self, rows: Mapping[Any, str], **slots: "Table") -> None:
        self.rows, self.slots = rows, slots
        self._values = list(rows)
        self.starting = lru_cache(512)(self._starting)

    def whole(self, words: Words) -> Match | None:
        """The first row that takes all of the words."""
        words = trimmed(words)
        return next((match for match in self.starting(words) if match.length == len(words)), None)

    def _starting(self, words: Words) -> list[Match]:
        """Each way in which the words begin with a row: longest first, then by row, then by fewest slots."""
        found = sorted(
            dict.fromkeys(self._walk(self._start, words, 0, ())),
            key=lambda match: (-match.length, match.value, len(match.slots)),
        )
        return [match._replace(value=self._values[match.value]) for match in found]

    @cached_property
    def _start(self) -> State:
        return graph(self.rows.values())

    def _walk(
        self, state: State, words: Words, at: int, slots: tuple[tuple[str, Match], ...]
    ) -> Iterator[Match]:
        yield from (Match(row, at, slots) for row in state.ends)
        for slot in state.slots if at < len(words) else ():
            for inner in self.slots[slot.name].starting(words[at:]):
                yield from self._walk(
                    state.after(slot), words, at + inner.length, (*slots, (slot.name, inner))
                )
        for place, word in enumerate(words[at:], at):
            if word in state.words:
                yield from self._walk(state.after(str(word)), words, place + 1, slots)
            if word not in _PASSED_OVER:
                break


class WithNames(Table):
    """A table in which any player's name is a row too."""

    def __init__(self, rows: Mapping[Any, str], value: Callable[[Player], Any]) -> None:
        super().__init__(rows)
        self._value = value

    def _starting(self, words: Words) -> list[Match]:
        if words and words[0].startswith(_NAME):
            return [Match(self._value(words[0].removeprefix(_NAME)), 1, ())]
        return super()._starting(words)


def one_row(template: str, **slots: Table) -> Table:
    return Table({True: template}, **slots)
