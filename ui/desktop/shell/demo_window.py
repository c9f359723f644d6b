"""The demo in a window of its own, on a database that goes when the window does."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.demo import fill_demo
from scorekeeper.i18n import _
from scorekeeper.store import Store
from ui.desktop.shell.window import MainWindow


class DemoWindow(MainWindow):
    def __init__(self, parent: QWidget) -> None:
        folder = TemporaryDirectory(ignore_cleanup_errors=True)
        store = Store(Path(folder.name) / "demo.db")
        fill_demo(store)
        super().__init__(store, parent)
        self._folder = folder
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Demo: nothing here is kept"))
        self.resize(parent.size())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.context.store.close()
        self._folder.cleanup()
