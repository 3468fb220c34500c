"""What the care model learns from: lines that a model wrote and labelled.

Each is about `{name}`, or with no name, about its speaker.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from grammar.parsing.readings import OTHER, SUBJECT, is_first_person
from grammar.words import number
from simulation import scripts
from simulation.corpus import labelled_lines

LINES = Path(__file__).with_name("lines.tsv")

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
    """Those written for this model, and whatever else is known to be ordinary talk."""
    files = (data / "benchmarks/care-lines.tsv", LINES)
    rows = [row for path in files for row in labelled_lines(path)]
    recorded = json.loads((data / "benchmarks/training-speech.json").read_text("utf-8"))["clips"]
    talk = {*(clip["text"] for clip in recorded), *_talk_in_games()}
    return [
        *(Line(text, label == "care") for label, text in rows),
        *(Line(text, False) for text in sorted(talk) if "{name}" in text or is_first_person(text)),
    ]


def _talk_in_games() -> Iterator[str]:
    """But for what leads up to a call for water, which does ask for care."""
    for game in map(scripts.read, scripts.scripts(scripts.Split.TRAIN)):
        names = re.compile(rf"\b({'|'.join(game['players'])})\b")
        for place, line in enumerate(game["lines"]):
            around = game["lines"][max(place - 1, 0) : place + 4]
            if "text" in line and not any("water" in each.get("means", "") for each in around):
                yield names.sub("{other}", names.sub("{name}", line["text"], count=1))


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
