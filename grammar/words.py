"""Words as the parser compares them: however they were typed, and whichever spelling was heard."""

import re
from functools import lru_cache

from anyascii import anyascii

from engine.values import CONTROL

_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL_NUMBERS, _ROUND_NUMBERS = _SMALL.split(), _TENS.split()

ARTICLES = frozenset({"a", "an", "the"})
# Words that a recogniser cannot tell apart.
HOMOPHONES = {word: same for same in (("two", "to", "too"), ("four", "for"), ("one", "won")) for word in same}
AS_SIPS = {"point": "sip", "points": "sips"}

_SAME_AS = {
    spelt: meant
    for meant, spellings in {
        "okay": "ok kay",
        "and": "n &",
        "plus": "+",
        "equals": "=",
        "roll": "role",
        "rolls": "roles",
        "is": "'s",
        "who is": "whose whos",
        "what is": "whats",
        "that is": "thats",
        "it is": "its",
        "he is": "hes",
        "she is": "shes",
        "let is": "lets",
        "i am": "im",
        "i have": "ive",
        "i will": "ill",
        "you are": "youre",
        "can not": "can't cant cannot",
        "do not": "dont",
        "did not": "didnt",
        "does not": "doesnt",
        "is not": "isnt ain't aint",
        "was not": "wasnt",
        "going to": "gonna",
        "got to": "gotta",
        "want to": "wanna",
        "give me": "gimme",
        "come on": "cmon c'mon",
        "them": "em",
        "you": "u ya ye",
        "please": "pls plz",
        "everyone": "everybody",
        "no one": "nobody",
        "three man": "threeman 3man",
        "snake eyes": "snakeeyes",
        "on to": "onto",
        "though": "tho",
        "until": "till til",
        "what did": "what'd",
    }.items()
    for spelt in spellings.split()
}
_CONTRACTIONS = {"'s": " is", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "n't": " not"}
# A time such as 10:35 and a number such as 1,000 are one word, so that no dice are found in them.
_WORD = re.compile(
    r"\d+[:.]\d\d(?!\d)|\d+(?:,\d{3})+"
    r"|\d+(?=(?:[ap]\.?m|h|hrs?|hours?|m|mins?|minutes?)(?![a-z]))|(?<=\d)h(?=\d)"  # apart from its unit
    r"|[a-z0-9]+(?:'[a-z]+)?|'s\b|[&+=]"
)
_DRAWN_OUT = re.compile(r"([a-z])\1\1+")


def number(n: int) -> str:
    if n < 20:
        return _SMALL_NUMBERS[n]
    if n > 99:
        return str(n)
    tens, units = divmod(n, 10)
    return _ROUND_NUMBERS[tens - 2] + (f" {_SMALL_NUMBERS[units]}" if units else "")


def counted(count: int, unit: str) -> str:
    return f"{number(count)} {unit}{'' if count == 1 else 's'}"


def plural(face: int) -> str:
    return "sixes" if face == 6 else f"{number(face)}s"


def spelling(text: str) -> list[str]:
    """The text's words in plain lower-case letters."""
    return _WORD.findall("".join(map(_in_ascii, text)).lower())


def _in_ascii(sign: str) -> str:
    """anyascii gives an emoji's name, as in ":beer:", which would be taken for a word."""
    return " " if len(plain := anyascii(sign)) > 2 and plain[0] == ":" else plain


@lru_cache(maxsize=4096)
def keys(text: str) -> tuple[str, ...]:
    """One key for all the ways to write a word: "2" is "Two", and "I'm leavin'" is "I am leaving"."""
    return tuple(key for word in spelling(text) for key in _in_full(word).split())


def _in_full(word: str) -> str:
    if word in _SAME_AS:
        return _SAME_AS[word]
    if word[0].isdigit():
        if re.fullmatch(r"[1-6]'?s", word):
            return plural(int(word[0]))
        return number(int(word)) if re.fullmatch(r"\d\d?", word) else word.replace(",", "")
    if "'" in word:
        for short, long in _CONTRACTIONS.items():
            if word.endswith(short):
                return _in_full(word.removesuffix(short) or "is") + long
    word = _DRAWN_OUT.sub(r"\1", word)
    return f"{word}g" if len(word) > 3 and word.endswith("in") else word


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal or synthesiser could take for a command."""
    return " ".join(CONTROL.sub(" ", text).split())


def listed(items: list[str] | tuple[str, ...]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
