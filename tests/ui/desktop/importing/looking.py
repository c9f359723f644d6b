"""Reading the import dialog as a player does."""

import time

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from tests.ui.desktop.driving import click

HANDS = "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n3,-1,-1,-1\n-4,4,4,-4\n1,-1,1,-1\n"
DOUBTFUL = "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n"


def settled(dialog):
    deadline = time.monotonic() + 30
    while dialog.busy:
        assert time.monotonic() < deadline, "the totals never came"
        time.sleep(0.005)
        QApplication.processEvents()
    QApplication.processEvents()
    return dialog


def shown_totals(dialog):
    return {name: int(points.replace("−", "-")) for name, points in settled(dialog).preview.totals.texts()}


def pick(text):
    menu = QApplication.activePopupWidget()
    [action] = [action for action in menu.actions() if action.text().startswith(text)]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def click_line(dialog, at, text, is_row=False):
    grid = dialog.page.grid
    margin = grid.verticalHeader() if is_row else grid.horizontalHeader()
    middle = margin.sectionViewportPosition(at) + margin.sectionSize(at) // 2
    QTest.mouseClick(margin.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(*((9, middle), (middle, 9))[not is_row]))
    pick(text)


def set_to(dialog, name, text):
    box = getattr(dialog.page.settings, name).box
    box.activated.emit(box.findText(text))
    settled(dialog)


def offer(dialog, text):
    click(next(one for one in dialog.notices.findChildren(QPushButton) if one.text() == text and one.isVisible()))
