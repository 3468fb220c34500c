"""How many of 100 common first names can be called by voice, and with how much help at set-up.

usage: python -m benchmarks.names
A name passes when two of three calls, each by another synthetic voice, reach the right player at a table of
five. One that fails as spelt gets the first suggested spoken form, and then one learnt by saying it.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from engine.actions import ComeBack, GiveDice, GiveHat
from engine.game import Seat
from grammar.names import BadName, check_seat, spoken_form
from grammar.parsing.parser import Moment
from grammar.soundalikes import suggest
from grammar.words import spelling
from simulation.model import find
from simulation.voices import scene
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import calls_in, can_hear
from voice.audio import BLOCK

NAMES = """
James Olivia Liam Emma Noah Charlotte Mary-Jane DJ Siobhan Niamh Saoirse Eoin Rhys Aoife José Sofía
Mateo Ximena Xochitl Guadalupe João Thiago Beatriz Giuseppe Francesca Chiara François Amélie Benoît
Margaux Jürgen Wolfgang Annika Björn Søren Ingrid Aino Sanne Wojciech Agnieszka Zsófia Jakub Dmitri
Svetlana Oleksandr Anastasia Nikos Eleni Mehmet Zeynep Mohammed Fatima Ahmed Layla Yusuf Khadija
Reza Shirin Avraham Noa Priya Arjun Lakshmi Rahul Ananya Gurpreet Venkatesh Deepika 小明 Wei Jing
Xinyi Zhang Mei Hiroshi Yuki Sakura Haruto Min-jun Ji-woo Seo-yeon Nguyen Linh Thanh Somchai Siti
Budi Putri Chinedu Oluwaseun Ngozi Kwame Amara Thabo Nomvula Abebe Wanjiru Keanu Leilani Aroha
"""
CALLS = [("Give dice to {}.", "john", lambda p: GiveDice((p,))), ("{} is back.", "ljspeech", ComeBack)]
CALLS += [("Give the hat to {}.", "john high", GiveHat)]


def blocks(text: str, voice: str) -> np.ndarray:
    samples = scene((text,), [voice])
    return samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)


def forms(name: str, said: str, finder: CallFinder) -> Iterator[tuple[str, str]]:
    yield "as spelt", ""
    if suggested := suggest(spoken_form(Seat(name)), finder.words()):
        yield "with a suggested form", suggested[0]
    if learnt := next(finder.dictate(blocks(f"{said}.", "ljspeech low")), None):
        yield "with a form learnt by saying it", learnt[0]


def help_needed(name: str, others: list[Seat], finder: CallFinder) -> str:
    said = name if name.isascii() else " ".join(spelling(name))
    calls = [(blocks(text.format(said), voice), meaning(name)) for text, voice, meaning in CALLS]
    for how, form in forms(name, said, finder):
        try:
            seat = check_seat(Seat(name, form), others)
        except BadName:
            continue
        if can_hear(finder, seat):
            heard = [
                [c.command for c in calls_in(audio, finder, [seat, *others], Moment()) if c.sure]
                for audio, _ in calls
            ]
            if sum(got == [meant] for got, (_, meant) in zip(heard, calls, strict=True)) >= 2:
                return how
    return "not at all"


def main() -> None:
    finder, names, outcomes = CallFinder(find()), NAMES.split(), defaultdict(list)
    known = [Seat(name) for name in names if can_hear(finder, Seat(name))]
    for place, name in enumerate(names):
        others = [seat for seat in known[place % 7 :: 7] if seat.player != name][:4]
        outcomes[help_needed(name, others, finder)].append(name)
    for how, found in outcomes.items():
        print(
            f"{len(found):3} of {len(names)} {how}" + ("" if how == "as spelt" else f": {', '.join(found)}")
        )


if __name__ == "__main__":
    main()
