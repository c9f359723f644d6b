import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.support import NIGHTS, ROOT, run, scored
from tests.ui.desktop.driving import open_table, open_window
from ui.desktop.shell.handover import Receiver, hand_over
from ui.desktop.table.page import NightPage


def test_a_file_opened_with_the_program_goes_to_the_running_window(archive, qtbot):
    window = open_window(qtbot, archive)
    assert not hand_over(archive.path, [])
    Receiver(window, archive.path, window.open_files)
    command = [sys.executable, "-m", "ui.cli", "--db", archive.path, NIGHTS / "topf-four.json"]
    with subprocess.Popen(command, cwd=ROOT) as second:
        try:
            qtbot.waitUntil(lambda: isinstance(window.page, NightPage) and second.poll() == 0, timeout=60_000)
        finally:
            second.kill()
    assert window.page.table.score.totals["Anna"] == 60


DROPPED_ON_A_MAC = """
from PySide6.QtGui import QFileOpenEvent
from ui.desktop.kit.appearance import application

app = application()
def drop(*names):
    for name in names:
        app.sendEvent(app, QFileOpenEvent(name))
    app.processEvents()

drop("given.db", "early.json")
app.send_files_to(lambda files: print(*files))
drop("one.json", "two.xlsx")
"""


def test_files_that_macos_sends_wait_for_the_window_and_come_together():
    said = subprocess.check_output([sys.executable, "-c", DROPPED_ON_A_MAC, "--db", "given.db"], cwd=ROOT, text=True)
    assert said.splitlines() == ["early.json", "one.json two.xlsx"]


def test_a_file_is_no_command_and_a_mistyped_command_is_no_file(monkeypatch):
    opened = []
    monkeypatch.setattr("ui.desktop.shell.launch.run_window", lambda db, language, files: opened.extend(files) or 0)
    assert (run("Abend.json", "alt.xlsx").exit_code, run("stnadings").exit_code) == (0, 2)
    assert [file.name for file in opened] == ["Abend.json", "alt.xlsx"]


def test_the_number_keys_of_a_french_keyboard(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    first = 2 if sys.platform == "win32" else 10
    for code, sign, place, on_a_mac in ((Qt.Key.Key_Ampersand, "&", 0, 18), (Qt.Key.Key_QuoteDbl, '"', 2, 20)):
        event = QKeyEvent(
            QKeyEvent.Type.KeyPress, code, Qt.KeyboardModifier.NoModifier, first + place, on_a_mac, 0, sign
        )
        QApplication.sendEvent(window.page.view, event)
    assert window.page.table.draft.re == ("Anna", "Clara")
