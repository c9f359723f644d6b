"""The course of the totals, on screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from scorekeeper.i18n import _
from ui.desktop.kit.chart_painter import paint_chart
from ui.desktop.kit.painting import CENTRE, cover, draw_text, painter_for
from ui.desktop.kit.theme import colours, font, scale


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.series: dict[str, list[Any]] = {}
        self._labels: Sequence[str] = ()
        self.setAccessibleName(_("Chart of the totals"))
        self.setMinimumHeight(110)
        # Spares the card behind it a repaint after every hand.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_series(self, series: Mapping[str, Sequence[float | None]], labels: Sequence[str] = ()) -> None:
        self.series, self._labels = {name: list(values) for name, values in series.items()}, labels
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect = colours(), QRectF(self.rect())
        with painter_for(self) as painter:
            cover(painter, self.rect(), c.card)
            if all(len(values) < 2 for values in self.series.values()):
                text = _("The curves appear with the first points.")
                draw_text(painter, rect, text, 14, c.muted, align=CENTRE, wrap=True)
                return
            paint_chart(
                painter,
                rect,
                self.series,
                colours=[c.player(name, self.series) for name in self.series],
                ink=c.muted,
                grid=c.line,
                font=font(round(12 * scale(self))),
                labels=self._labels,
            )
