"""A report on paper, or as a picture for the chat."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from scorekeeper.report.model import (
    Banner,
    Block,
    KeyFigure,
    KeyFigures,
    LineChart,
    Report,
    Section,
    Sentences,
    TableResult,
    TableResults,
    walk,
)
from scorekeeper.report.score_sheet import ScoreSheet
from scorekeeper.tables import ReportTable
from ui.desktop.kit.laurel import paint_laurel
from ui.desktop.kit.theme import Colours
from ui.desktop.paper.grid import SheetGrid, name_boxes
from ui.desktop.paper.ink import BODY, BOLD, GREY, HEADING, QUIET, SHADE, SMALL, Style
from ui.desktop.paper.layout import HEIGHT, NEW_PAGE, WIDTH, Printout, Strip, gap, unbroken
from ui.desktop.paper.parts import (
    Box,
    abreast,
    chart,
    column_width,
    heading,
    labelled,
    paragraph,
    row,
    table,
    table_block,
)

_LIGHT = Colours(dark=False)
_MOST_NAMES_ABREAST = 8
_TILES_ABREAST, _BETWEEN_TILES, _TILE_HEIGHT = 4, 24, 200
_TONES = {"plain": BODY, "lead": HEADING, "warning": BOLD, "note": SMALL}


class ReportPrintout(Printout):
    """`coloured` is for a picture rather than paper. So is a report with a banner, which is its masthead."""

    def __init__(self, report: Report, *, money: bool = False, coloured: bool = False) -> None:
        self.report, self._shown = report, report.shown(money)
        self.title, self.subtitle = report.title, report.subtitle
        self.money = money if report.has_money else None
        self.has_masthead = not any(isinstance(block, Banner) for block in walk(report.blocks))
        self._coloured = coloured or not self.has_masthead

    def with_money(self, money: bool) -> Printout:
        if self.money in (None, money):
            return self
        return ReportPrintout(self.report, money=money, coloured=self._coloured)

    def body(self) -> list[Strip]:
        return self._strips(self._shown.blocks)

    def paint_foot(self, painter: QPainter, index: int) -> None:
        if self.has_masthead:
            super().paint_foot(painter, index)

    def _masthead(self) -> Strip:
        return _felt_masthead(self.title, self.subtitle) if self._coloured else super()._masthead()

    def _strips(self, blocks: Iterable[Block]) -> list[Strip]:
        return [strip for block in blocks for strip in self._block(block)]

    def _block(self, block: Block) -> list[Strip]:
        match block:
            case Section():
                return self._section(block)
            case Sentences():
                return _sentences(block)
            case ReportTable():
                shade = _LIGHT.gold_soft.name() if self._coloured else SHADE
                return table(block, size=self._type_size(block), shade=shade)
            case LineChart():
                return chart(block.title, block.series, block.labels, coloured=self._coloured, optional=block.optional)
            case ScoreSheet():
                return _sheet(block)
            case TableResult():
                return _outcome(block)
            case TableResults():
                return abreast([_table_block(one) for one in block.items], 3, 50)
            case KeyFigures():
                return _tiles(block.items)
            case Banner():
                return [_banner(block)]

    def _section(self, section: Section) -> list[Strip]:
        strips = [*(heading(section.title) if section.title else []), *paragraph(section.summary, QUIET)]
        strips += self._strips(section.blocks)
        if section.pages == "unbroken":
            # It leaves room for a caveat above it.
            return [unbroken(strips, HEIGHT - 130 * bool(self.report.caveat))]
        return [NEW_PAGE, *strips] if section.pages == "new" else strips

    def _type_size(self, source: ReportTable) -> int:
        if not source.ranked_by:
            return 32 if source.euros else 30
        count = len(source.rows)
        return 36 if not self.report.large else 46 if count <= 24 else 38 if count <= 32 else 32


def _sentences(block: Sentences) -> list[Strip]:
    if block.label:
        return labelled(block.label, block.lines)
    lines = [strip for line in block.lines for strip in paragraph(line, _TONES[block.tone])]
    return lines if block.tone in ("note", "lead") else [gap(10), *lines, gap(6)]


def _in_even_parts(names: Sequence[str]) -> list[Sequence[str]]:
    size = math.ceil(len(names) / math.ceil(len(names) / _MOST_NAMES_ABREAST))
    return [names[start : start + size] for start in range(0, len(names), size)]


def _sheet(sheet: ScoreSheet) -> list[Strip]:
    strips = []
    for at, names in enumerate(_in_even_parts(list(sheet.totals))):
        strips += [gap(40 if at else 16), *SheetGrid(sheet, names).strips()]
    return [*strips, *paragraph(sheet.key(shaded=True), SMALL)]


def _outcome(outcome: TableResult) -> list[Strip]:
    by_head = {f"{one.place}. {one.name}": one for one in outcome.placings}
    parts, strips = _in_even_parts(list(by_head)), []
    width = WIDTH / len(parts[0])
    for part in parts:
        firsts = [by_head[head].place == 1 for head in part]
        heads = name_boxes(part, width)
        above = [Box(head.text, head.style, "centre", first) for head, first in zip(heads, firsts, strict=True)]
        below = [Box(by_head[head].figure, HEADING, "centre", first) for head, first in zip(part, firsts, strict=True)]
        strips += [gap(8), *(row(boxes, [width] * len(part), height=46, ruled=True) for boxes in (above, below))]
    return strips


def _table_block(outcome: TableResult) -> list[Strip]:
    lines = [(f"{one.place}." if one.place else "", one.name, one.figure) for one in outcome.placings]
    return table_block(outcome.title, outcome.status, lines, column_width(3, 50), 30)


def _felt_masthead(title: str, subtitle: str) -> Strip:
    margin, styles = 50, (Style(80, True, "#ffffff"), Style(38, colour=_LIGHT.gold.name()))
    lines = [
        (style, line)
        for style, text in zip(styles, (title, subtitle), strict=True)
        for line in style.wrap(text, WIDTH - 2 * margin)
        if line
    ]
    below = 30

    def paint(painter: QPainter, height: float) -> None:
        _panel(painter, QRectF(0, 0, WIDTH, height - below), _LIGHT.felt)
        top = margin - 10.0
        for style, line in lines:
            style.draw(painter, margin, top + style.leading / 2, line)
            top += style.leading

    return Strip(sum(style.leading for style, _line in lines) + 2 * margin - 10 + below, paint)


def _banner(banner: Banner) -> Strip:
    def paint(painter: QPainter, height: float) -> None:
        _panel(painter, QRectF(0, 0, WIDTH, height), _LIGHT.felt)
        gold, soft = _LIGHT.gold.name(), _LIGHT.felt_muted.name()
        Style(46, True, gold).fill(painter, QRectF(70, 50, 1180, 70), banner.above)
        Style(140, True, "#ffffff").fill(painter, QRectF(64, 125, 1180, 170), banner.name)
        Style(38, colour=soft).fill(painter, QRectF(70, 310, 1180, 56), banner.below)
        if banner.mark:
            paint_laurel(painter, QPointF(1510, 168), 118, _LIGHT.gold)
            Style(124, True, "#ffffff").fill(painter, QRectF(1430, 90, 160, 150), banner.mark, "centre")
            Style(34, True, gold).fill(painter, QRectF(1270, 330, 480, 56), banner.caption, "centre")

    return Strip(420, paint)


def _panel(painter: QPainter, box: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, 26, 26)


def _tiles(items: Sequence[KeyFigure]) -> list[Strip]:
    def tile(item: KeyFigure, width: float) -> Strip:
        def paint(painter: QPainter, height: float) -> None:
            _panel(painter, QRectF(0, 0, width, height), _LIGHT.well)
            Style(29, True, _LIGHT.accent.name()).fill(painter, QRectF(26, 18, width - 52, 44), item.label)
            Style(68, True).fill(painter, QRectF(26, 60, width - 52, 80), item.value)
            Style(28, colour=GREY).fill(painter, QRectF(26, 138, width - 52, 50), item.detail)

        return Strip(_TILE_HEIGHT, paint)

    strips = []
    for at in range(0, len(items), _TILES_ABREAST):
        some = items[at : at + _TILES_ABREAST]
        blocks = [[tile(item, column_width(len(some), _BETWEEN_TILES))] for item in some]
        strips += [gap(_BETWEEN_TILES), *abreast(blocks, len(some), _BETWEEN_TILES)]
    return strips
