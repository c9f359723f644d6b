"""Skill or luck? The verdict in words, and everyone's mean with its margin."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.i18n import _
from scorekeeper.season.player.facts import Behind
from scorekeeper.season.player.luck import Luck, Rival
from scorekeeper.text import decimal
from ui.desktop.kit.basics import Text, card, column, fill, holder, row, scrolling
from ui.desktop.kit.chart_painter import axis_ticks
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.painting import CENTRE, RIGHT, Canvas, Painter
from ui.desktop.kit.theme import Colours, scale
from ui.desktop.season.cards import CardText, LinkButton

# Where a row's parts end, as shares of its width.
_NAME, _PLOT, _FIGURE = 0.2, 0.58, 0.72


def _x(value: float, ticks: list[float], width: float) -> float:
    share = min(max((value - ticks[0]) / (ticks[-1] - ticks[0]), 0), 1)
    return width * (_NAME + 0.02 + (_PLOT - _NAME - 0.03) * share)


class RivalRow(LinkButton):
    def __init__(self, luck: Luck, rival: Rival, ticks: list[float], action: Callable[[], object]) -> None:
        self.rival, self.verdict, self._ticks = rival, luck.verdict_text(rival), ticks
        super().__init__(f"{rival.name}: {rival.figure}. {self.verdict}", action)
        self.setMinimumHeight(44)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMinimumHeight(round(44 * scale(self)))
        self.setMaximumHeight(round(96 * scale(self)))

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        rival, width, middle = self.rival, rect.width(), rect.center().y()
        own, colour, mean = rival.verdict == "self", c.player(rival.name), rival.mean
        self.paint_hover(painter, rect, c, c.accent_soft if own else None)
        x = partial(_x, ticks=self._ticks, width=width)
        for tick in self._ticks:
            painter.flat(QRectF(x(tick), 0, 1, rect.height()), c.line if tick else c.muted)
        if (margin := mean.margin) is not None:
            painter.use(None, QPen(colour, 3 * grown))
            left, right, reach = x(mean.value - margin), x(mean.value + margin), 6 * grown
            painter.drawLine(QLineF(left, middle, right, middle))
            for end in (left, right):
                painter.drawLine(QLineF(end, middle - reach, end, middle + reach))
        if self._ticks[0] <= mean.value <= self._ticks[-1]:
            painter.use(c.card if margin is None else colour, QPen(colour, 2))
            painter.drawEllipse(QPointF(x(mean.value), middle), 6 * grown, 6 * grown)

        def box(left: float, right: float, top: float = -12, height: float = 24) -> QRectF:
            return QRectF(width * left, middle + top * grown, width * (right - left), height * grown)

        painter.text(box(0.012, _NAME), rival.name, 16 * grown, colour, bold=True)
        painter.text(box(_PLOT, _FIGURE - 0.02), rival.figure, 15 * grown, c.ink, bold=own, align=RIGHT)
        ink = {"better": c.accent, "worse": c.red, "alike": c.ink}.get(rival.verdict, c.muted)
        painter.text(box(_FIGURE, 0.995, -19, 20), self.verdict, 14 * grown, ink, bold=True)
        painter.text(box(_FIGURE, 0.995, -9 if own else 1, 18), rival.reason, 12 * grown, c.muted)


class _Axis(Canvas):
    def __init__(self, ticks: list[float]) -> None:
        super().__init__()
        self._ticks = ticks
        self.setFixedHeight(26)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        step = self._ticks[1] - self._ticks[0]
        for tick in self._ticks:
            box = QRectF(_x(tick, self._ticks, rect.width()) - 40, 0, 80, rect.height())
            painter.text(box, decimal(tick, (step < 1) + (step < 0.1)), 12 * grown, c.muted, align=CENTRE)


class LuckView(QWidget):
    def __init__(
        self, luck: Luck, open_nights: Callable[[Behind, str], object], measure: Callable[[bool], object]
    ) -> None:
        super().__init__()

        def show(name: str) -> None:
            open_nights(luck.behind(name), name)

        measured = [one.mean for one in luck.rivals if one.mean.margin is not None]
        means = [luck.own, *measured] if measured else [one.mean for one in luck.rivals]
        ends = [mean.value + side * (mean.margin or 0) for mean in means for side in (-1, 1)]
        ticks = axis_ticks(min(ends), max(ends), 8)
        self.rows = [RivalRow(luck, one, ticks, partial(show, one.name)) for one in luck.rivals]
        self.chips = [Chip(luck.label_of(one), partial(measure, one)) for one in luck.choices]
        for chip, by_hand in zip(self.chips, luck.choices, strict=True):
            chip.set(chosen=by_hand == luck.by_hand)
        self.headline = Text(luck.headline, 26, bold=True)
        self.headline.setMinimumHeight(48)
        said = column(self.headline, *(CardText(one, "plain") for one in luck.sentences), spacing=12, margin=16)
        how = card(
            column(
                CardText(_("How to read it"), "heading"),
                *(CardText(one, "muted") for one in luck.notes),
                None,
                margin=16,
            )
        )
        rows = column(_Axis(ticks), spacing=0)
        fill(rows, *((one, 10) for one in self.rows), None)
        top = row((CardText(_("Mean and margin of chance"), "heading"), 1), *self.chips, spacing=6)
        plot = card(column(top, (scrolling(holder(rows)), 1), spacing=4, margin=14))
        self.setLayout(
            row((scrolling(holder(column(card(said, "notice"), (how, 1), spacing=12))), 2), (plot, 5), spacing=12)
        )
