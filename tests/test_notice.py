"""The wheel credits the sources of what it carries."""

import email
import re
import subprocess
import zipfile

import pytest

from simulation.table import ROOT


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        yield wheel


def about(wheel, name):
    (path,) = (path for path in wheel.namelist() if path.endswith(f".dist-info/{name}"))
    return wheel.read(path).decode()


def test_the_notice_names_every_network_word_list_and_recording(wheel):
    carried = {path for path in wheel.namelist() if re.fullmatch(r"[\w/]+\.(npz|safetensors|txt|ogg)", path)}
    assert "voice/clatter.npz" in carried
    assert carried == set(re.findall(r"^\w+/\S+$", about(wheel, "licenses/NOTICE"), re.MULTILINE))


def test_the_metadata_has_each_licence_that_the_notice_gives(wheel):
    given = re.findall(r"^Licence: ([\w.-]*\w)", about(wheel, "licenses/NOTICE"), re.MULTILINE)
    metadata = email.message_from_string(about(wheel, "METADATA"))
    assert set(metadata["License-Expression"].split(" AND ")) == set(given)
    assert "Apache License" in about(wheel, "licenses/LICENSES/Apache-2.0.txt")
