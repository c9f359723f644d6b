"""The grid of a night: a row for each entry and a column of running totals for each player."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from scorekeeper.games.base import AnyRow
from scorekeeper.games.night import Score
from scorekeeper.games.wording import Line
from scorekeeper.i18n import _
from scorekeeper.text import DOT, number, signed
from ui.desktop.kit.chart_painter import fitted_names
from ui.desktop.paper.ink import BLACK, BODY, BOLD, LABEL, QUIET, SMALL, WHITE, Style, stroke
from ui.desktop.paper.layout import WIDTH, Strip, gap, kept
from ui.desktop.paper.parts import PAD, Box, paragraph, row, under

WARNED, CORRECTED = "(!)", "*"
_ROW_HEIGHT = 52
_BADGE = Style(24, bold=True, colour=WHITE)


def head_width(text: str, least: float) -> float:
    return max(least, LABEL.width(text) + 2 * PAD)


def name_boxes(names: Sequence[str], width: float) -> list[Box]:
    """Column heads: whole names where they fit on three lines, otherwise short ones that still differ."""
    room = width - 2 * PAD
    words = [word for name in names for word in name.split()]
    for size in (34, 30, 26, 23):
        style = Style(size, bold=True)
        if all(style.width(word) <= room for word in words) and all(len(style.wrap(name, room)) <= 3 for name in names):
            return [Box(name, style) for name in names]
    style = Style(26, bold=True)
    return [Box(short, style) for short in fitted_names(names, style.metrics, room).values()]


def name_key(names: Sequence[str], boxes: Sequence[Box]) -> list[Strip]:
    cut = [f"{box.text} = {name}" for name, box in zip(names, boxes, strict=True) if box.text != name]
    lines: list[str] = []
    for text in cut:
        if lines and SMALL.width(lines[-1] + DOT + text) <= WIDTH:
            lines[-1] += DOT + text
        else:
            lines.append(text)
    return [strip for line in lines for strip in paragraph(line, SMALL)]


class NightGrid:
    """The grid for some of a night's players."""

    def __init__(self, score: Score, names: Sequence[str], corrected: Collection[int]) -> None:
        self._score = score
        self._names = names
        self._corrected = corrected
        self._lines = [score.game.line(each) for each in score.rows]
        totals = [signed(total) for each in score.rows for total in each.after.totals.values()]
        longest = BOLD.width(max(totals, key=len, default="")) + 2 * PAD
        column = min(max(230, longest), 1140 / len(names))
        self._size = min(34, int(34 * (column - 2 * PAD) / max(longest - 2 * PAD, 1)))
        values = [number(line.value) for line in self._lines if line.value is not None]
        value = max(head_width(_("Value"), 120), QUIET.width(max(values, key=len, default="")) + 2 * PAD)
        self._value_head = _("Value") if values or not score.rows else ""
        count = max(head_width(_("No."), 80), QUIET.width(str(score.state.played)) + 2 * PAD)
        self._widths = [count, WIDTH - count - value - column * len(names), value, *[column] * len(names)]

    def strips(self) -> list[Strip]:
        heads = name_boxes(self._names, self._widths[-1])
        lead = [Box(_("No."), LABEL), Box(_("Entry"), LABEL, "left"), Box(self._value_head, LABEL)]
        header = row([*lead, *heads], self._widths, height=64, heavy=True)
        rows, section = [], ""
        for index, (each, line) in enumerate(zip(self._score.rows, self._lines, strict=True)):
            if line.section and line.section != section:
                section = line.section
                rows.append(_section(section))
            rows.append(self._entry(each, line, index in self._corrected))
        if not rows:
            rows.append(row([Box(_("Nothing has been entered yet."), QUIET, "centre")], [WIDTH], height=110))
        rows[-1:] = [*kept([rows[-1], Strip(2, _heavy_line), self._totals()]), self._places()]
        return [*under(header, rows), gap(12), *name_key(self._names, heads)]

    def _entry(self, each: AnyRow, line: Line, corrected: bool) -> Strip:
        marks = " ".join([WARNED] * bool(each.warnings) + [CORRECTED] * corrected)
        style = BODY if each.points or each.number else QUIET
        badge = _BADGE.width(line.badge) + 20 if line.badge else 0
        boxes = [Box("" if each.number is None else str(each.number), QUIET), Box()]
        boxes.append(Box("" if line.value is None else number(line.value), QUIET))
        boxes += [self._total(each, name) for name in self._names]
        left = self._widths[0] + PAD
        # A row without figures may use the whole line.
        right = left + self._widths[1] - 2 * PAD if each.points or line.value is not None else WIDTH - PAD
        room = right - left - badge - (BOLD.width(marks) + 12 if marks else 0)
        lines = style.wrap(line.caption, room)
        if len(lines) > 1:
            style = replace(style, size=27)
            lines = style.wrap(line.caption, room)
            lines[2:] = [style.elide(" ".join(lines[2:]), room)] if lines[2:] else []
        cells = row(boxes, self._widths)

        def paint(painter: QPainter, height: float) -> None:
            assert cells.paint
            cells.paint(painter, height)
            for at, text in enumerate(lines):
                style.draw(painter, left, height / 2 + (at - (len(lines) - 1) / 2) * style.leading, text)
            BOLD.draw(painter, left + max(map(style.width, lines)) + 10, height / 2, marks)
            if badge:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(BLACK))
                painter.drawRoundedRect(QRectF(right - badge + PAD, height / 2 - 17, badge, 34), 8, 8)
                _BADGE.draw(painter, right - badge / 2 + PAD, height / 2, line.badge, "centre")

        return Strip(max(_ROW_HEIGHT, len(lines) * style.leading + 8), paint)

    def _total(self, each: AnyRow, name: str) -> Box:
        if not each.points or name not in each.after.totals:
            return Box()
        won = name in each.winners
        style = Style(self._size, bold=won) if won or name in each.points else Style(self._size, colour="#707070")
        return Box(number(each.after.totals[name]), style, shaded=won)

    def _totals(self) -> Strip:
        totals = [Box(number(self._score.totals[name]), Style(self._size, bold=True)) for name in self._names]
        return row([Box(), Box(_("Total"), BOLD, "left"), Box(), *totals], self._widths, height=64)

    def _places(self) -> Strip:
        ranks, counted = self._score.ranks, any(each.points for each in self._score.rows)
        places = [
            Box(f"{ranks[name]}." if counted else "–", BOLD if ranks[name] == 1 else BODY) for name in self._names
        ]
        return row([Box(), Box(_("Place"), BODY, "left"), Box(), *places], self._widths, heavy=True)


def _heavy_line(painter: QPainter, height: float) -> None:
    stroke(painter, QLineF(0, 0, WIDTH, 0), 4, BLACK)


def _section(name: str) -> Strip:
    style = Style(25, bold=True)

    def paint(painter: QPainter, height: float) -> None:
        stroke(painter, QLineF(0, 0, WIDTH, 0), 2.5, BLACK)
        style.draw(painter, PAD, height / 2 + 3, name)

    return Strip(36, paint, keep_with_next=True)
