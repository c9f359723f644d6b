"""The course of the totals, on screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QSizePolicy

from scorekeeper.i18n import _
from scorekeeper.text import number
from ui.desktop.kit.chart_painter import paint_chart
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.spoken import listening
from ui.desktop.kit.theme import Colours, font


class Chart(Canvas):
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
        if listening():
            ends = ((name, values[-1]) for name, values in self.series.items() if values and values[-1] is not None)
            self.setAccessibleDescription(", ".join(f"{name} {number(round(end))}" for name, end in ends))
        self.update()

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        painter.cover(self.rect(), c.card)
        if all(len(values) < 2 for values in self.series.values()):
            text = _("The curves appear with the first points.")
            painter.text(rect, text, 14 * grown, c.muted, align=CENTRE, wrap=True)
            return
        paint_chart(
            painter,
            rect,
            self.series,
            colours=[c.player(name, self.series) for name in self.series],
            ink=c.muted,
            grid=c.line,
            font=font(round(12 * grown)),
            labels=self._labels,
            on_screen=True,
        )
