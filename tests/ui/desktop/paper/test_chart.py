from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from ui.desktop.kit.chart_painter import axis_ticks, paint_chart, spread, thinned

WHITE, RED = QColor("white"), QColor("red")
FRAME = QRect(20, 20, 360, 160)


def painted(series, **options):
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    image.fill(WHITE)
    font = QFont()
    font.setPixelSize(12)
    with QPainter(image) as painter:
        grey = QColor("#cccccc")
        paint_chart(painter, QRectF(FRAME), series, colours=[RED], ink=QColor("black"), grid=grey, font=font, **options)
    return image


@given(st.integers(-(10**7), 10**7), st.integers(0, 10**7), st.integers(-1, 20))
def test_the_axis_has_round_steps_and_takes_in_everything(low, span, most):
    ticks = axis_ticks(low, low + span, most)
    assert ticks[0] <= low and low + span <= ticks[-1] and 0 in ticks and 2 <= len(ticks) <= 13
    assert str(int(ticks[1] - ticks[0])).rstrip("0") in ("1", "2", "5")


@given(st.lists(st.floats(0, 200), max_size=12))
def test_names_keep_apart_and_inside(ends):
    middles = sorted(spread(dict(enumerate(ends)), 15, 0, 200).values())
    assert all(below - above > 14.99 for above, below in pairwise(middles))
    assert all(7.49 < middle < 192.51 for middle in middles)


def test_thinning_keeps_the_ends_and_the_extremes():
    values = [None, None, *[1] * 300, None]
    values[77], values[154] = 90, -40
    points = thinned(values, 20)
    assert len(points) < 25 and {(2, 1), (77, 90), (154, -40), (301, 1)} <= set(points)


@pytest.mark.parametrize("monochrome", [False, True])
@pytest.mark.parametrize(
    "series",
    [
        {},
        {"Anna": []},
        {"Anna": [0], "Bernd": [None]},
        {"Anna": [0.25, 0.5]},
        {f"Maximiliane Hohenberger {seat}": [0, 1_000_000] for seat in range(14)},
    ],
)
def test_a_chart_stays_in_its_rectangle(qapp, series, monochrome):
    image = painted(series, monochrome=monochrome, on_screen=not monochrome, labels=["2025-01-01", "2025-12-31"])
    blank = QImage(image)
    blank.fill(WHITE)
    assert image != blank
    with QPainter(image) as painter:
        painter.fillRect(FRAME.adjusted(-1, -1, 1, 1), WHITE)
    assert image == blank


def test_monochrome_uses_no_colour(qapp):
    series = {"Anna": list(range(50)), "Bernd": [None] * 20 + list(range(30))}
    assert not painted(series).allGray() and not painted(series, on_screen=True).allGray()
    assert painted(series, monochrome=True).allGray()


def test_names_at_zero_stay_above_the_dates(qapp):
    series = {"Anna": [0, 10], "Bernd": [0, 0], "Clara": [0, 0]}
    image = painted(series, labels=["2025-01-01", "2025-12-31"])
    dates = QRect(FRAME.left(), FRAME.bottom() - 11, FRAME.width(), 12)
    assert image.copy(dates).allGray() and not image.allGray()
