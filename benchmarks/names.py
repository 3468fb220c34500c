"""How many of 100 common first names can be called by voice, as they are spelt.

usage: python -m benchmarks.names
A name passes when two of three calls, each by another synthetic voice, reach the right
player at a table of five.
"""

import numpy as np

from engine.actions import ComeBack, GiveDice, GiveHat
from engine.game import Seat
from grammar.names import read_seats
from grammar.parsing.parser import Moment
from grammar.words import spelling
from simulation.model import find
from simulation.voices import scene
from threeman.sound.calls import CallFinder
from threeman.sound.hearing import calls_in, open_finder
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
OTHERS = read_seats("Sam,Alex,Tom,Jordan")
CALLS = [("Give dice to {}.", "john", lambda p: GiveDice((p,))), ("{} is back.", "ljspeech", ComeBack)]
CALLS += [("Give the hat to {}.", "john high", GiveHat)]


def blocks(text: str, voice: str) -> np.ndarray:
    samples = scene((text,), [voice])
    return samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)


def is_heard(name: str, finder: CallFinder) -> bool:
    said, seats = name if name.isascii() else " ".join(spelling(name)), [Seat(name), *OTHERS]
    heard = (
        [
            call.command
            for call in calls_in(blocks(text.format(said), voice), finder, seats, Moment())
            if call.sure
        ]
        == [meaning(name)]
        for text, voice, meaning in CALLS
    )
    return sum(heard) >= 2


def main() -> None:
    finder, names = open_finder(find()), NAMES.split()
    missed = [name for name in names if not is_heard(name, finder)]
    print(f"{len(names) - len(missed)} of {len(names)} names are heard. Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
