"""What the host is told to do when some of the equipment is missing."""

import pytest

from models.download import Download
from models.errors import Unreachable
from threeman.sound.equipment import Equipment
from threeman.storage.format import Sound


@pytest.mark.parametrize("has_model", [True, False])
def test_a_phone_is_suggested_only_if_there_is_a_model_to_listen_with(
    has_model, model, monkeypatch, tmp_path
):
    def fetch(*_):
        raise Unreachable("no connection")

    monkeypatch.setattr(Download, "fetch", fetch)
    if not has_model:
        monkeypatch.setenv("THREEMAN_CACHE", str(tmp_path))
    with Equipment() as equipment:
        equipment.connect_microphone(Sound(microphone="no such microphone"), None, or_phones=True)
    assert ("through a phone" in equipment.lacks) == has_model
    assert equipment.lacks.lower().count("type your calls") == 1
