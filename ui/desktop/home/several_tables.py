"""In place of the seats, once more have come than one table holds."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from scorekeeper.i18n import _, plural
from scorekeeper.tournament.draw import sizes_in_words
from ui.desktop.kit.basics import column, label, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.painting import CENTRE, Canvas, Painter
from ui.desktop.kit.theme import Colours


class _Room(Canvas):
    """The tables from above."""

    def __init__(self) -> None:
        super().__init__()
        self.sizes: Sequence[int] = ()

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        count = max(1, len(self.sizes))

        def side(across: int) -> float:
            return min(rect.width() / across, rect.height() / math.ceil(count / across))

        across = max(range(1, count + 1), key=side)
        step, rows = side(across), math.ceil(count / across)
        for at, size in enumerate(self.sizes):
            line, place = divmod(at, across)
            beside = min(across, count - line * across)
            centre = rect.center() + QPointF(place - (beside - 1) / 2, line - (rows - 1) / 2) * step
            top = _round(centre, step * 0.28)
            painter.box(top, c.felt, c.gold.darker(170), step * 0.28, 3)
            painter.text(top, str(at + 1), step * 0.24, c.on_felt, bold=True, align=CENTRE)
            for seat in range(size):
                angle = 2 * math.pi * (seat + 0.5) / size
                chair = centre + QPointF(math.sin(angle), math.cos(angle)) * step * 0.38
                painter.box(_round(chair, step * 0.075), c.gold, radius=step * 0.075)


def _round(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


class SeveralTables(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary, self._room, self._hint = label(), _Room(), label(role="muted")
        self.by_lot = Chip(_("By lot"), lambda: self.choose(False), pixels=15)
        self.by_table = Chip(_("By the year's table"), lambda: self.choose(True), pixels=15)
        for chip in (self.by_lot, self.by_table):
            chip.setFixedHeight(44)
        heading = label(_("An evening at several tables"), "heading")
        ways = label(_("Who sits together"), "muted"), row((self.by_lot, 1), (self.by_table, 1)), self._hint
        self.setLayout(column(heading, self.summary, (self._room, 1), *ways, margin=18, spacing=10))
        self.choose(False)

    def choose(self, by_table: bool) -> None:
        self.by_lot.set(chosen=not by_table)
        self.by_table.set(chosen=by_table)
        leaders = _("In the first round, the year's best sit at table 1.")
        self._hint.setText(leaders if by_table else _("Each round brings new opponents, as far as it can."))

    def show_tables(self, count: int, sizes: Sequence[int]) -> None:
        players = plural("{count} player", "{count} players", count)
        self.summary.setText(f"{players}: {sizes_in_words(sizes)}" if sizes else players)
        self._room.sizes = sizes
        self._room.setAccessibleName(self.summary.text())
        self._room.update()
