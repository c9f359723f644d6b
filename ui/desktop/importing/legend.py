"""The colours of a spreadsheet's roles."""

import datetime
import re
from contextlib import suppress

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor

from scorekeeper.files.sheets import roles
from scorekeeper.files.sheets.cells import TabCell
from scorekeeper.i18n import _, pgettext
from scorekeeper.text import DOT, decimal, short_date
from ui.desktop.kit.painting import Canvas, Painter, text_width
from ui.desktop.kit.theme import Colours


def _tint(c: Colours, colour: QColor, share: float) -> QColor:
    pairs = ((colour.red(), c.card.red()), (colour.green(), c.card.green()), (colour.blue(), c.card.blue()))
    return QColor(*(round(own * share + card * (1 - share)) for own, card in pairs))


def shown(cell: TabCell) -> str:
    """A workbook keeps dates and fractions as values. They are shown as a spreadsheet program would."""
    if re.fullmatch(r"-?[0-9]{1,12}\.[0-9]{6}", cell.text):
        return decimal(float(cell.text), max(2, len(cell.text.rstrip("0").partition(".")[2])))
    if match := re.fullmatch(r"(\d{4}-\d\d-\d\d)(?: 00:00|( \d\d:\d\d))?", cell.text):
        with suppress(ValueError):
            return short_date(datetime.date.fromisoformat(match[1])) + (match[2] or "")
    return cell.text


def look(role: str, c: Colours) -> tuple[QColor, QColor]:
    """Fill and ink."""
    for group, colour, share in (
        (roles.POINTS, QColor("#2fae72"), 0.22),
        (roles.NAMES, QColor("#3b93e0"), 0.26),
        (roles.DATES, c.gold, 0.3),
        (roles.TEXTS, QColor("#a070e0"), 0.2),
    ):
        if role in group:
            return _tint(c, colour, share), c.ink
    return (c.red, c.card) if role == "fault" else (c.well, c.muted)


class Legend(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._words = {
            "points": _("Points"),
            "header": _("Names"),
            "date": _("Date"),
            "note": pgettext("role", "Text"),
            "ignore": pgettext("role", "Left out"),
            "fault": _("Unreadable"),
        }
        self.setAccessibleName(DOT.join(self._words.values()))

    def sizeHint(self) -> QSize:
        return QSize(sum(text_width(text, 12) + 32 for text in self._words.values()), 18)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 18)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        x, room = 0.0, min(1, rect.width() / self.sizeHint().width())
        for role, text in self._words.items():
            width = (text_width(text, 12) + 32) * room
            painter.box(QRectF(x, rect.center().y() - 7, 14, 14), look(role, c)[0], c.line, 4)
            painter.text(QRectF(x + 19, 0, width - 21, rect.height()), text, 12, c.muted)
            x += width
