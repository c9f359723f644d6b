"""Paints the sheet's strips: head, lines and the grid of duties. Each begins at the top of its own picture."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from scorekeeper.games.base import AnyRow
from scorekeeper.games.wording import Duty, DutyRow, SheetForm, SheetLine
from scorekeeper.i18n import _
from scorekeeper.text import DOT, number, short_names
from ui.desktop.kit.painting import CENTRE, RIGHT, Painter, text_width
from ui.desktop.kit.theme import colours
from ui.desktop.table.sheet_columns import HEAD_SIZE, Columns, Span


def _box(span: Span, height: float, top: float = 0) -> QRectF:
    return QRectF(span.left, top, span.width, height)


def paint_head(painter: Painter, columns: Columns, form: SheetForm) -> None:
    c, grown, height = colours(), columns.grown, columns.head - 6
    size = HEAD_SIZE * grown
    painter.text(_box(columns.number, height), "#", size, c.muted, bold=True, align=RIGHT)
    if form.party_mark:
        wide = text_width(form.party_mark, round(size)) + 14 * grown
        ring = QRectF(columns.text.left, height / 2 - 9 * grown, wide, 18 * grown)
        painter.box(ring, None, c.muted, 6 * grown)
        painter.text(ring, form.party_mark, size, c.muted, align=CENTRE)
    if columns.value.width:
        painter.text(_box(columns.value, height), _("Value"), size - 1, c.muted, align=RIGHT)
    if form.counter:
        title = form.counter if form.counter_start is None else f"{form.counter}\n{form.counter_start}"
        painter.text(_box(columns.counter, height), title, size - 1, c.warning, align=RIGHT)
    painter.flat(QRectF(0, height + 2, columns.width, 1), c.line)
    names = [player.name for player in columns.players]
    for name, head, span in columns.players:
        painter.text(_box(span, height), head, columns.head_size, c.ink, bold=True, align=CENTRE)
        painter.flat(QRectF(span.left + 2, height, span.width - 4, 3), c.player(name, names))


def paint_section(painter: Painter, columns: Columns, title: str) -> None:
    c, size, start = colours(), 12 * columns.grown, columns.text.left
    painter.text(QRectF(start, 0, columns.width - start, columns.step), title, size, c.accent, bold=True)
    end = start + text_width(title, round(size), True) + 8
    painter.flat(QRectF(end, columns.step // 2, columns.width - end - 4, 1), c.accent)


def paint_line(
    painter: Painter,
    columns: Columns,
    row: AnyRow,
    line: SheetLine,
    *,
    selected: bool,
    newest: bool,
    corrected: bool,
    by_phone: bool,
) -> None:
    c, grown, height = colours(), columns.grown, columns.step
    size, whole = 13 * grown, QRectF(0, 0, columns.width, height)
    if selected:
        painter.box(whole, c.gold_soft, c.gold, 6)
    elif newest:
        painter.box(whole, c.well, radius=6)
    elif columns.stacked:
        painter.flat(QRectF(columns.text.left, height - 1, columns.width - columns.text.left - 4, 1), c.well)
    painter.text(_box(columns.number, height), str(row.number or ""), size, c.muted, align=RIGHT)

    words, value = _box(columns.text, height), _box(columns.value, height)
    if not row.points:
        words.setRight(columns.width - 4 if line.counter is None else columns.counter.left)
    marks = [("!", c.red, c.on_accent)] if row.warnings else []
    marks += [("✎", c.line, c.ink)] if corrected else []
    marks += [("i", c.line, c.ink)] if row.entry.note not in ("", line.caption) else []
    below_value = columns.stacked and line.value is not None
    for text, fill, ink in [(line.badge, c.gold, c.on_gold)] * bool(line.badge) + marks:
        wide = max(15 * grown, text_width(text, round(10 * grown), True) + 7)
        if below_value and fill is c.gold:
            value.setHeight(height * 0.56)
            pill = QRectF(value.right() - wide, value.bottom() - 1, wide, height * 0.4)
        else:
            words.setRight(words.right() - wide - 2)
            pill = QRectF(words.right() + 2, height / 2 - 8 * grown, wide, 16 * grown)
        painter.box(pill, fill, radius=4)
        painter.text(pill, text, 10 * grown, ink, bold=True, align=CENTRE)
    if by_phone:
        words.setRight(words.right() - 11 * grown)
        painter.phone(QRectF(words.right(), height / 2 - 7 * grown, 11 * grown, 14 * grown), c.blue)
    _paint_words(painter, columns, words.adjusted(0, 0, -2, 0), row, line)
    if line.value is not None:
        painter.text(value, number(line.value), size, c.muted, align=RIGHT)
    if line.counter is not None:
        painter.text(_box(columns.counter, height), number(line.counter), size, c.warning, align=RIGHT)
    for name, _head, span in columns.players if row.points else ():
        cell, won = _box(span, height).adjusted(2, 0, -2, 0), name in row.winners
        if name in line.party:
            ring = QRectF(0, 0, min(span.width - 2, columns.total_size * 4), 22 * grown)
            ring.moveCenter(cell.center())
            painter.box(ring, None, c.muted, 6 * grown)
        if name in row.points:
            total = number(row.after.totals[name])
            painter.text(cell, total, columns.total_size, c.accent if won else c.ink, bold=won, align=CENTRE)
        else:
            painter.text(cell, "·", columns.total_size, c.muted, align=CENTRE)


def _paint_words(painter: Painter, columns: Columns, room: QRectF, row: AnyRow, line: SheetLine) -> None:
    c, grown = colours(), columns.grown
    if not line.party:
        painter.text(room, line.caption, 13 * grown, c.ink if row.points or row.number else c.muted, wrap=True)
        return
    if columns.stacked:
        caption = room.adjusted(0, 1, 0, -room.height() * 0.46)
        rest = room.adjusted(0, room.height() * 0.52, 0, -1)
    else:
        caption = QRectF(room.left(), room.top(), 135 * grown, room.height())
        rest = room.adjusted(141 * grown, 0, 0, 0)
    size = round((11 if columns.stacked else 13) * grown)
    painter.text(caption, line.caption, 13 * grown, c.ink)
    for text in party_texts(line, [player.name for player in columns.players]):
        if text_width(text, size - 1) <= rest.width():
            break
    painter.text(rest, text, size, c.muted)


def party_texts(line: SheetLine, names: list[str]) -> Iterator[str]:
    """Ever shorter ways to say who played and what was called. The rings name a pair, so its names give way first."""

    def said(party: tuple[str, ...], calls: str) -> str:
        return DOT.join(filter(None, [" + ".join(party), calls]))

    yield said(line.party, line.calls)
    if len(line.party) > 1 and line.calls:
        yield from (line.calls, line.brief_calls)
        return
    yield said(line.party, line.brief_calls)
    for letters in (16, 12, 9, 7, 5, 3):
        short = short_names(names, letters)
        yield said(tuple(short[name] for name in line.party), line.brief_calls)


def paint_duties(painter: Painter, columns: Columns, duties: DutyRow) -> None:
    c, grown, height = colours(), columns.grown, columns.duty_step
    label = QRectF(6, 0, columns.counter.right - 6, height)
    owed = any(duty.state == "open" for duty in duties.cells.values())
    painter.text(label, duties.label, 12 * grown, c.ink if owed else c.muted)
    for name, _head, span in columns.players:
        cell, duty = _box(span, height).adjusted(1, 1, -1, -1), duties.cells.get(name)
        if duty is None:
            painter.text(cell, "–", 11 * grown, c.muted, align=CENTRE)
        elif duty.state == "open":
            painter.box(cell, None, c.line, 4)
            painter.text(cell, _("open"), 10 * grown, c.red, align=CENTRE)
        else:
            painter.box(cell, c.gold_soft if duty.state == "set" else c.accent_soft, radius=4)
            painter.text(cell, _duty_text(duty, cell.width() - 2, grown), 11 * grown, c.ink, align=CENTRE)


def _duty_text(duty: Duty, room: float, grown: float) -> str:
    if duty.state == "set" or not duty.text:
        return f"{'★' if duty.state == 'set' else '✓'} {duty.number}"
    texts = [duty.text, *(duty.text[:letters] + "." for letters in range(min(len(duty.text) - 2, 12), 0, -1))]
    return next((text for text in texts if text_width(text, round(10 * grown)) <= room), texts[-1])
