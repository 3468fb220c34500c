"""The real game at a busy table, on the virtual sound card: how soon it answers, and a whole game's score.

usage: python -m benchmarks.table BENCHMARK_FOLDER quiet|table|game [--calls N]
No call is played twice, unless the game misses it. `quiet` and `table` take three minutes, and `game` six.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles

import numpy as np

from simulation import corpus
from simulation.live import LiveGame
from simulation.model import find
from simulation.scenes import LATEST, PLAYERS, SNR_DB, Clip, amid, stage
from simulation.soundcard import SoundCard
from simulation.table import new_referee
from simulation.voices import silence
from threeman.referee.referee import Referee
from threeman.views.lines import state
from voice.audio import RATE

MEDIAN_MS, MEGABYTES = {"quiet": 400, "table": 450}, 250
NOISE_DB = 20  # at a busy table
ANSWERS = {"who_gets_dice": "give_dice", "who_gets_hat": "give_hat", "who_drinks": "give_drinks"}
CORRECTED = 8  # one roll in so many
CLICK = np.r_[
    np.full(16, 0.5, np.float32), silence(0.5)
]  # marks on the microphone's tape where a scene begins


def shuffled(data: Path, *sets: str) -> list[Clip]:
    entries = [entry for name in sets for entry in corpus.clips(data / name)]
    clips = [Clip(it["text"], it["speaker"], it["samples"], it["expect"]) for it in entries]
    return Random(0).sample(clips, len(clips))


def talk(data: Path) -> list[Clip]:
    """A third of it is near misses."""
    near_misses = shuffled(data, "table-talk", "wishes")
    return near_misses + shuffled(data, "remarks")[: 2 * len(near_misses)]


def reply_times(data: Path, room: str, calls: int) -> bool:
    rolls = [c for c in shuffled(data, "commands", "human-pairs") if len({*c.expect.get("dice", ())}) == 2]
    others = talk(data) if room == "table" else ()
    snr_db = NOISE_DB if others else SNR_DB["quiet"]
    spells = [amid(rolls[:calls], others, remarks=2)] if others else [[roll] for roll in rolls[:calls]]
    scene, delays = stage(room, spells, corpus.sound(data / "party-noise"), snr_db, others), []
    with SoundCard() as card, LiveGame(card, find(), players=",".join(PLAYERS)) as game:
        game.type("be brief")
        card.speaker.quiet(1)
        before = time.monotonic()
        card.speak(np.r_[CLICK, scene.sound])
        start, megabytes = card.microphone.first_sound(before) + len(CLICK) / RATE, game.megabytes()
        for call in scene.calls:
            for answer in game.answers:
                if call.start < answer.at - start < call.end + LATEST and "?" not in answer.said:
                    delays.append(1000 * (_first_sound_of(answer.at, card) - start - call.end))
                    break
    print(f"{len(delays)} of {calls} calls answered, and {megabytes:.0f} MB in use")
    print(f"Reply, median and 95th percentile: {median(delays):.0f}, {quantiles(delays, n=20)[-1]:.0f} ms")
    return median(delays) <= MEDIAN_MS[room] and megabytes < MEGABYTES


def _first_sound_of(answered: float, card: SoundCard) -> float:
    """An answer may cut the last one short, whose sound is then still on its way out."""
    sounds = np.array(card.speaker.audible)
    onsets = sounds[np.diff(sounds, prepend=0) > 0.05]
    return onsets[onsets > answered][0]


def script(data: Path, typed: Referee, rolls: int) -> Iterator[Clip]:
    """Calls that fit the game so far, each of which is typed into `typed`."""
    unused = shuffled(data, "commands", "casual", "human-pairs")

    def take(intent: str) -> Clip:
        clip = next(
            clip
            for clip in unused
            if clip.expect["intent"] == intent and typed.game.roller not in clip.expect.get("players", ())
            if len(clip.expect.get("players", ())) < 2
        )
        unused[:] = [other for other in unused if other is not clip]
        typed.wait_until(typed.now + 5)
        typed.read(clip.text)
        return clip

    for roll in range(1, rolls + 1):
        while (awaiting := state(typed)["awaiting"]) in ANSWERS:
            yield take(ANSWERS[awaiting])
        yield take("roll")
        if roll % CORRECTED == 0:
            yield take("correction")


def whole_game(data: Path, rolls: int) -> bool:
    typed, others, seeds, tries = new_referee(players=PLAYERS), talk(data), count(), Counter()
    with SoundCard() as card, LiveGame(card, find(), players=",".join(PLAYERS)) as game:

        def is_taken(clip: Clip) -> bool:
            answers, spell = len(game.answers), amid([clip], others, seed := next(seeds))
            card.speak(
                stage("", [spell], corpus.sound(data / "party-noise"), NOISE_DB, seed=seed).sound[
                    3 * RATE // 2 :
                ]
            )
            return len(game.answers) > answers and game.answers[-1].state["awaiting"] != "yes_or_no"

        for clip in script(data, typed, rolls):
            tries[outcome := "once" if is_taken(clip) else "twice" if is_taken(clip) else "typed"] += 1
            if outcome == "typed":
                game.type(clip.text)
            if game.answers[-1].state != state(typed):
                print(f"Call {tries.total()}, {clip.text!r}, was taken as {game.answers[-1].heard!r}")
                return False
        print(f"The score is right after {rolls} rolls, with {game.megabytes():.0f} MB in use")
    print("Calls said once: {once}, twice: {twice}, and missed twice and typed: {typed}".format_map(tries))
    return not tries["typed"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("measure", choices=[*MEDIAN_MS, "game"])
    parser.add_argument("--calls", type=int, default=50)
    args = parser.parse_args()
    data = args.folder / "data"
    if args.measure == "game":
        return not whole_game(data, args.calls)
    return not reply_times(data, args.measure, args.calls)


if __name__ == "__main__":
    sys.exit(main())
