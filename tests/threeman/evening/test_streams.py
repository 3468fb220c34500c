import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from engine.game import Seat
from simulation.table import ROOT, THREEMAN
from threeman.evening.connections import Connections
from threeman.evening.sound import SoundSystem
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


def test_the_lobby_listens_for_whoever_is_seated(model):
    water = ROOT / "audio_fixtures/calls/sam-is-on-water.ogg"
    with SoundSystem(Connections(audio=water, model=model), Sound()) as sound:
        finder = sound.equipment.finder
        sound.announce_lobby([], [Seat("Sam"), Seat("Xochitl")])
        finder._builder.submit(int).result()
        assert [call.words for call in finder.listen(files.blocks(water))] == ["sam is on water"]
