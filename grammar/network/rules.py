"""What a recogniser may hear once a rule has begun: its terms in any order, and the words that join them.

Too wide to listen for all evening, it serves for a second hearing of that one sentence.
"""

from collections.abc import Iterator

from grammar.network.nodes import Node, before, forks, one_of
from grammar.network.talk import OTHER, Arc, common_words
from grammar.phrases.rules import terms
from grammar.phrases.template import Template, template

LEADS = ("house rule", "from now on", "new rule")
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


def network() -> Iterator[Arc]:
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
    for rank, word in enumerate(common_words(), 10):  # or any talk would be forced into a rule
        if word not in ours:
            yield len(leads), len(leads), word, OTHER, STRAYS / rank
    yield len(leads), None, "", "", ENDS


def _node(texts: list[tuple[float, str]]) -> Node:
    end = Node(end=1)
    return one_of((odds, before(template(text), end, _fillings, _UNPRUNED)) for odds, text in texts)


def _fillings(slot: str) -> list[Template]:
    return [template(text) for text in terms.NUMBERS.get(slot, terms.NUMBERS["total"]).rows.values()]
