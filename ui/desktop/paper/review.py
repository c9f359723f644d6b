"""A player's year on one page, which is also the picture for the chat."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from scorekeeper.i18n import _
from scorekeeper.season.player.company import Company
from scorekeeper.season.player.facts import Fact
from scorekeeper.season.player.luck import Luck
from scorekeeper.season.player.overview import main_facts
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.player.records import records, role_facts
from scorekeeper.text import DOT, short_date
from ui.desktop.kit.course_painter import Course, dates
from ui.desktop.kit.laurel import paint_laurel
from ui.desktop.kit.theme import Colours
from ui.desktop.paper.ink import GREY, Style
from ui.desktop.paper.layout import HEIGHT, WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import abreast, column_width, heading, paragraph

_LIGHT = Colours(dark=False)
_ACROSS, _BETWEEN, _TILE = 4, 24, 200


class Review(Printout):
    """The profile must have nights. Money stays out, since the picture is passed on."""

    has_masthead = False

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.title = _("{name} in review").format(name=profile.name)
        self.subtitle = profile.season + DOT + profile.title

    def body(self) -> list[Strip]:
        profile, luck = self.profile, Luck(self.profile)
        place, *main = main_facts(profile)
        above = [self._banner(place), *_tiles(main), *heading(_("Points added up"))]
        below = [
            *heading(_("Moments and company")),
            *_tiles([*records(profile), *Company(profile).facts, *role_facts(profile)][: 4 * _ACROSS])[1:],
            *heading(_("Skill or luck?") + " " + luck.headline),
            *paragraph(" ".join(luck.sentences), Style(34)),
        ]
        room = HEIGHT - 1 - sum(strip.height for strip in (*above, *below))
        return [*above, Strip(min(max(room, 300), 800), self._paint_course), *below]

    def _banner(self, place: Fact) -> Strip:
        profile = self.profile
        days = dict.fromkeys(short_date(night.date) for night in (profile.nights[0], profile.nights[-1]) if night.date)

        def paint(painter: QPainter, height: float) -> None:
            _panel(painter, QRectF(0, 0, WIDTH, height), _LIGHT.felt)
            gold, soft = _LIGHT.gold.name(), _LIGHT.felt_muted.name()
            Style(46, True, gold).fill(painter, QRectF(70, 50, 1180, 70), self.subtitle)
            Style(140, True, "#ffffff").fill(painter, QRectF(64, 125, 1180, 170), profile.name)
            Style(38, colour=soft).fill(painter, QRectF(70, 310, 1180, 56), " – ".join(days))
            if profile.standing and profile.standing.place:
                paint_laurel(painter, QPointF(1510, 168), 118, _LIGHT.gold)
                mark = str(profile.standing.place)
                Style(124, True, "#ffffff").fill(painter, QRectF(1430, 90, 160, 150), mark, "centre")
                text = f"{place.label}: {place.value}"
                Style(34, True, gold).fill(painter, QRectF(1270, 330, 480, 56), text, "centre")

        return Strip(420, paint)

    def _paint_course(self, painter: QPainter, height: float) -> None:
        course = Course(QRectF(0, 0, WIDTH, height), self.profile.course, Style(30).font)
        course.paint(painter, dates([night.date for night in self.profile.nights]), _LIGHT.accent, _LIGHT)

    def paint_foot(self, painter: QPainter, index: int) -> None:
        """A single page needs no number."""


def _panel(painter: QPainter, box: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, 26, 26)


def _tiles(facts: Sequence[Fact]) -> list[Strip]:
    def tile(fact: Fact, width: float) -> Strip:
        def paint(painter: QPainter, height: float) -> None:
            _panel(painter, QRectF(0, 0, width, height), _LIGHT.well)
            Style(29, True, _LIGHT.accent.name()).fill(painter, QRectF(26, 18, width - 52, 44), fact.label)
            Style(68, True).fill(painter, QRectF(26, 60, width - 52, 80), fact.value)
            Style(28, colour=GREY).fill(painter, QRectF(26, 138, width - 52, 50), fact.detail)

        return Strip(_TILE, paint)

    strips = []
    for at in range(0, len(facts), _ACROSS):
        some = facts[at : at + _ACROSS]
        blocks = [[tile(fact, column_width(len(some), _BETWEEN))] for fact in some]
        strips += [gap(_BETWEEN), *abreast(blocks, len(some), _BETWEEN)]
    return strips
