"""The real start, which needs a process of its own."""

import os
import subprocess
import sys

import pytest

from tests.support import first, sample

_PICTURES = """
import sys
from pathlib import Path

from ui.desktop.shell.launch import open_window

app, window = open_window(Path(sys.argv[1]))

from PySide6.QtTest import QTest

QTest.qWait(100)
at_first = window.grab().toImage()
window.switch_scheme(window.scheme)
QTest.qWait(400)
print(at_first == window.grab().toImage(), app.windowIcon().isNull())
"""


@pytest.mark.parametrize(("scheme", "at_table"), [("light", False), ("dark", False), ("dark", True)])
def test_the_first_page_looks_as_it_does_later(store, scheme, at_table):
    store.preferences.set("scheme", scheme)
    if at_table:
        store.nights.begin(first(sample("topf-four"), 9))
    done = subprocess.run(
        [sys.executable, "-c", _PICTURES, store.path],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stdout.split() == ["True", "False"], done.stderr
