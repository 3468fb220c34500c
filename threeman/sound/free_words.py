"""Taking down the words that no phrase can list: a rule, or a newcomer's name."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.actions import Join, MakeRule, Teach
from grammar.commands import Command
from grammar.network import rules, talk
from grammar.network.vocabulary import Reading
from voice.recognition.candidates import Candidate
from voice.recognition.dictation import dictation


def spelt_out(candidate: Candidate[Reading], model: Path) -> tuple[Command | None, str]:
    """The command and its words. It takes about two seconds where there are free words."""
    heard, reading, _ = candidate.wordings[0]
    words = [word.text for word in heard]
    if not (dictated := reading.dictated):
        return reading.meaning, as_heard(candidate)
    first, stop = dictated.places.start, dictated.places.stop
    start = heard[first].start if first else 0
    end = heard[stop].start if stop < reading.places.stop else candidate.utterance.end

    def heard_in(network: Iterable[talk.Arc] = ()) -> list[str]:
        return [
            " ".join(word.text for word in transcript.words if start < (word.start + word.end) / 2 < end)
            for transcript in dictation(model, *candidate.cut, network)
        ]

    def enforced(texts: list[str]) -> Iterator[str]:
        return (text for text in texts if talk.OTHER not in text and _is_enforced(dictated.command(text)))

    # The terms of rules come first. Any words are tried if those leave gaps, or give nothing to enforce.
    in_terms = heard_in(rules.network()) if isinstance(reading.meaning, Teach) else [talk.OTHER]
    if talk.OTHER in in_terms[0] or not (text := next(enforced(in_terms), "")):
        text = _plain(next(enforced(in_any := heard_in()), in_any[0]).split())
    command = dictated.command(text) if text else _unspelt(reading.meaning)
    return command, _plain([*words[reading.places.start : first], text, *words[stop : reading.places.stop]])


def as_heard(candidate: Candidate[Reading]) -> str:
    heard, reading, _ = candidate.wordings[0]
    return _plain([heard[place].text for place in reading.places])


def _is_enforced(command: Command | None) -> bool:
    """Of close transcripts, one that the engine can carry out is the likeliest to be what was said."""
    lesson = command.lesson if isinstance(command, Teach | MakeRule) else None
    return bool(lesson and not lesson.rule.words)


def _plain(words: list[str]) -> str:
    """Without the labels that stand for asides and unknown words."""
    return " ".join(word for word in words if word and not word.startswith("["))


def _unspelt(command: Command | None) -> Command | None:
    match command:
        case Join(after=after):
            return Join("", after)
        case MakeRule():
            return MakeRule("")
    return None
