"""Installed outside the checkout, as a user would, it hears a file and plays."""

import json
import subprocess

import pytest

from simulation.table import ROOT, TYPED


def run(*command, **keywords):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stderr
    return done.stdout


def repository(folder):
    """A new one, as uv cannot install from a shallow clone, and the checkout may be one."""
    git = [
        "git",
        "--git-dir",
        folder,
        "--work-tree",
        ROOT,
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
    ]
    run("git", "init", "--bare", folder)
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "As it is")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_hears_and_plays(source, tmp_path, model, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path))
    if source == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    run("uv", "tool", "install", next(tmp_path.glob("*.whl"), None) or repository(tmp_path / "copy.git"))

    threeman, call = tmp_path / "threeman", ROOT / "audio_fixtures/calls/rolled-four-and-five.ogg"
    heard = run(threeman, "hear", call, "--players", "Sam,Alex,Tom", "--json", "--model", model)
    assert json.loads(heard)["dice"] == [4, 5]
    assert "Tom drinks" in run(threeman, *TYPED, "--web", "--port", 0, input="4 5\n")
    if source == "wheel":
        no_sound = ["--speaker", "no such speaker"]
        assert "Sam 7, Alex 1, Tom 2, Maria 2" in run(threeman, "demo", "--model", model, *no_sound)
