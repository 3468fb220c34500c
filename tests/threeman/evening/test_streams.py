import io
import json
import os
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile

from engine.game import Seat
from simulation.phones import at_each_microphone, late
from simulation.table import ROOT, THREEMAN, error, exchanges, new_referee
from simulation.voices import LEVEL, say
from threeman.evening.connections import Connections
from threeman.evening.sound import SoundSystem
from threeman.referee.call import Reply
from threeman.storage.format import Sound
from voice import files
from voice.audio import RATE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes of this kind")
TABLE = ["--json", "--players", "Sam,Alex,Tom", "--three-man", "Sam"]


def call_as_wav():
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    soundfile.write(file := io.BytesIO(), np.pad(call, (0, 2 * RATE)), RATE, format="WAV")
    return file.getvalue()


def test_a_pipe_is_played_as_it_arrives_with_typing_beside_it(model, tmp_path):
    os.mkfifo(path := tmp_path / "room.wav")
    command = [*THREEMAN, "play", "--audio", path, "--model", model, *TABLE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:

        def dice():
            return json.loads(game.stdout.readline())["state"]["dice"]

        assert dice() is None
        with path.open("wb", buffering=0) as pipe:
            pipe.write(call_as_wav())
            assert dice() == [4, 5]
            print("2 6", file=game.stdin)
            game.stdin.close()  # which ends the typing, and not the game
            assert dice() == [2, 6]
            assert game.poll() is None
        assert game.wait(30) == 0


@pytest.mark.linux
def test_i_means_the_player_whose_phone_is_nearest_and_is_asked_about_when_there_is_none(model, tmp_path):
    players = ["Sam", "Alex", "Tom", "Maria", "Priya"]
    script = [
        ("Sam", 0.5, "Did anybody bring the crisps, or did we leave them in the car?"),
        ("Tom", 5, "I'm on water."),
        ("Tom", 8, "I'm driving."),  # either will do, as this is no test of hearing
        ("Priya", 12, "I'm on water."),
    ]
    lines = [(player, at, say(words, "flite:rms")) for player, at, words in script]
    heard, flags = at_each_microphone(players, lines, 15, noise=LEVEL / 20), []
    for owner in ["", *players[:4]]:
        files.save(path := tmp_path / f"at={owner}.wav", late(heard[owner], len(owner) / 40))
        flags += ["--audio", f"{owner.lower()}={path}" if owner else path]
    *_, known, unknown = exchanges("play", *flags, "--model", model, "--json", "--players", ",".join(players))
    assert known["state"]["water"] == unknown["state"]["water"] == ["Tom"]
    assert unknown["said"].startswith("Who")


@pytest.mark.parametrize(
    ("owners", "cause"),
    [
        (["", "Pat="], "Pat, who is not one"),
        (["", ""], "once for the room"),
        (["Sam=", "Tom="], "of its own"),
    ],
)
def test_a_mistake_in_naming_the_microphones_gets_one_line(model, owners, cause):
    first, second = sorted((ROOT / "audio_fixtures/calls").glob("*.ogg"))[:2]
    paths = [first, first if all(owners) else second]
    flags = [f"--audio={owner}{path}" for owner, path in zip(owners, paths, strict=True)]
    assert cause in error("play", *flags, "--model", model, *TABLE)


def test_the_lobby_listens_for_whoever_is_seated(model):
    water = ROOT / "audio_fixtures/calls/sam-is-on-water.ogg"
    with SoundSystem(Connections(audio=[("", water)], model=model), Sound()) as sound:
        finder = sound.equipment.finder
        sound.announce_lobby(Reply("", []), [Seat("Sam"), Seat("Xochitl")])
        assert [call.words for call in finder.notice(files.blocks(water))] == ["Sam is on water"]


def test_a_lobby_that_is_muted_says_nothing_and_nor_does_its_game(model):
    water, referee = ROOT / "audio_fixtures/calls/sam-is-on-water.ogg", new_referee()
    with SoundSystem(Connections(audio=[("", water)], model=model), Sound()) as sound:
        sound.equipment.finder, sound.equipment.speaker = None, (speaker := Mock())
        sound.announce_lobby(Reply("", ["Ready to start."]), [], muted=True)
        sound.announce(referee.read("mute"), referee)
        sound.announce_lobby(Reply("", ["Ready again."]), [], muted=False)
    assert [line for said in speaker.say.call_args_list for line in said.args[0]] == ["Ready again."]
