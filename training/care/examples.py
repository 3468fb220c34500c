"""What the care model learns from: lines that a model wrote and labelled.

Each is about `{name}`, or with no name, about its speaker.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from grammar.parsing.readings import OTHER, SUBJECT, is_first_person
from grammar.words import number

LINES, EVERYDAY = Path(__file__).with_name("lines.tsv"), Path(__file__).with_name("everyday.toml")

_STARTS = {
    "is": ("{name} is ", "I'm "),
    "has": ("{name} has ", "I've "),
    "did": ("{name} ", "I "),
    "you": ("{name}, you're ",),
    "lines": ("",),
}
_AS_THE_SPEAKER = {
    r"\{name\} isn't": "I'm not",
    r"\{name\}(?:'s got| has got)": "I've got",
    r"\{name\}(?: is|'s(?= (?:on|not|too|so|\w+ing)\b))": "I'm",
    r"\{name\} has\b": "I have",
    r"\{name\} doesn't": "I don't",
    r"\{name\} (can't|can|should|shouldn't|won't|was|had|took|\w+ed)\b": r"I \1",
    r"\{name\} (need|want|feel|keep)s": r"I \1",
    r"\b(for|let|give|make|leave|to) \{name\}(?!')": r"\1 me",
}
_OTHER_PERSONS = re.compile(r"\b(he|she|they|his|her|him|them|their|you|your|we)(self)?\b", re.IGNORECASE)
_SOUND_ALIKES = (
    "driving diving, driving drivin, drunk drank, drinking thinking, sick six, too to, two to, ill i'll, "
    "ill hill, booze boos, beer bear, wine whine, pissed passed, sober sofa, water what a, pills bills, "
    "meds beds, car card, puke poke, throwing growing, dry try, has as, is as, his is, for four, "
    "can't cant, off of, dice dies, roll role, hat had, three free, minor miner, wasted waisted"
)
_MISHEARD = [pair.split(" ", 1) for pair in _SOUND_ALIKES.split(", ")]


class Line(NamedTuple):
    text: str
    care: bool


def lines(data: Path) -> list[Line]:
    """Those of the data folder, and ours: short lines, the game's own talk, and lines about the speaker."""
    rows = []
    for path in (data / "benchmarks/care-lines.tsv", LINES):
        rows += [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
    return [Line(text, label == "care") for label, _, text in sorted(rows, key=lambda row: row[:2])]


def everyday_lines(data: Path) -> list[Line]:
    """Ordinary talk in many words, some of it from recordings, with a little care to keep the balance."""
    found = [
        Line(f"{start}{ending.strip()}", label == "care")
        for label, lists in tomllib.loads(EVERYDAY.read_text("utf-8")).items()
        for kind, endings in lists.items()
        for start in _STARTS[kind]
        for ending in endings.split(",")
    ]
    recorded = json.loads((data / "benchmarks/training-speech.json").read_text("utf-8"))["clips"]
    return found + [
        Line(text, False) for text in sorted({clip["text"] for clip in recorded}) if is_first_person(text)
    ]


def readings(line: Line, chance: Random) -> Iterator[Line]:
    """The line as the referee reads it: about its subject, and about those who are not its subject."""
    text = line.text
    yield Line(text.format(name=SUBJECT, other=OTHER), line.care)
    if "{name}" not in text:
        return
    both_are_meant = re.search(r"\} and \{|so (is|has) \{|\bboth\b", text)
    if line.care and "{other}" in text and not both_are_meant:
        yield Line(text.format(name=OTHER, other=SUBJECT), False)
    if is_first_person(text):
        if line.care:
            yield Line(text.format(name=OTHER, other=OTHER), False)
    elif not _OTHER_PERSONS.search(text) and chance.random() < 0.3:
        for third, first in _AS_THE_SPEAKER.items():
            if "{name}" not in (own := re.sub(third, first, text, count=1)):
                yield Line(own.format(other=OTHER), line.care)
                break


def as_transcribed(text: str, chance: Random) -> str:
    """Perhaps with a transcriber's habits and slips."""
    if chance.random() < 0.5:
        text = re.sub(r"\b\d\d?\b", lambda digits: number(int(digits[0])), text)
    if chance.random() < 0.4:
        text = re.sub(r"[,.!?]", "", text)
    elif text[-1].isalnum() and chance.random() < 0.6:
        text += "."
    words = text.split()
    slips = [(at, wrong) for at, word in enumerate(words) for right, wrong in _MISHEARD if word == right]
    slips += [(at, "") for at, word in enumerate(words) if word in ("a", "the", "is", "has", "to", "and")]
    if slips and chance.random() < 0.15:
        at, words[at] = chance.choice(slips)
    return " ".join(filter(None, words))
