"""A scripted game with dice, glasses and a party, through the real listener.

Nothing was trained on its script or its synthetic voices. It is the first game of the test split.
"""

import numpy as np

from simulation import dice, mixes
from simulation.corpus import games_in
from simulation.following import Scene
from simulation.table import ROOT
from threeman.sound.game_listener import GameListener
from voice.recognition.judge import Judge, State

MOST_MISSED, MOST_WRONG = 7, 1  # it misses 6


def test_nearly_every_call_of_a_game_is_heard_and_hardly_anything_else(finder):
    (game,), chance = games_in(ROOT / "audio_fixtures/evening/speech"), np.random.default_rng(0)
    talk = [said["line"] for said in game["lines"] if "text" in said and "means" not in said]
    mix = mixes.Mix(mixes.Acoustics(noise_db=16, reverberation_s=0.4), chance)
    seconds = mixes.play_game(mix, game, [dice.throw(chance) for _ in range(8)], chance)
    noises = mixes.noises(chance.standard_normal(100_000, np.float32), talk, chance, 1)
    around = mixes.Surroundings(noises, [], [dice.other_sound(chance) for _ in range(8)])
    scene = Scene.of_game(game, mix.said, mix.sound(seconds, around))

    listener = GameListener(scene.vocabulary, finder.recognisers.transcribe, Judge.fitted().decide)
    acted = [it.candidate for it in scene.decisions(listener) if it.state is State.ACTED]
    right = {scene.truth(it)[0].said.start for it in acted if scene.truth(it)[1]}
    missed = [call.said.line.text for call in scene.calls if call.said.start not in right]
    assert len(scene.calls) >= 50
    assert len(missed) <= MOST_MISSED, missed
    assert len(wrong := [it.text for it in acted if not scene.truth(it)[1]]) <= MOST_WRONG, wrong
