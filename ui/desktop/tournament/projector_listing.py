"""Names on the projector: as large as the screen allows, and on more pages rather than too small."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from scorekeeper.i18n import _
from ui.desktop.kit.painting import CENTRE, LEFT, RIGHT, Painter, text_width
from ui.desktop.tournament.projector_slides import SlideLine
from ui.desktop.tournament.projector_stage import GOLD, MEDALS, MUTED, ON_GOLD, PLATE, WHITE, SlideGeometry

# In units. On a picture 1.5 m high, the smallest type has capitals of 4 cm.
SMALLEST, _LARGEST = 3.7, 10
_BETWEEN = 2.5
_MOST_COLUMNS = 6
# In ems.
_ROW, _PAD, _LONGEST_NAME = 1.5, 0.35, 11
_ASIDE = 0.72


def _ems(text: str, bold: bool = True) -> float:
    return text_width(text, 100, bold) / 100


class Listing:
    """`size` is the type's, in pixels. A page is read column by column."""

    def __init__(self, lines: Sequence[SlideLine], stage: SlideGeometry) -> None:
        self._stage = stage
        self._front = max(1.2, _ems(str(lines[-1].rank)) * 0.85 + 0.3) + _PAD if lines[-1].rank else 0
        self._figure = max(_ems(line.figure) for line in lines)
        self._aside = max(_ems(line.aside, False) * _ASIDE + 0.5 if line.aside else 0 for line in lines)
        self._badge = max(max(1.5, _ems(line.badge) + 0.5) if line.badge else 0 for line in lines)
        # The few longest names shrink by themselves, so that they do not cost everyone else his size.
        names = sorted(_ems(line.name, False) for line in lines)
        name = min(names[(len(names) - 1) * 9 // 10], _LONGEST_NAME)
        self._ems = self._front + name + self._figure + self._aside + self._badge + 3 * _PAD
        for pages in range(1, len(lines) + 1):
            count = math.ceil(len(lines) / pages)
            self._columns = max(range(1, _MOST_COLUMNS + 1), key=lambda columns: self._size(count, columns))
            self.size = self._size(count, self._columns)
            if self.size >= SMALLEST * stage.unit:
                break
        self._rows = math.ceil(count / self._columns)
        count = self._rows * self._columns
        self.pages = [lines[at : at + count] for at in range(0, len(lines), count)]

    def _width(self, columns: int) -> float:
        return (self._stage.middle.width() - _BETWEEN * self._stage.unit * (columns - 1)) / columns

    def _size(self, count: int, columns: int) -> float:
        high = self._stage.middle.height() / math.ceil(count / columns)
        return min(high / _ROW, self._width(columns) / self._ems, _LARGEST * self._stage.unit)

    def page_words(self, index: int) -> str:
        """'A to I · page 1 of 3'."""
        if len(self.pages) == 1:
            return ""
        first, last = self.pages[index][0], self.pages[index][-1]
        ends = (first.rank, last.rank) if first.rank else (first.name[0].upper(), last.name[0].upper())
        span = _("{first} to {last}").format(first=ends[0], last=ends[1]) if ends[0] != ends[1] else ends[0]
        span = _("Place {number}").format(number=span) if first.rank else span
        return _("{span} · page {page} of {pages}").format(span=span, page=index + 1, pages=len(self.pages))

    def paint(self, painter: Painter, index: int) -> None:
        area, width = self._stage.middle, self._width(self._columns)
        height = min(area.height() / self._rows, self.size * 3.2)
        for at, line in enumerate(self.pages[index]):
            column, row = divmod(at, self._rows)
            left = area.left() + column * (width + _BETWEEN * self._stage.unit)
            self._paint_line(painter, QRectF(left, area.top() + row * height, width, height * 0.9), line)

    def _paint_line(self, painter: Painter, box: QRectF, line: SlideLine) -> None:
        size = self.size
        painter.box(box, PLATE, radius=size / 4)
        left, right = box.left() + _PAD * size, box.right() - _PAD * size

        def cell(start: float, ems: float, high: float = box.height()) -> QRectF:
            return QRectF(start, box.center().y() - high / 2, ems * size + 2, high)

        if line.rank:
            medal, colour = cell(left, self._front - _PAD, size * 1.15), MEDALS.get(line.rank)
            painter.box(medal, colour, radius=size * 0.58)
            painter.text(medal, str(line.rank), size * 0.85, ON_GOLD if colour else MUTED, bold=True, align=CENTRE)
            left += self._front * size
        if line.badge:
            right = box.right() - self._badge * size
            badge = cell(right - 2, self._badge)
            painter.box(badge, GOLD, radius=size / 4)
            painter.text(badge, line.badge, size, ON_GOLD, bold=True, align=CENTRE)
        right -= self._aside * size
        painter.text(cell(right, self._aside), line.aside, size * _ASIDE, MUTED, align=RIGHT)
        right -= self._figure * size
        painter.text(cell(right, self._figure), line.figure, size, GOLD, bold=True, align=RIGHT)
        room = (right - left) / size - _PAD
        align = LEFT if line.rank or line.badge else CENTRE
        wrap = _ems(line.name, False) * 0.65 > room
        painter.text(cell(left, room), line.name, size, WHITE, align=align, wrap=wrap)
