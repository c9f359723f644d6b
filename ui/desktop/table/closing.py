"""The closing page: the winner, the final standings, and what to do with them."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Signal
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from scorekeeper.app.archive import ArchiveChanged, Event
from scorekeeper.app.kasse import night_account
from scorekeeper.app.rematches import begin_rematch
from scorekeeper.app.table import Table
from scorekeeper.games.draft import ChoiceGroup
from scorekeeper.games.night import Score
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import listed, number
from ui.desktop import on_demand
from ui.desktop.kit.basics import Text, card, column, row
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.choices import ChoiceRow
from ui.desktop.kit.context import Context
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.kit.painting import CENTRE, RIGHT, Canvas, Painter, text_width
from ui.desktop.kit.payers import Payers
from ui.desktop.kit.theme import Colours, colours, scale


def winner_sentence(result: Score) -> str:
    if not (winners := result.winners):
        return _("A draw")
    return ngettext("{names} wins", "{names} win", len(winners)).format(names=listed(winners))


class Podium(Canvas):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        result = self._table.score
        banner = QRectF(0, 0, self.width(), min(190 * grown, self.height() * 0.36))
        places = QRectF(0, banner.bottom() + 10, self.width(), self.height() - banner.bottom() - 10)
        painter.box(banner, c.felt, radius=14)
        unit = banner.height() / 10
        _paint_crown(painter, QPointF(banner.center().x(), unit * 3.6), unit)
        words = banner.adjusted(20, unit * 4, -20, -unit * 2.2)
        painter.text(words, winner_sentence(result), unit * 2.5, c.on_felt, bold=True, align=CENTRE)
        words = banner.adjusted(20, unit * 7.4, -20, -unit * 0.4)
        if tally := self._table.tally():
            painter.text(words, tally, 20 * grown, c.gold, bold=True, align=CENTRE, wrap=True)
        else:
            painter.text(words, _("Final standings"), 15 * grown, c.felt_muted, align=CENTRE)
        painter.box(places, c.card, c.line, 12)
        self._paint_places(painter, places.adjusted(20, 10, -20, -10), result)

    def _paint_places(self, painter: Painter, rect: QRectF, result: Score) -> None:
        c, totals, ranks = colours(), result.totals, result.places
        step = min(rect.height() / len(totals), 76 * scale(self))
        top = rect.center().y() - step * len(totals) / 2
        low, high = min(0, *totals.values()), max(0, *totals.values())
        names = min(rect.width() * 0.44, step + max(text_width(name, round(step * 0.4), True) for name in totals) + 20)
        left, per_point = rect.left() + names, (rect.width() * 0.84 - names) / max(1, high - low)
        for at, name in enumerate(result.best_first):
            line = QRectF(rect.left(), top + at * step, rect.width(), step)
            total, first = totals[name], ranks.get(name) == 1
            medal = QRectF(line.left(), line.top() + step * 0.18, step * 0.64, step * 0.64)
            painter.box(medal, c.gold if first else c.well, radius=step * 0.32)
            place = str(ranks.get(name, "–"))
            painter.text(medal, place, step * 0.34, c.on_gold if first else c.ink, bold=True, align=CENTRE)
            room = QRectF(medal.right() + 14, line.top(), left - medal.right() - 24, step)
            painter.text(room, name, step * 0.4, c.ink, bold=first, wrap=True)
            bar = QRectF(
                left + (min(total, 0) - low) * per_point, line.top() + step * 0.33, abs(total) * per_point, step * 0.34
            )
            painter.box(bar, c.player(name), radius=4)
            painter.fillRect(QRectF(left - low * per_point, line.top(), 1, step), c.line)
            painter.text(
                line.adjusted(rect.width() * 0.85, 0, 0, 0), number(total), step * 0.46, c.ink, bold=True, align=RIGHT
            )


def _paint_crown(painter: Painter, foot: QPointF, unit: float) -> None:
    points = [(-1.6, 0), (-2, -2), (-0.9, -1.1), (0, -2.5), (0.9, -1.1), (2, -2), (1.6, 0)]
    painter.use(colours().gold)
    painter.drawPolygon(QPolygonF([foot + QPointF(x, y) * unit for x, y in points]))
    for x, y in points[1::2]:
        painter.drawEllipse(foot + QPointF(x, y) * unit, unit * 0.26, unit * 0.26)


class ClosingView(QWidget):
    chose = Signal(str, str)

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__()
        self._context, self._table = context, table
        self.podium = Podium(table)
        self.remarks = Text(pixels=15, wrap=True)
        self._remarks_card = card(row((self.remarks, 1), margin=10), "notice")
        self.payers = Payers(context)
        self.payers.booked.connect(self.show_result)
        context.changed.connect(self._hear)
        self._payers_card = card(column(self.payers), "notice")
        place = table.stored.place
        self.print = ActionChip(_("Print"), self._print, key_hint(_("Ctrl+P")), "plain" if place else "primary", 16)
        self.export = ActionChip(_("Season to Excel"), self._export, key_hint(_("Ctrl+E")), "primary", 16)
        self.rematch = ActionChip(_("Rematch"), self._rematch, pixels=16)
        self.copy = ActionChip(_("Copy for the chat"), self._offer_copies, pixels=16)
        self.copies = QMenu(self)
        season = ActionChip(_("Season"), lambda: context.season_wanted.emit(table.stored.season_id), pixels=16)
        self.late = ChoiceRow(self.chose.emit, spread=True)
        if place:
            back = partial(context.open_night, place.tournament_id)
            buttons = row(
                self.late, self.print, ActionChip(_("Back to the tournament"), back, key_hint("Alt+←"), "primary", 16)
            )
        else:
            buttons = row(self.late, self.print, self.export, self.copy, season, self.rematch)
        self.setLayout(
            column(
                (row((self.podium, 3), (self._payers_card, 2), spacing=10), 16),
                (self._remarks_card, 3),
                (buttons, 2),
                spacing=10,
            )
        )

    def _hear(self, event: Event) -> None:
        """A payment that is undone changes what is owed, though not the night."""
        if isinstance(event, ArchiveChanged) and self.isVisible():
            self.show_result()

    def show_result(self) -> None:
        result = self._table.score
        account = night_account(self._context.archive, self._table.stored)
        self.payers.show_account(self._table.stored, account)
        self._payers_card.setVisible(bool(account.payers))
        lines = [account.remark] if account.remark and not account.payers else []
        if not result.night.from_paper:
            lines += result.game.words.still_open(result.state)
        self.remarks.set_text("\n".join(lines))
        self._remarks_card.setVisible(bool(lines))
        places = [f"{rank}. {name} {number(result.totals[name])}" for name, rank in result.places.items()]
        self.podium.setAccessibleName(
            ", ".join(filter(None, [winner_sentence(result), *sorted(places), self._table.tally()]))
        )
        self.podium.update()
        late = self._table.afterthoughts()
        self.late.show_group(ChoiceGroup(late[0][0] if late else "", "", tuple(choice for _group, choice in late)))
        self.late.setVisible(bool(late))

    def _print(self) -> None:
        on_demand.paper.print_night(self._context, self._table.stored)

    def _export(self) -> None:
        on_demand.exporting.export_season(self._context, self._table.stored.season_id)

    def _offer_copies(self) -> None:
        context, stored, menu, exporting = self._context, self._table.stored, self.copies, on_demand.exporting
        menu.clear()
        on_demand.paper.add_night_copies(menu, context, stored)
        menu.addSeparator()
        menu.addAction(_("This night as a web page …"), lambda: exporting.export_night_page(context, stored))
        menu.addAction(_("The season as a web page …"), lambda: exporting.export_season_page(context, stored.season_id))
        menu.popup(self.copy.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _rematch(self) -> None:
        context, old = self._context, self._table.stored

        def begin() -> None:
            rematch = begin_rematch(context.archive, old)
            context.open_night(rematch.id)
            if context.phones is not None:
                on_demand.phones.carry_on(context, old.id, rematch.id)

        context.attempt(begin)
