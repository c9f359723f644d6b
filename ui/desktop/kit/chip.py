"""The button of the table screens: big, with its key printed on it."""

import math
import time
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from scorekeeper.games import draft
from scorekeeper.i18n import N_, _
from ui.desktop.kit.painting import CENTRE, CanvasButton, Painter, text_width
from ui.desktop.kit.theme import Colours, scale

Tone = draft.Tone | Literal["primary", "felt"]

# Too small to see as a sign.
_SPECKS = {",": N_("Comma"), ".": N_("Period"), "-": N_("Minus")}


class Chip(CanvasButton):
    """Whether it is `chosen` is its owner's to say: a click only calls `action`."""

    def __init__(
        self, text: str, action: Callable[[], object], key: str = "", tone: Tone = "plain", pixels: int = 14
    ) -> None:
        super().__init__(text)
        self.caption, self.key, self.chosen = text, key, False
        self._tone, self._pixels = tone, pixels
        self._pressed_at = -math.inf
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: action())

    def set(
        self,
        *,
        chosen: bool | None = None,
        text: str | None = None,
        key: str | None = None,
        visible: bool | None = None,
        tone: Tone | None = None,
    ) -> None:
        """Repaints only what changed."""
        if visible is not None and visible == self.isHidden():
            self.setVisible(visible)
        if text is not None and text != self.caption:
            self.caption = text
            self.setAccessibleName(text)
            self.updateGeometry()
            self.update()
        if chosen is not None:
            self.mark(chosen)
        state = (self.chosen if chosen is None else chosen, self.key if key is None else key, tone or self._tone)
        if state != (self.chosen, self.key, self._tone):
            self.chosen, self.key, self._tone = state
            self.update()

    def sizeHint(self) -> QSize:
        widest = max(text_width(line, self._pixels, True) for line in self.caption.split("\n"))
        grown = scale(self)
        return QSize(round((widest + (34 if self.key else 22)) * grown), round(36 * grown) if self.key else 36)

    def minimumSizeHint(self) -> QSize:
        return QSize(28, 26)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = time.monotonic()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # A double click that began on whatever was here before was not meant for this chip.
        if time.monotonic() - self._pressed_at < 1:
            super().mouseDoubleClickEvent(event)

    def _look(self, c: Colours) -> tuple[QColor | None, QColor | None, QColor]:
        """Fill, edge and text."""
        tone = self._tone
        if tone == "felt":
            if self.chosen:
                return c.on_felt, None, c.felt
            ink = c.on_felt if self.isEnabled() else QColor(c.felt_muted).darker(160)
            return c.felt.lighter(140) if self.underMouse() and self.isEnabled() else None, None, ink
        if not self.isEnabled():
            return (None if tone == "quiet" else c.line if tone == "primary" else c.well), None, c.muted
        if tone == "gold" and self.chosen:
            return c.gold, None, c.on_gold
        if self.chosen or tone == "primary":
            return c.red if tone == "red" else c.accent, None, c.on_accent
        edge = (c.red if tone == "red" else c.accent) if self.underMouse() else None
        if tone == "quiet":
            return None, edge or (c.line if self.key else None), c.muted
        soft = {"green": c.accent_soft, "red": c.red_soft, "gold": c.gold_soft}.get(tone)
        return soft or c.card, edge or (None if soft else c.line), c.ink

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        fill, edge, ink = self._look(c)
        painter.box(rect, fill.darker(112) if fill and self.isDown() else fill, edge, 8 * grown)
        if self.hasFocus():
            painter.box(rect, None, c.gold, 8 * grown, 2.5)
        room = rect.adjusted(4, 7 * grown if self.key else 1, -4, -1)
        bold = self.chosen or self._tone == "primary"
        painter.text(room, self.caption, self._pixels * grown, ink, bold=bold, align=CENTRE)
        if self.key:
            faded = QColor(ink)
            faded.setAlpha(175)
            key = _(_SPECKS[self.key]) if self.key in _SPECKS else self.key
            painter.text(QRectF(5, 1, rect.width() - 10, 12 * grown), key, 10 * grown, faded, bold=True)


class ActionChip(Chip):
    """A command, not a choice: while it has the focus, Enter presses it instead of booking."""

    command = True
