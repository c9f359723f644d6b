import subprocess
import sys

import pytest

from tests.support import ROOT

PROGRAM = """
import pathlib, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget
from scorekeeper.app.archive import Archive
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.safety.errors import install_error_hook

def fail(self, *_event):
    painter = QPainter(self) if sys.argv[2] == "paintEvent" else None
    1 / 0

app, window = QApplication([]), QWidget()
early = type("Early", (QWidget,), {sys.argv[2]: fail})
install_error_hook(Context(Archive(pathlib.Path(sys.argv[1])), window))
late = type("Late", (QWidget,), {sys.argv[2]: fail})
Dialog.run = lambda dialog: (print(dialog.windowTitle()), app.exit())

def go():
    layout = QVBoxLayout(window)
    for kind in (early, late, early, late):
        layout.addWidget(kind())
    window.show()
    for size in (300, 400):
        window.resize(size, size)
        app.sendPostedEvents(window)
        window.grab()

QTimer.singleShot(0, go)
app.exec()
"""


@pytest.mark.parametrize("method", ["paintEvent", "resizeEvent", "sizeHint"])
def test_an_error_in_a_method_that_qt_calls_ends_in_the_dialog(tmp_path, method):
    command = [sys.executable, "-c", PROGRAM, tmp_path / "a.db", method]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=ROOT, check=False)
    assert (done.returncode, done.stdout.strip()) == (0, "Something went wrong"), done.stderr
    assert "ZeroDivisionError" in (tmp_path / "a.db.log").read_text()
