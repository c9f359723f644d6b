"""The round's clock at the desk. A click stops or starts it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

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
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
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
        lead = _("overtime") if clock.over else _("Clock") if clock.left is None else _("time left")
        u = rect.width() / 220
        painter.text(QRectF(6 * u, 0, 52 * u, rect.height()), lead, 13 * u, c.muted, align=RIGHT)
        ink = c.red if clock.over else c.ink
        painter.text(QRectF(60 * u, 0, 90 * u, rect.height()), clock.text, 23 * u, ink, bold=True, align=CENTRE)
        action = _("Go on") if clock.paused else _("Pause")
        self.setAccessibleName(f"{lead}: {action}")
        painter.text(QRectF(154 * u, 0, 60 * u, rect.height()), action, 14 * u, c.accent, bold=True)
