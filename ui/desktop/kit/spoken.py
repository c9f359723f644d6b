"""What a screen reader is told beyond a name. It is all said through Qt's own widgets."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractScrollArea, QWidget


def listening() -> bool:
    return QAccessible.isActive()


def announce(widget: QWidget, text: str) -> None:
    if text and listening():
        from PySide6.QtGui import QAccessibleAnnouncementEvent

        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def transcribe(painted: QWidget, lines: Callable[[], Iterable[str]]) -> None:
    """Give a widget that paints many lines a list of them, which a screen reader can walk and nobody sees."""
    if listening():
        _list(painted, lines)
    elif not painted.isVisible():
        # A screen reader makes itself known only after the first picture.
        QTimer.singleShot(1000, painted, lambda: _list(painted, lines) if listening() else None)


def _list(painted: QWidget, lines: Callable[[], Iterable[str]]) -> None:
    from PySide6.QtWidgets import QListWidget

    transcript = painted.findChild(QListWidget)
    if transcript is None:
        transcript = QListWidget(painted.viewport() if isinstance(painted, QAbstractScrollArea) else painted)
        transcript.setAccessibleName(painted.accessibleName())
        transcript.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        transcript.setUniformItemSizes(True)
        transcript.setGeometry(0, 0, 1, 1)
        transcript.lower()
        transcript.show()
    transcript.clear()
    transcript.addItems(list(lines()))
