import pytest

from models import voices
from models.errors import BadModel, Unreachable


def catalogue(server, how):
    network, settings = server.offer("a.onnx", b"network", how), server.offer("a.onnx.json", b"{}", "good")
    return {"ann": (network, settings)}


def test_a_voice_is_downloaded_once_with_its_settings_beside_it(server, tmp_path):
    path = voices.locate("ann", tmp_path, catalogue(server, "good"))
    assert voices.locate("ann", tmp_path, catalogue(server, "missing")) == path
    assert (path.read_text(), path.with_suffix(".onnx.json").read_text()) == ("network", "{}")


def test_a_corrupt_voice_is_not_kept(server, tmp_path):
    with pytest.raises(Unreachable, match="corrupt"):
        voices.locate("ann", tmp_path, catalogue(server, "corrupt"))
    assert not list(tmp_path.rglob("*.onnx"))


def test_an_unknown_voice_gets_the_list(tmp_path):
    with pytest.raises(BadModel, match="john, ljspeech, cori"):
        voices.locate("hal", tmp_path)
