"""The round's clock at the desk. A click stops or starts it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from scorekeeper.app.desk import Desk
from scorekeeper.i18n import _
from ui.desktop.kit.painting import CENTRE, RIGHT, CanvasButton, Painter
from ui.desktop.kit.theme import Colours


class ClockButton(CanvasButton):
    def __init__(self, desk: Desk, toggle: Callable[[], object]) -> None:
        super().__init__(_("Clock"), Qt.FocusPolicy.NoFocus)
        self._desk = desk
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self.update)
        self.clicked.connect(lambda: toggle())
        self.setFixedSize(220, 46)
        self.setToolTip("F6")

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        clock = self._desk.room.clock()
        self.setAccessibleDescription(clock.text)
        fill = c.gold_soft if clock.paused else c.red_soft if clock.over else c.card
        painter.box(rect, fill, c.accent if self.underMouse() else c.line, 10)
        lead = _("overtime") if clock.over else _("Clock")
        painter.text(QRectF(6, 0, 52, rect.height()), lead, 13, c.muted, align=RIGHT)
        ink = c.red if clock.over else c.ink
        painter.text(QRectF(60, 0, 90, rect.height()), clock.text, 23, ink, bold=True, align=CENTRE)
        action = _("Go on") if clock.paused else _("Pause")
        self.setAccessibleName(f"{lead}: {action}")
        painter.text(QRectF(154, 0, 60, rect.height()), action, 14, c.accent, bold=True)
