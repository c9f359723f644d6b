"""Certificates, a page each, from plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from scorekeeper.i18n import _
from ui.desktop.kit.laurel import paint_laurel
from ui.desktop.paper.ink import BLACK, GREY, Style, stroke
from ui.desktop.paper.layout import HEIGHT, LEFT, PAGE_HEIGHT, PAGE_WIDTH, TOP, Printout, Strip

# Both are dark enough for a printer without colour.
_GREEN, _GOLD = "#174a3a", "#b8860b"
_MIDDLE = PAGE_WIDTH / 2
_TEXT_WIDTH = 1520


@dataclass(frozen=True)
class Certificate:
    """`mark` stands in the wreath: '1'. `honour` is 'First place', and `details` are up to three lines below it."""

    occasion: str
    name: str
    mark: str
    honour: str
    details: tuple[str, ...] = ()
    date: str = ""
    signer: str = ""


class Certificates(Printout):
    has_masthead = False

    def __init__(self, certificates: Sequence[Certificate]) -> None:
        self.certificates = certificates
        self.title = _("Certificates")
        self.subtitle = certificates[0].occasion

    def body(self) -> list[Strip]:
        return [Strip(HEIGHT, partial(_paint, each)) for each in self.certificates]

    def paint_foot(self, painter: QPainter, index: int) -> None:
        """A certificate has no page number."""


def _paint(certificate: Certificate, painter: QPainter, height: float) -> None:
    def words(text: str, middle: float, size: int, colour: str, bold: bool = False, room: float = _TEXT_WIDTH) -> None:
        box = QRectF(_MIDDLE - room / 2, middle - size * 0.85, room, size * 1.7)
        Style(size, bold, colour, serif=True).fill(painter, box, text, "centre")

    painter.translate(-LEFT, -TOP)
    _frame(painter)
    words(_("Certificate"), 500, 250, _GREEN, bold=True)
    _divider(painter, 690, 420)
    # A long title takes more lines, up to the wreath.
    Style(88, serif=True).fill(
        painter, QRectF(_MIDDLE - _TEXT_WIDTH / 2, 730, _TEXT_WIDTH, 250), certificate.occasion, "centre"
    )
    paint_laurel(painter, QPointF(_MIDDLE, 1290), 260, QColor(_GOLD))
    words(certificate.mark, 1280, 280, _GREEN, bold=True, room=340)
    words(certificate.name, 1790, 160, BLACK, bold=True)
    _divider(painter, 1950, 620)
    words(certificate.honour, 2075, 100, _GREEN, bold=True)
    for at, detail in enumerate(certificate.details):
        words(detail, 2210 + at * 80, 54, GREY)
    for left, above, below in ((330, certificate.date, _("Date")), (1150, "", certificate.signer or _("Signature"))):
        Style(44, serif=True).fill(painter, QRectF(left, 2530, 620, 64), above, "centre")
        stroke(painter, QLineF(left, 2600, left + 620, 2600), 2.5, GREY)
        Style(36, colour=GREY, serif=True).fill(painter, QRectF(left, 2615, 620, 56), below, "centre")


def _frame(painter: QPainter) -> None:
    page = QRectF(0, 0, PAGE_WIDTH, PAGE_HEIGHT)
    for inset, weight, colour in ((110, 22, _GREEN), (142, 4, _GOLD), (190, 2.5, _GOLD)):
        painter.setPen(QPen(QColor(colour), weight, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(page.adjusted(inset, inset, -inset, -inset))
    band = page.adjusted(166, 166, -166, -166)
    corners = [band.topLeft(), band.topRight(), band.bottomRight(), band.bottomLeft()]
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        side = QLineF(start, end)
        count = round(side.length() / 52)
        for at in range(1, count):
            _diamond(painter, side.pointAt(at / count), 12 if at % 2 else 6, _GOLD)
    for corner in corners:
        for size, colour in ((72, _GREEN), (46, "#ffffff"), (32, _GOLD)):
            _diamond(painter, corner, size, colour)


def _divider(painter: QPainter, y: float, reach: float) -> None:
    for side in (1, -1):
        stroke(painter, QLineF(_MIDDLE + side * 80, y, _MIDDLE + side * reach, y), 3, _GOLD)
        _diamond(painter, QPointF(_MIDDLE + side * 48, y), 10, _GOLD)
    _diamond(painter, QPointF(_MIDDLE, y), 22, _GOLD)


def _diamond(painter: QPainter, centre: QPointF, size: float, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * size for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]))
