"""The short notice at the top of the window."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QMainWindow

from scorekeeper.text import left_to_right
from ui.desktop.kit.spoken import announce


class Toast(QLabel):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._timer = QTimer(self, singleShot=True, interval=4000)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str, header_height: int) -> None:
        """Beside the menus it covers nothing. Where the system shows those, it goes below the header."""
        bar, width = self._window.menuBar(), self._window.width()
        left = 0 if bar.isNativeMenuBar() else bar.actionGeometry(bar.actions()[-1]).right()
        self.setText(
            left_to_right(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width - left - 60))
        )
        self.adjustSize()
        self.move(max((width - self.width()) // 2, left + 8), header_height if bar.isNativeMenuBar() else 0)
        self.show()
        self.raise_()
        self._timer.start()
        announce(self._window, text)
