"""Who sits where in a tournament: by name, by table, and on a card for each player."""

import math
from collections.abc import Collection, Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from scorekeeper.i18n import _
from scorekeeper.report.tournament import tournament_heading
from scorekeeper.text import DOT, shortened
from scorekeeper.tournament.announcements import Seat, seats_of
from scorekeeper.tournament.door import door_list
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.tournament.report import points_format
from scorekeeper.tournament.standings import Standings
from ui.desktop.paper.grid import head_width
from ui.desktop.paper.ink import BLACK, GREY, HAIRLINE, LABEL, SMALL, WHITE, Style, stroke
from ui.desktop.paper.layout import HEIGHT, Printout, Strip, paint_strips
from ui.desktop.paper.parts import PAD, Box, abreast, column_width, row, table_block

_BETWEEN = 60
_HEADER = 54
# An evening's card has room for the rounds that are yet to be added.
_EVENING_ROUNDS = 3
_CARD_LETTERS = 56


def round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


class _OfRound(Printout):
    def __init__(self, title: str, tournament: Tournament, number: int, seating: Seating) -> None:
        self.seating = seating
        # A team says more at a table than a club does.
        self.groups = tournament.settings.clubs | tournament.settings.team_of
        self.title = round_name(number) + DOT + title
        self.subtitle = tournament_heading(tournament)


class SeatingByName(_OfRound):
    """For the door: the fewer the players, the larger the type."""

    def __init__(self, tournament: Tournament, number: int, seating: Seating, *, by_surname: bool = False) -> None:
        super().__init__(_("Who sits where?"), tournament, number, seating)
        self._by_surname = by_surname

    def body(self) -> list[Strip]:
        seats = {seat.name: seat for seat in seats_of(self.seating)}
        columns = 1 if len(seats) <= 20 else 2
        pages = math.ceil(len(seats) / (columns * 36))
        rows = math.ceil(len(seats) / (columns * pages))
        room = HEIGHT - self._masthead().height - _HEADER
        width, height = column_width(columns, _BETWEEN), min(room // rows, 190)
        heads = [Box(_("Name"), LABEL, "left"), Box(_("Table"), LABEL, "centre"), Box(_("Seat"), LABEL, "centre")]
        table, seat = max(height * 1.7, head_width(_("Table"), 0)), head_width(_("Seat"), 110)
        widths = [width - table - seat, table, seat]
        header = row(heads, widths, height=_HEADER, heavy=True)
        lines = [
            _seat_line(seats[name], written, self.groups.get(name, ""), widths, height)
            for name, written in door_list(seats, self._by_surname).items()
        ]
        return abreast([[header, *lines[at : at + rows]] for at in range(0, len(lines), rows)], columns, _BETWEEN)


def _seat_line(seat: Seat, name: str, group: str, widths: Sequence[float], height: float) -> Strip:
    def paint(painter: QPainter, height: float) -> None:
        size = int(min(height * 0.56, widths[0] / 11))
        words = QRectF(PAD, 2, widths[0] - 2 * PAD, height - 4)
        if group:
            small = Style(max(20, int(size * 0.5)), colour=GREY)
            small.draw(painter, PAD, height * 0.8, small.elide(group, words.width()))
            words.setHeight(height * 0.62)
        Style(min(size, int(words.height() / 1.1))).fill(painter, words, name)
        badge = QRectF(widths[0] + height * 0.15, height * 0.12, height * 1.4, height * 0.76)
        if seat.bye:
            Style(size, bold=True).fill(painter, badge.adjusted(0, 0, widths[2], 0), _("bye"), "centre")
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(BLACK))
            painter.drawRoundedRect(badge, height / 7, height / 7)
            Style(size, True, WHITE).fill(painter, badge, str(seat.table), "centre")
            quiet = Style(int(size * 0.75), colour=GREY)
            quiet.draw(painter, sum(widths) - widths[2] / 2, height / 2, str(seat.seat), "centre")
        stroke(painter, QLineF(0, height, sum(widths), height))

    return Strip(height, paint)


class SeatingByTable(_OfRound):
    def __init__(self, tournament: Tournament, number: int, seating: Seating) -> None:
        super().__init__(_("The tables"), tournament, number, seating)

    def body(self) -> list[Strip]:
        columns, size = (2, 60) if len(self.seating) <= 6 else (2, 42) if len(self.seating) <= 10 else (3, 38)
        width = column_width(columns, _BETWEEN)
        blocks = [
            table_block(
                _("Table {number}").format(number=table) if len(names) > 1 else _("Bye"),
                "",
                [
                    (str(seat) if len(names) > 1 else "", self._with_group(name), "")
                    for seat, name in enumerate(names, 1)
                ],
                width,
                size,
            )
            for table, names in enumerate(self.seating, 1)
        ]
        return abreast(blocks, columns, _BETWEEN)

    def _with_group(self, name: str) -> str:
        return DOT.join(filter(None, [name, self.groups.get(name)]))


class PlayerCardsPrintout(Printout):
    """To cut out. What is not drawn or not played yet is left for the pencil."""

    has_masthead = False

    def __init__(
        self,
        standings: Standings,
        rounds: Sequence[Seating],
        only: Collection[str] | None = None,
        *,
        by_surname: bool = False,
    ) -> None:
        self.standings = standings
        self._names = door_list(standings.tournament.present if only is None else only, by_surname)
        self._groups = standings.tournament.settings.clubs | standings.tournament.settings.team_of
        self.title = _("Players' cards")
        self.subtitle = tournament_heading(standings.tournament)
        self._seats = [{seat.name: seat for seat in seats_of(seating)} for seating in rounds]
        self._width = column_width(2, 0)

    def body(self) -> list[Strip]:
        return abreast([[self._card(name)] for name in self._names], 2, 0)

    def _card(self, name: str) -> Strip:
        tournament, inner = self.standings.tournament, self._width - 100
        count = max(tournament.settings.rounds, _EVENING_ROUNDS * tournament.settings.evening)
        widths = [inner * share for share in (0.22, 0.26, 0.2, 0.32)]
        heads = [Box(head, LABEL, "centre") for head in (_("Round"), _("Table"), _("Seat"), _("Points"))]
        rows = [row(self._round(name, at), widths, height=68, ruled=True, heavy=at == count - 1) for at in range(count)]
        total = row([Box(_("Total"), LABEL), Box()], [sum(widths[:3]), widths[3]], height=68, ruled=True)
        above = DOT.join(filter(None, [self._groups.get(name), tournament.name]))
        strips = [row(heads, widths, height=50, heavy=True), *rows, total]

        def paint(painter: QPainter, height: float) -> None:
            painter.setPen(QPen(QColor(HAIRLINE), 2))
            painter.drawRect(QRectF(0, 0, self._width, height))
            SMALL.fill(painter, QRectF(50, 30, inner, 44), shortened(above, _CARD_LETTERS))
            Style(60, bold=True).fill(painter, QRectF(50, 74, inner, 84), name)
            painter.translate(50, 162)
            paint_strips(painter, strips)

        return Strip(204 + sum(strip.height for strip in strips), paint)

    def _round(self, name: str, at: int) -> list[Box]:
        seat = self._seats[at].get(name) if at < len(self._seats) else None
        table, place, points = "–" if at < len(self._seats) else "", "", ""
        if seat:
            table, place = (_("bye"), "") if seat.bye else (str(seat.table), str(seat.seat))
            if at < len(self.standings.scores) and (score := self.standings.scores[at][seat.table - 1]).finished:
                points = points_format(self.standings.tournament)(score.totals[name])
        styles = (Style(36), Style(44, bold=True), Style(36), Style(36))
        return [
            Box(text, style, "centre") for text, style in zip((str(at + 1), table, place, points), styles, strict=True)
        ]
