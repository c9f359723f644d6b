"""Driving the window as a player does."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.desktop.kit import appearance
from ui.desktop.shell.window import MainWindow

_NAMED = {"\n": Qt.Key.Key_Return, "\x1b": Qt.Key.Key_Escape, "\t": Qt.Key.Key_Tab, "\b": Qt.Key.Key_Backspace}


def open_window(qtbot, archive):
    if not QApplication.instance().styleSheet():
        appearance.dress("light")
    window = MainWindow(archive)
    qtbot.addWidget(window)
    window.resize(1366, 700)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


def open_table(qtbot, archive, score):
    archive.store.preferences.set("open_night", archive.store.nights.begin(score).id)
    return open_window(qtbot, archive)


def key(window, code, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.focusWidget() or window, code, modifier)
    QApplication.processEvents()


def press(window, keys):
    """A capital letter is pressed with Shift."""
    for letter in keys:
        shift = Qt.KeyboardModifier.ShiftModifier if letter.isupper() else Qt.KeyboardModifier.NoModifier
        key(window, _NAMED.get(letter, letter), shift)


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def answer(reply):
    """Call `reply(dialog)` once the next modal dialog is up. A dialog that a failing reply leaves open is closed."""

    def look(tries=500):
        dialog = QApplication.activeModalWidget()
        if dialog is None:
            assert tries, "no dialog came"
            QTimer.singleShot(5, lambda: look(tries - 1))
            return
        try:
            reply(dialog)
        except BaseException:
            dialog.reject()
            raise

    QTimer.singleShot(0, look)


def choose(menu, text):
    """Open one of the window's menus and choose the item that starts with `text`."""
    menu.aboutToShow.emit()
    [action] = [action for action in menu.actions() if action.text().startswith(text)]
    action.trigger()
    QApplication.processEvents()
