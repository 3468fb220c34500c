"""The set-up commands, for an ordinary user on a machine that lacks a package."""

import os
import subprocess
import sys

import pytest

from simulation.table import ROOT

FAKES = {
    "id": "echo 1000",
    "apt-get": "exit 1",
    "dpkg-query": '[ "$4" != espeak-ng ] && echo installed',
    "sudo": 'echo "ran sudo $*"',
    "uv": 'echo "ran uv $*"',
    "chromium": "",
}


@pytest.mark.skipif(sys.platform == "win32", reason="they are shell scripts")
@pytest.mark.parametrize(("answer", "installs"), [("y\n", True), ("n\n", False), ("", False)])
def test_sudo_is_used_only_with_consent_and_only_for_what_is_missing(tmp_path, answer, installs):
    for name, body in FAKES.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.defpath}"}
    done = subprocess.run([ROOT / "scripts/test"], input=answer, env=env, capture_output=True, text=True)
    assert "Install espeak-ng with sudo?" in done.stderr
    assert ("ran sudo" in done.stderr) == ("pytest" in done.stdout) == (done.returncode == 0) == installs
    assert done.stderr.endswith(" espeak-ng\n")
