"""What a recogniser may hear once a rule has begun: its terms in any order, and the words that join them.

Too wide to listen for all evening, it serves for a second hearing of that one sentence.
"""

import re
from collections.abc import Iterator, Sequence

from engine import actions as do
from grammar.network.nodes import Node, before, forks, one_of
from grammar.phrases.rules import terms
from grammar.phrases.rules.sentences import teaching
from grammar.phrases.template import Template, template

OTHER = "[unk]"  # reported for a word of other talk
LEADS = ("house rule", "from now on", "new rule")
MOST_OTHERS = 2
# The chance that a term is the last, and the odds of other talk.
ENDS, STRAYS = 0.15, 0.005

_JOINS = (
    "is|and|the (person|player) (on|to) (your|the)|the (person|player)|means|are|(has|have) to|(get|gets) to"
    "|on|a|the|(takes|take|has|have) [a]|to the|for the|to someone [else]|someone|whoever|you're|it's"
    "|from you|the roller|(pick|picks) a new three man|(has|have|takes|take|drink|drinks) <face>"
    "|last (one|person) [to touch (their|the)]|(on|to) your (left|right)|[a|<face>] (drink|drinks) for"
    "|[has|have|takes|take] (a sip|<face> sips)|everybody [else|but you]|makes (you|the roller)|on a"
    "|next (person|player)|okay|so|nobody|yourself"
)
_COUNTS = "<face> [drinks|sips]"
_THROWN = f"{terms.THROWN}|{terms.THROWN_BY_THE_HAT}"
_CONDITIONS = f"on|(if|when|whenever|every time|any time) [{_THROWN}|it's|there's]|{terms.THROWN}|roll"
_UNPRUNED = 1e9


def network(other_words: Sequence[str]) -> Iterator[tuple[int, int | None, str, str, float]]:
    """The lead words from place 0, and then one term after another."""
    rolls = "|".join(terms.ROLLS.values())
    kinds = [
        (3, [f"[{_CONDITIONS}] ({rolls})"]),
        (5, [_JOINS]),
        (2, [*terms.WHO.values()]),
        (2, [*terms.VERBS.values(), *terms.THINGS.values()]),
        (1, [_COUNTS, _COUNTS, *terms.AMOUNTS.values()]),
        (1.5, [*terms.DEEDS.values()]),
        (1, [*terms.OTHERS.values()]),
        (0.2, [*terms.TURNS.values()]),
    ]
    leads = list(forks(_node([(1, f"[okay|so|new] ({'|'.join(LEADS)})")])))
    loop = list(forks(_node([(odds / len(texts), text) for odds, texts in kinds for text in texts])))
    for first, places in ((0, leads), (len(leads), loop)):
        for here, place in enumerate(places, first):
            yield from ((here, first + there, word, word, chance) for word, chance, there in place.ways)
            if place.end and here != first:
                yield here, len(leads), "", "", place.end
    ours = {word for place in loop for word, _, _ in place.ways}
    for rank, word in enumerate(other_words, 10):  # or any talk would be forced into a rule
        if word not in ours:
            yield len(leads), len(leads), word, OTHER, STRAYS / rank
    yield len(leads), None, "", "", ENDS


def _node(texts: list[tuple[float, str]]) -> Node:
    end = Node(end=1)
    return one_of((odds, before(template(text), end, _fillings, _UNPRUNED)) for odds, text in texts)


def _fillings(slot: str) -> list[Template]:
    return [[*form.split()] for form in terms.SLOTS[slot]]


def likeliest(transcripts: Sequence[str]) -> tuple[do.Action, str] | None:
    """The first transcript that is a whole rule, unless the best one is largely other talk."""
    # "From now on" begins much that is no rule.
    allowed = MOST_OTHERS if "house rule" in transcripts[0] else 0
    if transcripts[0].count(OTHER) > allowed:
        return None
    for transcript in (each for each in transcripts if each.count(OTHER) <= allowed):
        words = " ".join(transcript.replace(OTHER, "").split())
        if action := teaching(re.sub(f"^.*?({'|'.join(LEADS)})", "", words), exactly=True):
            return action, words
    return None
