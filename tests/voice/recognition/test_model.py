"""The real model loads, however it is laid out and whatever the file system refuses."""

import os
import sys
import tempfile

import numpy as np
import pytest
import vosk

from simulation.table import ROOT
from voice import files
from voice.recognition.model import Model


def refuse(*_):
    raise PermissionError("A required privilege is not held by the client")


@pytest.mark.skipif(sys.platform == "win32", reason="this imitates Windows, and makes symbolic links")
def test_linked_subfolders_under_an_accented_name_load_where_links_are_refused(model, tmp_path, monkeypatch):
    call = np.concatenate(list(files.blocks(ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg")))
    account = tmp_path / "José"
    account.mkdir()
    for part in model.iterdir():
        (account / part.name).symlink_to(part)
    load = vosk.Model
    monkeypatch.setattr(vosk, "Model", lambda path: load(path.encode("ascii").decode()))
    monkeypatch.setattr(tempfile, "tempdir", str(account))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "symlink", refuse)
    monkeypatch.setattr(os, "link", refuse)
    assert "four and five" in Model(account).for_dictation().transcribe(call)[0].text
