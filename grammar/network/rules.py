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

_UNPRUNED = 1e9
_JOINS = (
    "is|and|are|means|on|a|the|you|if you roll|when (you roll|someone rolls)|if the three man rolls"
    "|to the|for the|(drinks|drink) [<face>]|(takes|take|has|have) (a (drink|sip)|<face> [drinks|sips])"
    "|(has|have) to|go|goes"
    "|(give|gives) out (<face>|that many)|a social|(do|does) nothing|(finish|down) your drink|instead|okay|so"
    "|pick someone [to drink]"
)


def network(other_words: Sequence[str]) -> Iterator[tuple[int, int | None, str, str, float]]:
    """The lead words from place 0, and then one term after another."""
    kinds = [
        (3, [*terms.ROLLS.rows.values(), *terms.HAPPENINGS.rows.values()]),
        (7, [_JOINS]),
        (2, [*terms.WHO.rows.values()]),
        (1.5, [*terms.DEEDS.rows.values(), *terms.UPSHOTS.rows.values()]),
        (0.2, [*terms.TURNS.rows.values()]),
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
    return [template(text) for text in terms.NUMBERS.get(slot, terms.NUMBERS["total"]).rows.values()]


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
