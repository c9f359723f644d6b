from concurrent.futures import wait

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from ui.desktop.kit.dialogs import Dialog


@pytest.fixture
def player(qapp, monkeypatch):
    """Give it the buttons to press in each coming dialog. It collects what the dialogs showed at the last press."""
    script, shown = [], []
    # On a slow machine a progress dialog would come between, and get the next dialog's buttons.
    monkeypatch.setattr("ui.desktop.kit.background.wait", lambda futures, timeout: wait(futures, 60))

    def run(dialog):
        dialog.show()
        for text in script.pop(0):
            words = " ".join(one.text() for one in dialog.findChildren(QLabel) if one.isVisible())
            next(one for one in dialog.findChildren(QPushButton) if one.text() == text).click()
        shown.append(words)
        dialog.hide()
        return bool(dialog.result())

    def expect(*dialogs):
        script.extend(dialogs)
        return shown

    monkeypatch.setattr(Dialog, "run", run)
    return expect
