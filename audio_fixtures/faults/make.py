"""Synthesise one recording for each way in which a listener goes wrong, and their manifest.

Recordings that exist are left as they are.

usage: python -m audio_fixtures.faults.make
Needs Flite.
"""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
import soxr

from simulation.rooms import clatter, party_noise
from simulation.voices import HISS, say, silence
from threeman import recordings
from threeman.views.intents import Intent
from voice import files
from voice.audio import RATE, Samples

FOLDER = Path(__file__).parent
PLAYERS = "Sam,Alex,Tom,Maria"
HER, HIM = "flite:slt", "flite:rms"
CALL = "Rolled four and five."
ROLL = {"intent": "roll", "dice": [4, 5]}


def narrow(sound: Samples) -> Samples:
    return soxr.resample(soxr.resample(sound, RATE, 8000), 8000, RATE)


def faults() -> Iterator[tuple[str, list[str], Samples, list[Intent]]]:
    chance = np.random.default_rng(0)
    babble = (FOLDER / "babble.txt").read_text().splitlines()
    party = party_noise([*map(say, babble, cycle([HER, HIM]))], chance) / 6

    def room(*parts: Samples, noise: Samples = party) -> Samples:
        sound = np.concatenate([silence(1.5), *parts, silence(1.2)])
        return sound + noise[: len(sound)] + HISS * chance.standard_normal(len(sound))

    call, remark, pause = say(CALL, HER), "Be careful with that glass.", silence(0.3)
    yield "dice-clatter", [CALL], room(clatter(chance), silence(0.1), call), [ROLL]
    halves = ["Rolled four and", "five."]
    yield "hesitation", halves, room(say(halves[0], HIM), silence(0.7), say(halves[1], HIM)), [ROLL]
    yield "after-a-sentence", [remark, CALL], room(say(remark, HIM), pause, call), [ROLL]
    yield "soft-after-loud", [remark, CALL], room(5 * say(remark, HIM), silence(0.6), call), [ROLL]
    yield "one-call-after-another", [CALL, CALL], room(say(CALL, HIM), pause, call), [ROLL, ROLL]
    yield "room-gets-louder", [CALL], room(silence(3), call, noise=np.r_[silence(3), party]), [ROLL]
    yield (
        "room-gets-quieter",
        [CALL],
        room(silence(2), call / 4, noise=np.r_[3 * party[: 3 * RATE], party / 8]),
        [ROLL],
    )
    yield "quiet-input", [CALL], room(call) / 10, [ROLL]
    yield "clipping", [CALL], (room(call) * 8).clip(-0.9, 0.9), [ROLL]
    yield "digital-silence", [CALL], np.r_[silence(2), call, silence(2)], [ROLL]
    yield "nothing-around-it", [CALL], call, [ROLL]
    six, rolled_six = "Six and two.", {"intent": "roll", "dice": [6, 2]}
    yield "headset", [six], room(narrow(say(six, HIM))), [rolled_six]
    for name, text, dice in [("two-three", "Two three.", [2, 3]), ("two-threes", "Two threes.", [3, 3])]:
        yield name, [text], room(say(text, HIM)), [{"intent": "roll", "dice": dice}]
    newcomer = "Michael joins after Sam."
    yield "newcomer", [newcomer], room(say(newcomer, HIM)), [{"intent": "unsure"}]
    digits = ["Five five two,", "six one."]
    yield "end-of-a-number", digits, room(say(digits[0], HIM), silence(0.15), say(digits[1], HIM)), []
    for name, text in [
        ("one-word-off", "Alex broke the lamp."),
        ("goes-on", "What's the score in the football?"),
    ]:
        yield name, [text], room(say(text, HER)), []
    yield "headset-in-a-din", [six], room(narrow(say(six, "flite:awb")), noise=1.8 * party), [rolled_six]
    fading = say("Rolled four", HIM), say("and five.", HIM) / 20
    yield "second-die-drowned", [CALL], room(*fading, noise=2 * party), [{"intent": "unsure"}]
    murmured_over = say("Undo that.", f"{HER} high"), silence(0.2), say("Eight.", "flite:kal16") / 5
    yield "murmur-after-it", ["Undo that."], room(*murmured_over, noise=1.5 * party), [{"intent": "undo"}]

    chat = [say(text, HIM) for text in (remark, "Somebody left the kitchen window open all night.")]
    yield "amid-banter", [remark, CALL], room(0.7 * chat[0], silence(0.1), call, 0.7 * chat[1]), [ROLL]
    aside = party + np.resize(np.concatenate(chat), len(party)) / 4
    yield "over-a-conversation", [CALL], room(silence(1), call, noise=aside), [ROLL]
    for name, text in [
        ("a-wish", "Come on, double sixes!"),
        ("a-denial", "Not double fives."),
        ("a-story", "Yesterday I rolled a two and a six."),
        ("one-sec", "One sec."),
    ]:
        yield name, [text], room(say(text, HIM)), []
    wish = "I hope for a four and a five."
    yield "a-wish-amid-banter", [remark, wish], room(chat[0], silence(0.1), say(wish, HER), chat[1]), []
    for name, text, expect in [
        ("oops", "Oops, four and six.", {"intent": "correction"}),
        ("wrapped", "Oh wow, four and five, mate.", ROLL),
        ("unclear-oops", "Ups, two and six.", {"intent": "correction"}),
        ("short-oops", "Obs, two and six.", {"intent": "correction"}),
    ]:
        yield name, [text], room(say(text, HIM)), [expect]
    two_six, cheer = say("Two six.", HER), "Yes! Double fours!"
    rolled_two = [{"intent": "roll", "dice": [2, 6]}]
    yield "two-amid-banter", [remark, "Two six."], room(chat[0] / 2, two_six, chat[1] / 2), rolled_two
    yield "after-a-cheer", [cheer], room(say(cheer, HIM)), [{"intent": "roll", "dice": [4, 4]}]
    digits = ["One five,", "two one three."]
    yield "start-of-a-number", digits, room(say(digits[0], HIM), silence(0.15), say(digits[1], HIM)), []
    wish = ["Come on,", "double sixes!"]
    yield "a-wish-with-a-pause", wish, room(say(wish[0], HIM), silence(0.6), say(wish[1], HIM)), []
    yield "a-time", ["Two forty."], room(say("Two forty.", HIM)), []
    halves, three_four = ["Three,", "and four."], {"intent": "roll", "dice": [3, 4]}
    yield "a-long-pause", halves, room(say(halves[0], HIM), silence(1.4), say(halves[1], HIM)), [three_four]
    halves, five_two = ["Rolled five,", "five and two."], {"intent": "roll", "dice": [5, 2]}
    yield "a-false-start", halves, room(say(halves[0], HIM), pause, say(halves[1], HIM)), [five_two]
    remark = ["From now on, I work from home.", CALL]
    yield "after-from-now-on", remark, room(say(remark[0], HIM), pause, call), [ROLL]


def main() -> None:
    made = []
    for name, says, sound, expect in faults():
        if not (path := FOLDER / f"{name}.ogg").exists():
            files.save(path, sound)
        made.append(recordings.Recording(f"{name}.ogg", tuple(says), tuple(expect)))
    about = (
        "Synthetic speech (Flite) and noise, with model-written scripts and labels. make.py writes it all."
    )
    recordings.write(FOLDER, recordings.Manifest(1, about, PLAYERS, tuple(made)))


if __name__ == "__main__":
    main()
