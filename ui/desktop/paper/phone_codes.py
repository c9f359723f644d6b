"""The phones' codes: a poster for those who watch, and a slip to cut out for each table."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from scorekeeper.i18n import _
from ui.desktop.kit.qr import qr_code
from ui.desktop.paper.ink import GREY, Style
from ui.desktop.paper.layout import HEIGHT, NEW_PAGE, WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import abreast, column_width

_BETWEEN = 60


class PhoneCodes(Printout):
    def __init__(self, title: str, watch: str, tables: Mapping[str, str]) -> None:
        self.title, self.subtitle = _("Follow on your phone"), title
        self._watch, self._tables = watch, tables

    def body(self) -> list[Strip]:
        how = _("Join the same Wi-Fi as the scorekeeper's computer, open the camera, and scan.")
        width = column_width(2, _BETWEEN)
        slips = [
            [_slip(name, _("Scan to keep score"), url, width, HEIGHT // 3 - 60)] for name, url in self._tables.items()
        ]
        poster = _slip(_("The score, live"), how, self._watch, WIDTH, WIDTH)
        return [gap(120), poster, NEW_PAGE, *abreast(slips, 2, _BETWEEN)]


def _slip(title: str, words: str, url: str, width: float, height: float) -> Strip:
    def paint(painter: QPainter, height: float) -> None:
        line, side = height / 9, height * 6 / 9
        Style(int(line * 0.7), bold=True).fill(painter, QRectF(0, 0, width, line), title, "centre")
        painter.drawImage(QRectF((width - side) / 2, line, side, side), qr_code(url))
        Style(int(line * 0.4), colour=GREY).fill(painter, QRectF(0, line + side, width, line * 1.2), words, "centre")

    return Strip(height, paint)
