"""Reading the import dialog as a player does."""

import time

from PySide6.QtWidgets import QApplication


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
