import subprocess
import sys

import pytest

# As on Windows, where a pipe and NUL have the same inode.
SCRIPT = """import os; os.path.samestat = lambda *_: True
from threeman.views.keyboard import is_absent; print(is_absent())"""


@pytest.mark.parametrize(("stdin", "absent"), [(subprocess.PIPE, "False"), (subprocess.DEVNULL, "True")])
def test_a_pipe_is_input_and_the_null_device_is_not(stdin, absent):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], stdin=stdin, text=True).strip() == absent
