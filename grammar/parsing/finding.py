"""Every stretch of an utterance that fits a phrase or an aside."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from grammar.phrases.asides import ASIDES, Aside
from grammar.phrases.catalogue import PHRASES, SLOTS
from grammar.phrases.classes import FILLERS, GLUE, NOT_NAMES
from grammar.phrases.phrase import Phrase
from grammar.phrases.slots import FREE, WHOLE
from grammar.phrases.template import State, graph
from grammar.words import ARTICLES, HOMOPHONES, keys

Values = tuple[tuple[str, Any], ...]

# What makes a fit less likely than one part more, which costs 1.
SKIPPED, PAUSED, DESCRIBED = 0.1, 0.15, 2
MOST_SKIPPED = 3  # in a row
LONGEST_AMOUNT = 9  # tokens
_FREE_WORD = {"text": 0.7, "newcomer": 1.1, "etc": 1.1, "glue": 1.05, "verb": 1.3}

_ENTRIES: tuple[Phrase | Aside, ...] = (*PHRASES, *ASIDES)
_SKIPPABLE = ARTICLES | {*keys(FILLERS)}
_NOT_NAMES = frozenset(keys(NOT_NAMES))
_GLUE = _SKIPPABLE | {*keys(GLUE)}
_BEFORE_A_NUMBER = frozenset(keys("a and rolled roll got threw was is double give gets takes said um uh"))
_AFTER_A_NUMBER = frozenset(keys("and a to two for drinks sips each that makes is"))
_PAUSE = re.compile(r"[,.;:!?…—\u2013]\W*$|^-+$")


class Token(NamedTuple):
    key: str
    spellings: tuple[str, ...]  # the keys that it may stand for
    word: int  # its place among the words
    after_pause: bool
    after_stop: bool = False  # the pause ends a sentence
    name: bool = False  # a player's name may begin with it


class Fit(NamedTuple):
    start: int
    stop: int
    entry: Phrase | Aside
    values: Values  # a slot that takes any words has the range of their places
    cost: float
    paused: bool  # somewhere inside


@cache
def _start() -> State:
    return graph(entry.template for entry in _ENTRIES)


def prepare() -> None:
    """Do now, while nobody waits, what the first line would have to."""
    _start()


def could_be_a_name(word: str) -> bool:
    return _NOT_NAMES.isdisjoint(keys(word)[:1])


def _may_fill(slot: str, token: Token, first: bool) -> bool:
    if token.after_pause and not first:
        return False
    if slot == "newcomer":  # "Siobhan=shiv on"
        return token.key not in _NOT_NAMES or (token.key == "on" and not first)
    if slot == "verb":
        return not (token.name or token.key in _NOT_NAMES or token.key in SLOTS["count"])
    return slot != "glue" or token.key in _GLUE


def _is_a_preposition(before: Token, token: Token, after: Token) -> bool:
    """As in "five to seven" and "that's twice for Maria", where it was not misheard for a number."""
    is_inside = token.key in ("to", "for") and not (token.after_pause or after.after_pause)
    return is_inside and before.key not in _BEFORE_A_NUMBER and after.key not in _AFTER_A_NUMBER


def _places(tokens: Sequence[Token]) -> range:
    return range(tokens[0].word, tokens[-1].word + 1)


class Finder:
    def __init__(self, slots: Mapping[str, Mapping[str, Any]]) -> None:
        self._forms: dict[str, dict[str, list[tuple[tuple[str, ...], Any]]]] = {}
        for slot, forms in slots.items():
            self._forms[slot] = defaultdict(list)
            for form, value in forms.items():
                if said := keys(form):
                    self._forms[slot][said[0]].append((said, value))

    def tokens(self, words: Sequence[str], heard: bool) -> list[Token]:
        found, pause, names = [], False, self._forms["player"]
        for place, word in enumerate(words):
            for key in keys(word):
                no_apostrophe = key[-1] == "s" and key[:-1] in names and not (key in names or key in _GLUE)
                for each in (key[:-1], "is") if no_apostrophe else (key,):  # "toms back"
                    spellings = HOMOPHONES.get(each, (each,)) if heard else (each,)
                    stop = pause and words[place - 1].endswith((".", "!", "?"))
                    found.append(Token(each, spellings, place, pause, stop, bool(names.get(each))))
                    pause = False
            pause = pause or bool(_PAUSE.search(word))
        for at in range(1, len(found) - 1):
            if _is_a_preposition(*found[at - 1 : at + 2]):
                found[at] = found[at]._replace(spellings=(found[at].key,))
        return found

    def mentions(self, words: Sequence[str]) -> list[tuple[str, range]]:
        """Each player's name, with the places of its words."""
        tokens, found, at = self.tokens(words, heard=False), [], 0
        while at < len(tokens):
            stop, name, _ = max(self._fillings("player", tokens, at), default=(at + 1, None, 0))
            found += [(name, _places(tokens[at:stop]))] if name else []
            at = stop
        return found

    def fits(self, tokens: Sequence[Token], start: int) -> tuple[list[Fit], bool]:
        """What starts at this token, earlier phrases first; and whether the tokens run out inside one."""
        found, unfinished = [], False
        walks: list[tuple[State, int, Values, float, int]] = [(_start(), start, (), 0, 0)]
        while walks:
            state, at, values, cost, skipped = walks.pop()
            if state.ends and not skipped:
                pauses = sum(token.after_pause for token in tokens[start + 1 : at])
                cost_here = cost + PAUSED * pauses
                found += [
                    (end, Fit(start, at, _ENTRIES[end], values, cost_here, pauses > 0)) for end in state.ends
                ]
            if at == len(tokens):
                if state is not _start() and not any(slot in FREE for slot, _ in values):
                    unfinished |= bool(state.words or state.slots)
                continue
            for key in state.words.intersection(tokens[at].spellings):
                walks.append((state.after(key), at + 1, values, cost, 0))
            if (
                skipped < MOST_SKIPPED
                and (more := self._skipping(tokens, at, state is not _start())) is not None
            ):
                walks.append((state, at + 1, values, cost + more, skipped + 1))
            for slot in state.slots:
                if not (skipped and slot.name in FREE):
                    for stop, value, more in self._fillings(slot.name, tokens, at):
                        walks.append((state.after(slot), stop, (*values, (slot.name, value)), cost + more, 0))
        return [fit for _, fit in sorted(found, key=lambda each: each[0])], unfinished

    def _skipping(self, tokens: Sequence[Token], at: int, inside: bool) -> float | None:
        """What it costs to pass over a token. Any word may describe a die: "a miserable two", say."""
        key = tokens[at].key
        if key in ARTICLES:
            return 0
        if inside and key in _SKIPPABLE:
            return SKIPPED
        if not (inside and tokens[at - 1].key in ("a", "an") and at + 1 < len(tokens)):
            return None
        describes = key not in _NOT_NAMES and key not in self._forms["count"]
        return DESCRIBED if describes and tokens[at + 1].key in self._forms["face"] else None

    def _fillings(self, slot: str, tokens: Sequence[Token], at: int) -> Iterator[tuple[int, Any, float]]:
        if slot == "text":
            length = len(tokens) - at
            yield len(tokens), _places(tokens[at:]), _FREE_WORD[slot] * min(length, 2) + length / 1000
        elif slot in WHOLE:
            said = [
                tokens[at],
                *takewhile(lambda token: not token.after_pause, tokens[at + 1 : at + LONGEST_AMOUNT]),
            ]
            for length in range(len(said), 0, -1):
                if (value := WHOLE[slot]([token.key for token in said[:length]])) is not None:
                    yield at + length, value, 0
                    break
        elif slot in FREE:
            for stop, token in enumerate(tokens[at : at + FREE[slot]], at + 1):
                if not _may_fill(slot, token, first=stop == at + 1):
                    break
                yield stop, _places(tokens[at:stop]), _FREE_WORD[slot] * (stop - at) - 1
        else:
            for key in tokens[at].spellings:
                for form, value in self._forms[slot].get(key, ()):
                    heard = tokens[at : at + len(form)]
                    if len(heard) == len(form) and all(
                        k in t.spellings for k, t in zip(form, heard, strict=True)
                    ):
                        yield at + len(form), value, 0
