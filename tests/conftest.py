from pathlib import Path

import pytest

from simulation.model import find


def pytest_addoption(parser):
    parser.addoption(
        "--recordings",
        type=Path,
        metavar="FOLDER",
        help="test a folder of recordings, such as one made by `threeman record`",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "card" in item.fixturenames:
            item.add_marker("soundcard")


@pytest.fixture(scope="session")
def model():
    """The speech model's folder."""
    return find()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where the product stores things, so that no test touches the user's games or settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("THREEMAN_HOME", str(folder))
    monkeypatch.delenv("THREEMAN_MODEL", raising=False)
    return folder
