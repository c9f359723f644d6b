"""Every marker at a glance: the own value down the side, the one opposite along the top."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy, QWidget

from scorekeeper.games.bambuti.rules_page import marker_table
from scorekeeper.i18n import _
from scorekeeper.text import signed
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.spoken import transcribe
from ui.desktop.kit.theme import Colours


class MarkerTable(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.table = marker_table()
        self.setAccessibleName(self.table.title)
        self.setAccessibleDescription(self.table.note)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(380, 170)
        transcribe(self, self._lines)

    def _lines(self) -> Iterator[str]:
        for own, *cells in self.table.rows:
            against = zip(self.table.header[1:], cells, strict=True)
            yield f"{own}: " + ", ".join(f"{other} {signed(cell)}" for other, cell in against if isinstance(cell, int))

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        inner = whole.adjusted(10 * grown, 8 * grown, -10 * grown, -26 * grown)
        width, height = inner.width() / 11, inner.height() / 11
        pixels = min(height * 0.66, 18 * grown)
        painter.box(whole, c.card, c.line, 12 * grown)
        for y, cells in enumerate([("", *self.table.header[1:]), *self.table.rows]):
            for x, cell in enumerate(cells):
                box = QRectF(inner.left() + x * width, inner.top() + y * height, width - 2, height - 2)
                if x and y and isinstance(cell, int):
                    fill, ink = (c.accent_soft, c.accent) if cell > 0 else (c.red_soft, c.red)
                    fill, ink, text = fill if cell else c.well, ink if cell else c.muted, signed(cell)
                elif x and y:
                    fill, ink, text = c.well, c.muted, "–"
                else:
                    fill, ink, text = c.felt if cell else c.card, c.on_felt, str(cell)
                painter.box(box, fill, radius=4)
                painter.text(box, text, pixels, ink, bold=True, align=CENTRE)
        legend = _("Left: my mask · Top: opposite · Plus counts for me · Same colour: the other way round")
        foot = QRectF(inner.left(), inner.bottom(), inner.width(), 22 * grown)
        painter.text(foot, legend, 12 * grown, c.muted, align=CENTRE)


def show_marker_table(parent: QWidget) -> None:
    table = MarkerTable()
    Dialog(parent, table.table.title, 720, 560).tell(table, close=_("Close"))
