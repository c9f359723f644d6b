"""The grid of a night: a row for each entry and a column of running totals for each player."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from scorekeeper.games.wording import Duty, SheetForm, SheetLine
from scorekeeper.i18n import _
from scorekeeper.report.score_sheet import ScoreSheet, SheetEntry
from scorekeeper.text import DOT, number, short_names
from ui.desktop.kit.chart_painter import fitted_names
from ui.desktop.paper.ink import BLACK, BODY, BOLD, LABEL, QUIET, SMALL, WHITE, Style, stroke
from ui.desktop.paper.layout import WIDTH, Strip, gap, kept
from ui.desktop.paper.parts import PAD, Box, paragraph, row, under

_ROW_HEIGHT = 43
# What the other columns give up if no name has to be shortened then.
_FOR_WHOLE_NAMES = 90
_SIZE, _SMALLEST = 30, 23
_ROOMY, _NARROWEST = 4, 105
_QUIET = replace(QUIET, size=_SIZE)
_ARITHMETIC = replace(QUIET, size=26)
_BADGE = Style(24, bold=True, colour=WHITE)


def head_width(text: str, least: float) -> float:
    return max(least, LABEL.width(text) + 2 * PAD)


def name_boxes(names: Sequence[str], width: float) -> list[Box]:
    """Column heads: whole names where they fit on three lines, otherwise short ones that still differ."""
    room = width - 2 * PAD
    words = [word for name in names for word in name.split()]
    for size in (_SIZE, 26, _SMALLEST):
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


class Ruling:
    """A sheet's columns: number, entry, those of the game's form around the value, then one for each player."""

    def __init__(
        self, form: SheetForm, names: Sequence[str], players: int, *, last: int = 99, value: str = "0", total: float = 0
    ) -> None:
        """`last` is the highest number, `value` the longest value, if any, and `total` the width of the longest."""
        counter = " ".join([form.counter, *([] if form.counter_start is None else [str(form.counter_start)])])
        widest, room = (175, 880) if form.party else (230, 1140)
        self.column = min(max(widest, total), room / players)
        longest = max((Style(_SMALLEST, bold=True).width(word) for name in names for word in name.split()), default=0)
        if (longest + 2 * PAD) * players <= room + _FOR_WHOLE_NAMES:
            self.column = max(self.column, longest + 2 * PAD + 1)
        first = max(head_width(_("No."), 70), _QUIET.width(str(last)) + 2 * PAD)
        figures = [max(head_width(_("Value"), 100), _QUIET.width(value) + 2 * PAD)]
        figures += [max(head_width(word, 90) for word in counter.split())] if form.counter else []
        words = [(_("Entry"), 10), *([(form.party, 8)] if form.party else []), *([(form.calls, 6)] * bool(form.calls))]
        self.names = name_boxes(names, self.column)
        columns = [self.column] * players
        if form.party and total and players > _ROOMY:
            # One long name must not take the room of the entries, Re and the calls in every column.
            needed = [max(total, _NARROWEST, box.style.width(box.text) + 2 * PAD + 1) for box in self.names]
            columns = [min(self.column, width) for width in needed]
        spare = WIDTH - first - sum(figures) - sum(columns)
        shares = [spare * share / sum(share for _head, share in words) for _head, share in words]
        if form.calls and (lacking := head_width(form.calls, 0) - shares[-1]) > 0:
            shares = [*(share - lacking / (len(shares) - 1) for share in shares[:-1]), shares[-1] + lacking]
        self.widths = [first, *shares, *figures, *columns]
        self.sums = [WIDTH - sum(columns), *columns]
        # For a row that has one label in front of the players.
        self.labelled = [WIDTH - self.column * players, *[self.column] * players]
        self.heads = [Box(_("No."), LABEL), *(Box(head, LABEL, "left") for head, _share in words)]
        self.heads += [Box(_("Value") if value else "", LABEL), *([Box(counter, LABEL)] if form.counter else [])]


class SheetGrid:
    """The grid for some of a night's players."""

    def __init__(self, sheet: ScoreSheet, names: Sequence[str]) -> None:
        self._sheet = sheet
        self._names = names
        self._form = sheet.form
        totals = [number(total) for each in sheet.entries for total in each.totals.values()]
        longest = Style(_SIZE, bold=True).width(max(totals, key=len, default=""))
        values = [number(each.line.value) for each in sheet.entries if each.line.value is not None]
        value = max(values, key=len, default="" if sheet.entries else "0")
        last = max((each.number or 0 for each in sheet.entries), default=0)
        self._ruling = Ruling(self._form, names, len(names), last=last, value=value, total=longest + 2 * PAD)
        self._widths = self._ruling.widths
        self._size = min(_SIZE, int(_SIZE * (self._ruling.column - 2 * PAD) / max(longest, 1)))
        self._heads = self._ruling.names

    def strips(self) -> list[Strip]:
        header = row([*self._ruling.heads, *self._heads], self._widths, height=64, heavy=True)
        rows, section = [], ""
        for each in self._sheet.entries:
            if each.line.section and each.line.section != section:
                section = each.line.section
                rows.append(_section(section))
            entry = self._entry(each)
            rows += [*kept([entry]), self._arithmetic(each)] if each.arithmetic else [entry]
        if not rows:
            rows.append(row([Box(_("Nothing has been entered yet."), QUIET, "centre")], [WIDTH], height=110))
        rows[-1:] = [*kept([rows[-1], Strip(2, _heavy_line), self._totals()]), self._places()]
        return [*under(header, rows), *self._duties(), gap(12), *name_key(self._names, self._heads)]

    def _arithmetic(self, each: SheetEntry) -> Strip:
        return row(
            [Box(), Box(each.arithmetic, _ARITHMETIC, "left")], [self._widths[0], WIDTH - self._widths[0]], height=0
        )

    def _entry(self, each: SheetEntry) -> Strip:
        line, marks = each.line, each.marks
        style = Style(_SIZE) if each.totals or each.number else _QUIET
        badge = _BADGE.width(line.badge) + 20 if line.badge else 0
        boxes = [Box("" if each.number is None else str(each.number), _QUIET), Box("", style), *self._own(line)]
        boxes.append(Box("" if line.value is None else number(line.value), _QUIET))
        if self._form.counter:
            boxes.append(Box("" if line.counter is None else number(line.counter), Style(_SIZE)))
        boxes += [self._total(each, name) for name in self._names]
        left = self._widths[0] + PAD
        # A row without figures may use the whole line.
        reach = 2 if each.totals or line.value is not None else len(boxes)
        if line.counter is not None:
            reach = min(reach, len(self._ruling.heads) - 1)
        right = sum(self._widths[:reach]) - PAD
        room = right - left - badge - (BOLD.width(marks) + 12 if marks else 0)
        style = style.shrunk(line.caption, room)
        if each.number:
            style = style.shrunk(max(line.caption.split(), key=style.width, default=""), room, 18)
        lines = style.wrap(line.caption, room)
        lines[2:] = [style.elide(" ".join(lines[2:]), room)] if lines[2:] else []
        cells = row(boxes, self._widths, closed=not each.arithmetic)

        def paint(painter: QPainter, height: float) -> None:
            assert cells.paint
            cells.paint(painter, height)
            for at, text in enumerate(lines):
                style.draw(painter, left, height / 2 + (at - (len(lines) - 1) / 2) * style.leading, text)
            BOLD.draw(painter, left + max(map(style.width, lines)) + 10, height / 2, marks)
            if badge:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(BLACK))
                painter.drawRoundedRect(QRectF(right - badge + PAD, height / 2 - 16, badge, 32), 8, 8)
                _BADGE.draw(painter, right - badge / 2 + PAD, height / 2, line.badge, "centre")

        return Strip(max(_ROW_HEIGHT, len(lines) * style.leading + 6), paint, stretch=8)

    def _own(self, line: SheetLine) -> list[Box]:
        """Party and calls, each on one line. The names are those of the column heads where whole ones do not fit."""
        heads = {name: box.text for name, box in zip(self._names, self._heads, strict=True)}
        party = [", ".join(line.party), ", ".join(heads.get(name, name) for name in line.party)]
        ways = [chain(party, self._short_parties(line.party))] if self._form.party else []
        ways += [chain([line.calls, line.brief_calls])] if self._form.calls else []
        return [_one_line(texts, width - 2 * PAD) for texts, width in zip(ways, self._widths[2:], strict=False)]

    def _short_parties(self, party: Sequence[str]) -> Iterator[str]:
        for letters in (14, 11, 9, 7, 5, 3):
            short = short_names(list(self._sheet.totals), letters)
            yield ", ".join(short[name] for name in party)

    def _total(self, each: SheetEntry, name: str) -> Box:
        if name not in each.totals:
            return Box()
        won = name in each.winners
        style = Style(self._size, bold=won) if won or name in each.scored else Style(self._size, colour="#707070")
        return Box(number(each.totals[name]), style, shaded=won)

    def _totals(self) -> Strip:
        totals = [Box(number(self._sheet.totals[name]), Style(self._size, bold=True)) for name in self._names]
        return row([Box(_("Total"), BOLD, "left"), *totals], self._ruling.sums)

    def _places(self) -> Strip:
        ranks = self._sheet.places
        places = [
            Box(f"{ranks[name]}." if name in ranks else "–", BOLD if ranks.get(name) == 1 else BODY)
            for name in self._names
        ]
        return row([Box(_("Place"), BODY, "left"), *places], self._ruling.sums, heavy=True)

    def _duties(self) -> list[Strip]:
        widths = self._ruling.labelled
        rows = [
            row(
                [Box(duties.label, Style(28), "left"), *(self._duty(duties.cells.get(name)) for name in self._names)],
                widths,
                height=_ROW_HEIGHT,
                ruled=True,
            )
            for duties in self._sheet.duties
        ]
        if not rows:
            return []
        heads = [replace(box, align="centre") for box in self._heads]
        strips = under(row([Box(_("Duties (hand no.)"), LABEL, "left"), *heads], widths, heavy=True), rows)
        return [gap(16), *kept(strips[:-1]), strips[-1]]

    def _duty(self, duty: Duty | None) -> Box:
        if duty is None:
            return Box("–", SMALL, "centre")
        style, room = Style(26, bold=duty.state == "open"), self._ruling.column - 2 * PAD
        style = style.shrunk(duty.words, room, 22)
        style = style.shrunk(max(duty.words.split(), key=len), room, 18)
        return Box(duty.words, style, "centre", shaded=duty.state == "set")


def _one_line(texts: Iterable[str], room: float) -> Box:
    """The first of the texts that fits, in smaller type if need be."""
    for text in texts:
        style = Style(28).shrunk(text, room)
        if style.width(text) <= room + 1:
            break
    return Box(style.elide(text, room), style, "left")


def _heavy_line(painter: QPainter, height: float) -> None:
    stroke(painter, QLineF(0, 0, WIDTH, 0), 4, BLACK)


def _section(name: str) -> Strip:
    style = Style(25, bold=True)

    def paint(painter: QPainter, height: float) -> None:
        stroke(painter, QLineF(0, 0, WIDTH, 0), 2.5, BLACK)
        style.draw(painter, PAD, height / 2 + 3, name)

    return Strip(36, paint, keep_with_next=True)
