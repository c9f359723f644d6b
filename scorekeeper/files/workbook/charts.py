"""Excel's own charts, which follow the cells they are drawn from and carry their values for previews."""

import datetime
from typing import Any

from scorekeeper.files.workbook.cells import FIRST_DAY, Plain
from scorekeeper.files.workbook.styles import date_format
from scorekeeper.files.workbook.worksheet import WorksheetChart
from scorekeeper.text import short_date

_COLOURS = ("#0A6CAE", "#BF5000", "#007D5A", "#A84A92", "#8A6A00", "#5B50C0", "#56666E", "#B8293F")
_BARS = {"fill": {"color": "#1B6B4F"}, "gap": 60, "data_labels": {"value": True}}
# Markers tell the lines apart in black and white, as long as there is room for them.
_MARKERS = ("circle", "square", "triangle", "diamond")
_MOST_MARKERS = 30


def excel_chart(book: Any, chart: WorksheetChart) -> Any:
    area, bars = chart.area, chart.kind == "bars"
    made = book.add_chart({"type": "column" if bars else "line"})
    first, last = area.header_row, area.header_row + area.count - 1
    _title, *labels = chart.values[chart.labels]
    dated = any(isinstance(label, datetime.date) for label in labels)
    for at, column in enumerate(chart.series):
        name, *values = chart.values[column]
        cells = {
            "name": [area.worksheet, first - 1, column],
            "name_data": [name],
            "categories": [area.worksheet, first, chart.labels, last, chart.labels],
            "categories_data": _stored(labels),
            "values": [area.worksheet, first, column, last, column],
            "values_data": values,
        }
        made.add_series(cells | (_BARS if bars else _line(at, last - first + 1)))
    made.set_title({"name": chart.title, "name_font": {"size": 12, "bold": True}})
    made.set_size({"width": 643, "height": 378})
    made.set_legend({"position": "none" if bars else "bottom"})
    made.set_x_axis({"label_position": "low", "text_axis": True, "num_format": date_format() if dated else "0"})
    made.set_y_axis({"num_format": "General", "major_gridlines": {"visible": True, "line": {"color": "#E3E0D6"}}})
    return made


def _stored(labels: list[Plain]) -> list[Plain]:
    """A chart stores either numbers, which dates are, or texts."""
    days = [label for label in labels if isinstance(label, datetime.date) and label >= FIRST_DAY]
    if len(days) == len(labels):
        return [(day - datetime.date(1899, 12, 30)).days for day in days]
    return [short_date(label) if isinstance(label, datetime.date) else label for label in labels]


def _line(at: int, points: int) -> dict[str, Any]:
    paint = {"color": _COLOURS[at % len(_COLOURS)]}
    style = {"line": paint | {"width": 1.75, "dash_type": "solid" if at < len(_COLOURS) else "dash"}}
    marker = {"type": _MARKERS[at % len(_MARKERS)], "size": 5, "fill": paint, "border": paint}
    return style | {"marker": marker} if points <= _MOST_MARKERS else style
