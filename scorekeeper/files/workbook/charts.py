"""Excel's own charts, which follow the cells they are drawn from."""

from typing import Any

from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.chart.data_source import NumFmt
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.marker import Marker
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties

from scorekeeper.files.workbook.tab import Chart

WIDTH_CM, HEIGHT_CM = 17, 10
_COLOURS = ("0A6CAE", "BF5000", "007D5A", "A84A92", "8A6A00", "5B50C0", "56666E", "B8293F")
# Markers tell the lines apart in black and white, as long as there is room for them.
_MARKERS: tuple[Any, ...] = ("circle", "square", "triangle", "diamond")
_MOST_MARKERS = 30


def excel_chart(chart: Chart, sheet: Any) -> Any:
    """`sheet` is the one that holds the figures."""
    area = chart.area
    made: Any = BarChart() if chart.kind == "bars" else LineChart()
    made.add_data(
        Reference(sheet, chart.series[0], area.header_row, chart.series[-1], area.last_row), titles_from_data=True
    )
    made.set_categories(Reference(sheet, chart.labels, area.header_row + 1, chart.labels, area.last_row))
    made.title = chart.title
    made.title.overlay = False
    made.title.tx.rich.p[0].r[0].rPr = CharacterProperties(sz=1200, b=True)
    made.width, made.height = WIDTH_CM, HEIGHT_CM
    made.varyColors = made.roundedCorners = False
    # openpyxl hides both axes unless told otherwise.
    made.x_axis.delete = made.y_axis.delete = False
    made.x_axis.tickLblPos = "low"
    made.x_axis.auto = False
    made.y_axis.numFmt = NumFmt("General", sourceLinked=False)
    made.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="E3E0D6"))
    if chart.kind == "bars":
        _style_bars(made)
    else:
        _style_lines(made, area.last_row - area.header_row)
    return made


def _style_bars(made: Any) -> None:
    made.legend = None
    made.gapWidth = 60
    for series in made.series:
        series.graphicalProperties = GraphicalProperties(solidFill="1B6B4F")
        series.invertIfNegative = False
        series.dLbls = DataLabelList(
            showVal=True, showSerName=False, showCatName=False, showLegendKey=False, showPercent=False
        )


def _style_lines(made: Any, points: int) -> None:
    made.legend.position = "b"
    made.legend.overlay = False
    for at, series in enumerate(made.series):
        colour = _COLOURS[at % len(_COLOURS)]
        dash: Any = "solid" if at < len(_COLOURS) else "dash"
        series.graphicalProperties = GraphicalProperties(ln=LineProperties(solidFill=colour, w=22000, prstDash=dash))
        series.smooth = False
        if points <= _MOST_MARKERS:
            paint = GraphicalProperties(solidFill=colour, ln=LineProperties(solidFill=colour))
            series.marker = Marker(_MARKERS[at % len(_MARKERS)], size=5, spPr=paint)
