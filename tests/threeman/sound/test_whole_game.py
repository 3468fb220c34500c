"""A scripted game in synthetic voices, with dice, glasses and a party, through the real listener."""

import numpy as np

from simulation import dice, mixes, scripts
from simulation.corpus import Line
from simulation.scripts import Split
from simulation.table import new_referee, plain_intent
from simulation.voices import say
from threeman.sound.calls import CallFinder
from voice.audio import BLOCK

LINES, LEAST_HEARD, MOST_WRONG = 60, 0.5, 1  # Flite's voices in a room are hard to hear
VOICES = ["flite:slt", "flite:rms", "flite:awb", "flite:slt high", "flite:rms low"]


def test_most_calls_of_a_game_are_heard_and_hardly_anything_else(model):
    game, chance = scripts.read(scripts.scripts(Split.FIT)[0]), np.random.default_rng(0)
    del game["lines"][LINES:]
    voices = dict(zip(game["players"], VOICES, strict=True))
    spoken = [said for said in game["lines"] if "text" in said]
    for said in spoken:
        said["line"] = Line(said["text"], "", say(said["text"], voices[said["speaker"]]), "talk")
    mix = mixes.Mix(mixes.Acoustics(noise_db=20, reverberation_s=0.35), chance)
    seconds = mixes.play_game(mix, game, [dice.throw(chance) for _ in range(8)], chance)
    noise = chance.standard_normal(BLOCK * 1000, np.float32)
    sound = mix.sound(seconds, mixes.Surroundings([noise], [], [dice.other_sound(chance) for _ in range(8)]))

    # As in the benchmark, the game follows the script, so that one miss does not spoil the calls after it.
    finder, typed = CallFinder(model), new_referee(game["rules"], players=game["players"])
    due, right, wrong = [said for said in mix.said if said.line.expect], 0, []
    calls = len(due)

    def blocks():
        for number, block in enumerate(sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK)):
            if due and number / 100 > due[0].end + 1.5:
                play_the_next_call()
            yield block

    def play_the_next_call():
        typed.read(due.pop(0).line.expect)
        finder.follow(typed.parser, typed.moment)

    def meaning(command):
        return plain_intent(command, typed.game)

    finder.attend(typed.parser, typed.moment)
    for call in (call for call in finder.listen(blocks()) if call.sure):
        meant = due and call.end > due[0].start and typed.parser.parse(due[0].line.expect, typed.moment)
        if meant and meaning(meant) == meaning(call.command):
            right += 1
            play_the_next_call()
        else:
            wrong.append(call.words)
    assert right >= LEAST_HEARD * calls
    assert len(wrong) <= MOST_WRONG
