"""`threeman models`, and play with one missing. A closed port on this machine stands for no network."""

import os
import shutil
import socket

import pytest

from models.care import CARE
from models.transcriber import TRANSCRIBER
from simulation.model import CACHE
from simulation.table import ROOT, exchanges, threeman

PLAY = "play", "--json", "--players", "Sam,Alex,Tom", "--three-man", "Sam", "--audio"
CALL = ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg"


@pytest.fixture
def cache(model, tmp_path, monkeypatch):
    """An empty one, with no network."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("THREEMAN_CACHE", str(tmp_path))
        monkeypatch.setenv("THREEMAN_MODEL", str(model))
        yield tmp_path


def test_kept_bases_are_prepared_with_no_network_and_replace_an_earlier_change(cache):
    for each in (TRANSCRIBER, CARE):
        base = each.base(CACHE)[0].parent
        shutil.copytree(base, cache / base.name, copy_function=os.symlink)
    (earlier := cache / "transcriber-00000000").mkdir()
    done = threeman("models")
    assert (done.returncode, done.stdout.count("Ready"), done.stderr) == (0, 3, "")
    assert not earlier.exists()
    assert exchanges(*PLAY, CALL)[-1]["heard"] == "Rolled four and five"


def test_each_model_that_cannot_be_had_is_named(cache):
    done = threeman("models")
    assert done.returncode == 1
    assert all(each.title in done.stderr for each in (TRANSCRIBER, CARE))


def test_an_offline_upgrade_says_what_to_run_and_still_plays_by_voice(cache):
    done = threeman(*PLAY, CALL)
    assert '"threeman models"' in done.stderr
    assert "Four and five" in done.stdout
