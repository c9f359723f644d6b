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

# Many short waits, since one long one is a single turn of the event loop on a busy machine.
for _turn in range(5):
    QTest.qWait(20)
at_first = window.grab().toImage()
window.switch_scheme(window.scheme)
for _turn in range(20):
    QTest.qWait(20)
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


_MODULES = """
import sys
from pathlib import Path

from ui.desktop.shell.launch import open_window

open_window(Path(sys.argv[1]))
print(*sys.modules)
"""


def test_a_table_opens_without_what_it_does_not_show(store):
    store.preferences.set("open_night", store.nights.begin(first(sample("topf-four"), 9)).id)
    loaded = subprocess.check_output([sys.executable, "-c", _MODULES, store.path], text=True, timeout=60).split()
    assert "ui.desktop.games.doppelkopf.view" in loaded
    later = (
        *("babel", "click", "fractions", "sqlite_utils", "wakepy", "scorekeeper.report", "scorekeeper.season"),
        *(f"scorekeeper.games.{game}.{part}" for game in ("bambuti", "domino") for part in ("words", "entering")),
        *(f"scorekeeper.store.{part}" for part in ("kasse", "night_writer", "steps", "tables")),
    )
    assert [name for name in loaded if name.startswith(later)] == []
