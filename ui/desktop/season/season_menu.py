"""What happens to a season once or twice a year: beginning, closing, and points between nights."""

import datetime
from typing import Protocol

from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.app import seasons
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import listed
from ui.desktop import on_demand
from ui.desktop.kit.basics import add_item, button, label, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import DateField, form, typed_over
from ui.desktop.kit.figures import FiguresView
from ui.desktop.season.booking_dialog import ask_booking
from ui.desktop.season.cards import highlight


class ShownSeason(Protocol):
    """The season that is on show."""

    season_id: int | None
    report: SeasonReport | None

    @property
    def ranking(self) -> Ranking | None: ...

    def show_season(self, season_id: int | None) -> None: ...


class SeasonMenu(QMenu):
    def __init__(self, parent: QWidget, context: Context, shown: ShownSeason) -> None:
        super().__init__(parent)
        self._context, self._shown = context, shown
        self.points = add_item(self, _("Give or take points …"), self._points)
        self.kasse = add_item(self, _("Keep a Kasse …"), self._begin_kasse)
        self.addSeparator()
        self.finish = add_item(self, _("Close this season …"), self._close)
        self.certificate = add_item(self, _("Print the certificate …"), self.print_certificate)
        self.reopen = add_item(self, _("Reopen this season"), self.open_again)
        self.begin = add_item(self, _("Begin a new season …"), self._begin)

    def offer(self) -> None:
        shown = self._shown
        closed = bool(shown.report and shown.report.closed)
        for action in (self.points, self.finish):
            action.setVisible(not closed)
            action.setEnabled(shown.season_id is not None and shown.ranking is not None)
        self.kasse.setVisible(bool(shown.report and shown.season_id and not closed and not shown.report.uses_money))
        self.certificate.setVisible(closed)
        self.reopen.setVisible(closed)

    def _begin(self) -> None:
        archive = self._context.archive
        name = QLineEdit(seasons.next_name(archive, datetime.date.today().year))
        name.setMaxLength(limits.NAME_LETTERS)
        name.selectAll()
        day = DateField()
        Dialog(self._context.window, _("Begin a new season")).ask(
            form((_("Name of the season"), name), (_("From"), day)),
            label(_("New nights go into it from that day on. It is ranked and paid like the last one."), "muted"),
            yes=_("Begin the season"),
            action=lambda: self._shown.show_season(seasons.begin_season(archive, name.text().strip(), day.day())),
            focus=name,
        )

    def _begin_kasse(self) -> None:
        if (season_id := self._shown.season_id) is not None:
            ask_booking(self._context, season_id, Ledger(()), "opening")

    def _close(self) -> None:
        season_id, report = self._shown.season_id, self._shown.report
        if season_id is None or report is None:
            return
        dialog = Dialog(self._context.window, _("Close season {name}").format(name=report.name), 560)
        for ranking in report.rankings:
            if ranking.leaders:
                dialog.add(highlight(ranking.title, listed(ranking.leaders), ranking.winning_figure, leading=True))
        if count := sum(ranking.unfinished for ranking in report.rankings):
            text = plural(
                "{count} night is not finished. It counts as it stands, and nobody has won it.",
                "{count} nights are not finished. They count as they stand, and nobody has won them.",
                count,
            )
            dialog.add(label(text, "warning"))
        if report.ledger and (report.ledger.open or report.ledger.cash):
            dialog.add(label(_("The cash and the open balances are carried over to the next season.")))
        text = _("Closing fixes the table and names the champion. You can reopen the season at any time.")
        if dialog.ask(
            label(text, "muted"),
            yes=_("Close the season"),
            action=lambda: seasons.close_season(self._context.archive, season_id, datetime.date.today()),
        ):
            self.print_certificate()

    def print_certificate(self) -> None:
        on_demand.paper.print_champions(self._context, self._shown.season_id)

    def open_again(self) -> None:
        if (season_id := self._shown.season_id) is not None:
            self._context.attempt(lambda: seasons.reopen_season(self._context.archive, season_id))

    def _points(self) -> None:
        if (season_id := self._shown.season_id) is not None and (ranking := self._shown.ranking):
            PointsDialog(self._context, season_id, ranking).run()


class PointsDialog(Dialog):
    def __init__(self, context: Context, season_id: int, ranking: Ranking) -> None:
        super().__init__(context.window, _("Give or take points: {game}").format(game=ranking.title), 620)
        self._archive, self._season_id, self._ranking = context.archive, season_id, ranking
        self.player = QComboBox()
        self.player.addItems(sorted(ranking.names, key=alphabetical))
        self.points = QSpinBox(minimum=-limits.POINTS, maximum=limits.POINTS)
        typed_over(self.points)
        self.note, self.day = QLineEdit(maxLength=limits.TITLE_LETTERS), DateField()
        caption = _("Place points") if ranking.rule.method == "places" else _("Points")
        self.add(
            form((_("Player"), self.player), (caption, self.points), (_("What for"), self.note), (_("Date"), self.day)),
            label(_("Type a minus to take points. They count in the table, but not as a night attended."), "muted"),
        )
        if ranking.bonuses:
            self.given = FiguresView()
            self.given.show_table(ranking.bonus_table)
            self.given.setFixedHeight(170)
            self.remove = button(_("Remove"), lambda: self.accept_after(self._remove))
            self.remove.setEnabled(False)
            self.given.selectionModel().selectionChanged.connect(
                lambda: self.remove.setEnabled(bool(self.given.chosen_rows()))
            )
            self.add(row(label(ranking.bonus_table.title, "heading", wrap=False), None, self.remove), self.given)
        self.add_cancel()
        self.add_confirm(_("Save"), self._give)

    def _give(self) -> None:
        name, points = self.player.currentText(), self.points.value()
        seasons.give_points(
            self._archive, self._season_id, self._ranking.key, name, points, self.day.day(), self.note.text()
        )

    def _remove(self) -> None:
        seasons.remove_points(self._archive, self._season_id, self._ranking.bonuses[self.given.chosen_rows()[0]])
