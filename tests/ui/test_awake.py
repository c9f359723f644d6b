import os
import subprocess
import sys

import pytest

from tests.support import ROOT

_HELD_TO_THE_END = """
import time, wakepy, ui.awake
ui.awake.Awake().set(True)
while not wakepy.global_modes():
    time.sleep(0.01)
print(wakepy.global_modes()[0].active)
"""


@pytest.mark.parametrize("refused", [False, True])
def test_the_program_ends_quietly_whatever_the_system_answers(refused):
    environment = os.environ | ({"WAKEPY_FORCE_FAILURE": "yes", "WAKEPY_FAKE_SUCCESS": "no"} if refused else {})
    command = [sys.executable, "-c", _HELD_TO_THE_END]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, str(not refused), "")
