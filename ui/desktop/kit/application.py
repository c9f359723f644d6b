"""macOS names the files that are opened with a program in events, not in its arguments."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self._waiting: list[Path] = []
        self._open_files: Callable[[list[Path]], object] | None = None
        # At the start, macOS repeats as events what it takes for files on the command line.
        self._echoes = set(sys.argv)
        super().__init__(arguments)

    def send_files_to(self, open_files: Callable[[list[Path]], object]) -> None:
        """Those that came before there was a window, too."""
        self._open_files = open_files
        self._send()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.file() in self._echoes:
            self._echoes.remove(event.file())
        elif event.file():
            self._waiting.append(Path(event.file()))
            # Files that were dropped together come one by one, and are one import.
            QTimer.singleShot(0, self._send)
        return True

    def _send(self) -> None:
        if self._open_files and self._waiting:
            files, self._waiting = self._waiting, []
            self._open_files(files)
