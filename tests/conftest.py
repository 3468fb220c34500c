import re
import sys
from pathlib import Path

import pytest

from simulation.model import CACHE, find
from threeman.sound.hearing import open_finder


def pytest_addoption(parser):
    parser.addoption(
        "--recordings",
        type=Path,
        metavar="FOLDER",
        help="test a folder of recordings, such as one made by `threeman record`",
    )


def pytest_ignore_collect(collection_path):
    """Windows cannot import the tests that use a Unix terminal or Unix's limits."""
    if sys.platform == "win32" and collection_path.suffix == ".py":
        return bool(re.search(rb"(?m)^import (pty|resource)\b", collection_path.read_bytes())) or None
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "card" in item.fixturenames:
            item.add_marker("soundcard")
        if sys.platform != "linux" and item.get_closest_marker("linux"):
            item.add_marker(pytest.mark.skip(reason="it needs Linux"))


@pytest.fixture(scope="session")
def model():
    """Vosk's folder. A test that asks for it has the other models too."""
    return find()


@pytest.fixture(scope="session")
def finder(model):
    return open_finder(find())  # which names the cache again, after any test that did not use it


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, request):
    """Where the product stores things, so that no test touches the user's games or settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("THREEMAN_HOME", str(folder))
    monkeypatch.delenv("THREEMAN_MODEL", raising=False)
    monkeypatch.setenv("THREEMAN_CACHE", str(CACHE if "model" in request.fixturenames else folder / "cache"))
    monkeypatch.setattr("threeman.storage.database.SYNCHRONOUS", "OFF")  # for speed, in this process alone
    return folder
