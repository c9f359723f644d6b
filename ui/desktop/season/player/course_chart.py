"""A player's points added up over the years. Pointing at a night names it, and a click opens it."""

from collections.abc import Callable, Mapping
from itertools import groupby

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from scorekeeper.i18n import _
from scorekeeper.season.player.profile import Profile
from scorekeeper.text import DOT, number, signed
from ui.desktop.kit.course_painter import ChartBand, Course, dates
from ui.desktop.kit.painting import CENTRE, Canvas, Painter, text_width
from ui.desktop.kit.theme import Colours, font, scale


class CourseChart(Canvas):
    """The nights of the season `marked` are shaded, unless there are no others."""

    def __init__(
        self, profile: Profile, seasons: Mapping[int, str], marked: int | None, open_night: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._profile, self._open = profile, open_night
        self.totals = profile.course
        self._bands: list[ChartBand] = []
        for season_id, nights in groupby(profile.nights, lambda night: night.season_id):
            first = self._bands[-1].last if self._bands else 0
            self._bands.append(ChartBand(seasons[season_id], first, first + len(list(nights)), season_id == marked))
        if len(self._bands) == 1:
            self._bands = dates([night.date for night in profile.nights])
        self._at, self._pressed = 0, False
        self.setAccessibleName(_("Chart of the totals"))
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(110)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _course(self) -> Course:
        return Course(QRectF(self.rect()), self.totals, font(round(12 * scale(self))))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._at = max(1, self._course().index_at(event.position().x()))
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._at = 0
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has acted, perhaps on a name of the page before."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.button() == Qt.MouseButton.LeftButton

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, False
        if pressed and self.rect().contains(event.position().toPoint()):
            self.mouseMoveEvent(event)
            self._open(self._profile.nights[self._at - 1].id)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        course, profile = self._course(), self._profile
        colour = c.player(profile.name)
        course.paint(painter, self._bands, colour, c)
        if not self._at:
            return
        night, point = profile.nights[self._at - 1], course.point(self._at)
        painter.use(c.card, QPen(colour, 2))
        painter.drawLine(QLineF(point.x(), course.plot.top(), point.x(), course.plot.bottom()))
        painter.drawEllipse(point, 5 * grown, 5 * grown)
        result = f"{signed(night.totals[profile.name])} → {number(self.totals[self._at])}"
        text = DOT.join([night.label, _("Place {place}").format(place=profile.place_text(night)), result])
        width = min(text_width(text, round(13 * grown)) + 24, rect.width())
        box = QRectF(min(max(point.x() - width / 2, 0), rect.width() - width), 0, width, 26 * grown)
        painter.box(box, c.felt)
        painter.text(box.adjusted(6, 0, -6, 0), text, 13 * grown, c.on_felt, align=CENTRE)
