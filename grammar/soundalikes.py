"""Finding words of the speech model that sound like a name it does not know."""

from collections import defaultdict
from collections.abc import Iterable

from jellyfish import jaro_winkler_similarity, metaphone

from grammar.words import spelling

SUGGESTIONS = 3
_SPLIT_COST = 0.04  # one word is easier to hear than two

# Spellings that English reads otherwise than their owners do.
_RESPELLINGS = (
    ("xi", "shi"),
    ("qi", "chi"),
    ("zh", "j"),
    ("bh", "v"),
    ("mh", "v"),
    ("sz", "sh"),
    ("cz", "ch"),
)


def suggest(name: str, vocabulary: Iterable[str]) -> list[str]:
    """Spoken forms of one or two words, likeliest first."""
    letters = "".join(spelling(name))
    for spelt, said in _RESPELLINGS:
        letters = letters.replace(spelt, said)
    by_sound: defaultdict[str, list[str]] = defaultdict(list)
    for word in filter(str.isalpha, vocabulary):
        by_sound[metaphone(word)].append(word)

    def nearest(part: str) -> list[tuple[float, str]]:
        words = by_sound.get(metaphone(part), [])
        return sorted(((jaro_winkler_similarity(part, word), word) for word in words), reverse=True)

    found = nearest(letters)[:SUGGESTIONS]
    for cut in range(2, len(letters) - 1):
        if (heads := nearest(letters[:cut])) and (tails := nearest(letters[cut:])):
            (head_fit, head), (tail_fit, tail) = heads[0], tails[0]
            found.append((min(head_fit, tail_fit) - _SPLIT_COST, f"{head} {tail}"))
    return list(dict.fromkeys(form for _, form in sorted(found, reverse=True)))[:SUGGESTIONS]
