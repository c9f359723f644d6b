"""What printouts are made of: headings, paragraphs, tables and charts, each as strips."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from scorekeeper.tables import ReportTable, is_text_column, table_texts
from ui.desktop.kit.chart_painter import Values, paint_chart
from ui.desktop.kit.player_colours import colour_of
from ui.desktop.paper.ink import BLACK, BODY, GREY, HAIRLINE, HEADING, SHADE, SMALL, Align, Style, stroke
from ui.desktop.paper.layout import WIDTH, Strip, gap, kept, paint_strips

PAD = 14
_SMALLEST = 26
# A table this short is never cut by a page break.
_KEPT_ROWS = 12
_ROOM_TO_WRITE = 240


def paragraph(text: str, style: Style = BODY, *, mark: str = "", indent: float = 0) -> list[Strip]:
    """A strip for each line. `mark` hangs in the indent."""

    def strip(line: str, first: bool) -> Strip:
        def paint(painter: QPainter, height: float) -> None:
            if first and mark:
                style.draw(painter, 0, height / 2, mark)
            style.draw(painter, indent, height / 2, line)

        return Strip(style.leading, paint, keep_with_next=first and len(lines) > 1)

    lines = style.wrap(text, WIDTH - indent) if text else []
    return [strip(line, at == 0) for at, line in enumerate(lines)]


def heading(text: str) -> list[Strip]:
    return kept([gap(), *paragraph(text, HEADING), gap(8)])


def labelled(label: str, texts: Sequence[str]) -> list[Strip]:
    """Sentences with a word in the margin; nothing if there are none."""
    style = Style(30, bold=True)
    indent = max(290, style.width(label) + 2 * PAD)
    lines = [line for text in texts for line in paragraph(text, Style(30), indent=indent)]
    if not lines:
        return []

    def paint(painter: QPainter, height: float) -> None:
        style.draw(painter, 0, style.leading / 2, label)

    return [gap(20), Strip(0, paint, keep_with_next=True), *lines]


@dataclass(frozen=True)
class Box:
    """A cell of a row."""

    text: str = ""
    style: Style = BODY
    align: Align = "right"
    shaded: bool = False


def row(
    boxes: Sequence[Box],
    widths: Sequence[float],
    *,
    height: float = 54,
    heavy: bool = False,
    ruled: bool = False,
    closed: bool = True,
    shade: str = SHADE,
) -> Strip:
    """A table's row, higher where its text wraps.

    `ruled` draws lines between cells. One that is `closed` has a line below it, which may be `heavy`.
    """
    cells = [(box, width, box.style.wrap(box.text, width - 2 * PAD)) for box, width in zip(boxes, widths, strict=True)]

    def paint(painter: QPainter, height: float) -> None:
        left = 0.0
        for box, width, lines in cells:
            if box.shaded:
                painter.fillRect(QRectF(left, 2, width, height - 2), QColor(shade))
            if ruled and left:
                stroke(painter, QLineF(left, 0, left, height))
            x = left + {"left": PAD, "centre": width / 2, "right": width - PAD}[box.align]
            for at, line in enumerate(lines):
                box.style.draw(
                    painter, x, height / 2 + (at - (len(lines) - 1) / 2) * box.style.leading, line, box.align
                )
            left += width
        if closed:
            stroke(painter, QLineF(0, height, left, height), *((4, BLACK) if heavy else (1.5, HAIRLINE)))

    return Strip(max(height, *(len(lines) * box.style.leading + 8 for box, _width, lines in cells)), paint)


def under(header: Strip, rows: Sequence[Strip]) -> list[Strip]:
    """Rows below a header that is repeated on each page."""
    return [replace(header, keep_with_next=bool(rows)), *(replace(strip, header=header) for strip in rows)]


def table(
    source: ReportTable, *, size: int = 32, height: float = 0, shade: str = SHADE, to_fill_in: str = ""
) -> list[Strip]:
    """A table across the page. `height` is a row's least, and `to_fill_in` heads an empty column for a pen."""
    aligns: list[Align] = ["left" if is_text_column(source, at) else "right" for at in range(len(source.header))]
    texts = table_texts(source)
    columns = [_Column(name, [cells[at] for cells in texts], aligns[at]) for at, name in enumerate(source.header)]
    if to_fill_in:
        columns.append(_Column(to_fill_in, [""] * len(texts), "left", _ROOM_TO_WRITE))
    strips = _grid(columns, size, _RowLook(source.strong, shade, height, ruled=bool(to_fill_in)))
    if source.note:
        strips = [*strips[:-1], *kept([strips[-1], gap(10)]), *paragraph(source.note, SMALL)]
    return [*(heading(source.title) if source.title else kept([gap(20)])), *strips]


def table_block(title: str, note: str, lines: Sequence[tuple[str, str, str]], width: float, size: int) -> list[Strip]:
    """A table's players, each between a short word in front and a figure behind."""
    style, quiet = Style(size), Style(int(size * 0.8), colour=GREY)
    behind = max(style.width(figure) for _front, _name, figure in lines) + 2 * PAD
    head = [Box(title, Style(int(size * 1.2), bold=True), "left", True), Box(note, SMALL, shaded=True)]
    first = head[0].style.width(title) + 2 * PAD
    strips = [gap(size * 0.8), row(head, [first, width - first], height=size * 2, heavy=True)]
    widths = [size + 2 * PAD, width - size - 2 * PAD - behind, behind]
    for front, name, figure in lines:
        boxes = [Box(front, quiet, "left"), Box(name, style.shrunk(name, widths[1] - 2 * PAD, int(size * 0.7)), "left")]
        strips.append(row([*boxes, Box(figure, style)], widths, height=size * 1.65))
    return strips


def abreast(blocks: Sequence[Sequence[Strip]], columns: int, between: float) -> list[Strip]:
    """Blocks side by side, each painted in a width of `column_width`. No page break cuts one."""
    step = column_width(columns, between) + between

    def strip(some: Sequence[Sequence[Strip]]) -> Strip:
        def paint(painter: QPainter, height: float) -> None:
            for block in some:
                paint_strips(painter, block)
                painter.translate(step, 0)

        return Strip(max(sum(each.height for each in block) for block in some), paint)

    return [strip(blocks[at : at + columns]) for at in range(0, len(blocks), columns)]


def column_width(columns: int, between: float) -> float:
    return (WIDTH - between * (columns - 1)) / columns


@dataclass(frozen=True)
class _Column:
    name: str
    cells: list[str]
    align: Align
    least: float = 0

    def widths(self, size: int) -> tuple[float, float, float]:
        """What it needs at least, so that no cell wraps, and so that its head does not wrap either."""
        head = _head(size)
        cells = max(map(Style(size, bold=True).metrics.horizontalAdvance, set(self.cells)), default=0)
        word = min(max(map(head.width, self.name.split()), default=0), size * 12)
        least = max(self.least, word, min(cells, size * 14) if self.align == "left" else cells)
        return least + 2 * PAD, max(least, cells) + 2 * PAD, max(least, cells, head.width(self.name)) + 2 * PAD


@dataclass(frozen=True)
class _RowLook:
    strong: Container[int]
    shade: str
    height: float
    ruled: bool


def _head(size: int) -> Style:
    return Style(min(size, 29), bold=True)


def _grid(columns: list[_Column], largest: int, look: _RowLook) -> list[Strip]:
    """In smaller type where it is wide, and in parts that repeat the names where that is not enough."""
    # A place in front of a name stays close to the margin, and with the name.
    narrow = [column.align for column in columns[:2]] == ["right", "left"]
    for size in range(largest, _SMALLEST - 1, -2):
        needs = [column.widths(size) for column in columns]
        if sum(least for least, _cells, _all in needs) <= WIDTH:
            break
    else:
        repeated = 1 + narrow
        if len(columns) > repeated + 1:
            half = (len(columns) + repeated + 1) // 2
            first, second = columns[:half], [*columns[:repeated], *columns[half:]]
            return [*_grid(first, largest, look), gap(30), *_grid(second, largest, look)]
    widths = [0.0] * len(columns)
    for wanted in zip(*needs, strict=True):
        share = min(1, (WIDTH - sum(widths)) / max(sum(wanted) - sum(widths), 1))
        widths = [width + (more - width) * share for width, more in zip(widths, wanted, strict=True)]
    spare = (WIDTH - sum(widths)) / (len(columns) - narrow)
    widths = [width + (0 if narrow and at == 0 else spare) for at, width in enumerate(widths)]
    header = row([Box(column.name, _head(size), column.align) for column in columns], widths, heavy=True)
    rows = []
    for index in range(len(columns[0].cells)):
        style = Style(size, bold=index in look.strong)
        boxes = [Box(column.cells[index], style, column.align, style.bold) for column in columns]
        rows.append(row(boxes, widths, height=max(look.height, size * 1.7), ruled=look.ruled, shade=look.shade))
    strips = under(header, rows)
    return [*kept(strips[:-1]), strips[-1]] if len(rows) <= _KEPT_ROWS else strips


def chart(
    title: str,
    series: Mapping[str, Values],
    labels: Sequence[str] = (),
    *,
    coloured: bool = False,
    optional: bool = False,
) -> list[Strip]:
    def paint(painter: QPainter, height: float) -> None:
        paint_chart(
            painter,
            QRectF(0, 0, WIDTH, height),
            series,
            colours=[colour_of(name, False, series) for name in series],
            ink=QColor(GREY if coloured else BLACK),
            grid=QColor("#d0d0d0"),
            font=Style(32 if coloured else 28).font,
            labels=labels,
            monochrome=not coloured,
        )

    least = min(max(300 if optional else 620, 40 * len(series)), 2300)
    return [*heading(title), Strip(least, paint, stretch=max(0, 850 - least), optional=optional)]
