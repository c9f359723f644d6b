"""The season page: which season and game, and the tabs about them."""

import datetime
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from scorekeeper.app.reports import PreparedReport
from scorekeeper.app.seasons import begin_season, championships
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from ui.desktop import on_demand
from ui.desktop.kit.basics import button, card, clear, column, holder, label, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.context import Context
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.page import Page
from ui.desktop.season.cards import Highlight, Tabs, empty_card
from ui.desktop.season.champions_view import champions_view
from ui.desktop.season.header import SeasonTabs, chooser
from ui.desktop.season.loader import Loader
from ui.desktop.season.money_view import MoneyTabState, MoneyView
from ui.desktop.season.name_links import NameLinks
from ui.desktop.season.nights_view import NightsView
from ui.desktop.season.paper_dialog import PaperDialog
from ui.desktop.season.players_view import PlayersView
from ui.desktop.season.ranking_views import StandingsView, statistics_view
from ui.desktop.season.season_menu import SeasonMenu
from ui.desktop.season.settings_dialog import SettingsDialog

STANDINGS, STATISTICS, MONEY, NIGHTS, PLAYERS, CHAMPIONS = range(6)


class SeasonPage(Page):
    """`report` is None while a large season is being counted."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.report: SeasonReport | None = None
        self.season_id: int | None = None
        self._all_time = False
        self._key: str | None = None

        self.seasons = chooser(_("Season"), self.show_season)
        self.seasons.setMinimumWidth(150)
        self.settings = button(_("Ranking and money …"), self._edit_settings, "quiet")
        self.more = QPushButton(_("Season"))
        self.season_menu = SeasonMenu(self.more, context, self)
        self.more.setMenu(self.season_menu)
        self.copy = QPushButton(_("Copy for the chat"))
        menu = QMenu(self.copy)
        menu.addAction(_("As a picture"), lambda: self._copy(as_picture=True))
        menu.addAction(_("As text"), lambda: self._copy(as_picture=False))
        self.copy.clicked.connect(lambda: menu.popup(self.copy.mapToGlobal(self.copy.rect().bottomLeft())))
        self.print = button(_("Print …"), self.print_shown)
        self.web = button(_("Web page …"), lambda: on_demand.exporting.export_season_page(context, self.season_id))
        self.export = button(_("Export to Excel …"), self.export_shown)

        captions = _("Standings"), _("Statistics"), _("Money"), _("Nights"), _("Players"), _("Champions")
        self._tab_row = SeasonTabs(_("Part of the season"), captions, self.show_game)
        self.tabs = self._tab_row.tabs
        self.tabs.currentChanged.connect(self._show_tab)

        self.loader = Loader(self.refresh)
        self.nights = NightsView(context, self.add_paper_night)
        self.players = PlayersView(context, self.open_player)
        self._money = MoneyTabState(context)
        self._built = column()
        self._built_holder = holder(self._built)
        self.view: QWidget = self.loader
        self._stack = Tabs()
        for widget in (self.loader, self._built_holder, self.nights, self.players):
            self._stack.addWidget(widget)

        top = row(self.seasons, self.more, self.settings, None, self.copy, self.print, self.web, self.export)
        self.setLayout(column(top, self._tab_row, (self._stack, 1), spacing=10, margin=16))

    @property
    def ranking(self) -> Ranking | None:
        return (self.report.ranking(self._key) or self.report.ranking()) if self.report else None

    @property
    def games(self) -> dict[str, Chip]:
        return self._tab_row.games

    def title(self) -> str:
        return _("Season")

    def again(self) -> Callable[[], Page]:
        context, season_id, key, tab = self._context, self.season_id, self._key, self.tabs.currentIndex()
        chosen, books = self.nights.chosen_ids(), self._money.shown

        def make() -> Page:
            page = SeasonPage(context)
            page.season_id, page._all_time, page._key = season_id, season_id is None, key
            page.nights.wanted, page._money.shown = chosen, books
            page.tabs.setCurrentIndex(tab)
            return page

        return make

    def open_player(self, name: str) -> None:
        from ui.desktop.season.player.page import PlayerPage, Visit

        if player := next((one for one in self.report.players if one.name == name), None) if self.report else None:
            visit = Visit(player.id, self.season_id, self._shown_key())
            self._context.page_wanted.emit(partial(PlayerPage, self._context, visit))

    def refresh(self) -> None:
        archive = self._context.archive
        self.report = None
        try:
            known = archive.seasons()
            seasons = {season.id: season.name for season in known}
            if not self._all_time and self.season_id not in seasons:
                self.season_id = next(iter(seasons), None)
            self.settings.setText(_("Ranking …") if known and self.season_id is None else _("Ranking and money …"))
            self.seasons.clear()
            for season_id, name in [*seasons.items(), (None, _("All time"))]:
                self.seasons.addItem(name, season_id)
            self.seasons.setCurrentIndex([*seasons, None].index(self.season_id))
            self._tab_row.offer_tab(CHAMPIONS, any(season.closed for season in known))
            prepared = PreparedReport(archive, self.season_id)
            self.loader.load(len(prepared.uncounted), prepared, partial(self._loaded, prepared))
        except Refused as refusal:
            self.loader.stop(str(refusal))
        if self.report is None:
            self._show_tab()

    def show_season(self, season_id: int | None) -> None:
        """None is all time."""
        self.season_id, self._all_time = season_id, season_id is None
        self.refresh()

    def show_game(self, key: str) -> None:
        self._key = key
        self._show_tab()

    def add_paper_night(self) -> None:
        name = "" if self.season_id is None else self.seasons.currentText()
        dialog = PaperDialog(self, self._context.archive, name, self._shown_key())
        if dialog.run() and dialog.stored:
            if not self._all_time:
                self.show_season(dialog.stored.season_id)
            self._context.say(_("The night is saved."))

    def _loaded(self, prepared: PreparedReport, report: SeasonReport) -> None:
        prepared.keep()
        self.report = report
        if self._key is None:
            # Whoever comes from the table wants to see the game just played.
            self._key = next((night.key for night in reversed(report.nights) if night.ranked), None)
        if not report.uses_money and self.tabs.currentIndex() == MONEY:
            self.tabs.setCurrentIndex(STANDINGS)
        self._tab_row.offer_tab(MONEY, report.uses_money)
        self._show_tab()

    def _show_tab(self) -> None:
        """A tab is filled when it is looked at."""
        report, ranking, tab = self.report, self.ranking, self.tabs.currentIndex()
        self.season_menu.offer()
        self.copy.setEnabled(ranking is not None)
        self.print.setEnabled(ranking is not None)
        self.export.setEnabled(bool(report and (report.nights or report.ledger)))
        self.web.setEnabled(self.export.isEnabled())
        has_choice = len(self._keys()) > 1 and tab in (STANDINGS, STATISTICS)
        self._tab_row.show_games(self._keys() if has_choice else (), self._shown_key())
        # The focus would fall on the header's way back, where the next key leaves the page.
        if (focus := self.window().focusWidget()) and self._built_holder.isAncestorOf(focus):
            self.tabs.setFocus()
        clear(self._built)
        if report is None:
            self._show(self.loader)
            return
        self.loader.stop("")
        if tab == NIGHTS:
            self.nights.show_nights(report.nights, self.season_id)
            self._show(self.nights)
        elif tab == PLAYERS:
            self.players.show_players(report, self.season_id)
            self._show(self.players)
        elif tab == CHAMPIONS:
            self._show(champions_view(championships(self._context.archive)))
        elif tab == MONEY:
            self._show(MoneyView(self._money, report, self.season_id))
        elif ranking is None:
            self._show(self._no_standings(report))
        elif tab == STANDINGS:
            self._show(StandingsView(ranking, self._notice(report)))
        else:
            self._show_statistics(ranking)

    def _notice(self, report: SeasonReport) -> QWidget | None:
        if not report.changed_since_closing:
            return None
        text = label(_("Nights have changed since the season was closed. The table is as it was then."))
        return card(row((text, 1), button(_("Reopen this season"), self.season_menu.open_again), margin=10), "notice")

    def _show_statistics(self, ranking: Ranking) -> None:
        self.loader.load(
            len(ranking.nights),
            lambda _progress: ranking.statistics,
            lambda _statistics: self._show(statistics_view(ranking)),
        )
        if not self._built.count():
            self._show(self.loader)

    def _show(self, view: QWidget) -> None:
        self.view = view
        if self._stack.indexOf(view) < 0:
            self._built.addWidget(view)
            for one_card in view.findChildren(Highlight):
                one_card.lead_to(self.open_player)
            for figures in view.findChildren(FiguresView):
                NameLinks(figures, self.open_player).know(
                    one.name for one in (self.report.players if self.report else ())
                )
        self._stack.setCurrentWidget(self._built_holder if self._built.count() else view)
        self._tab_row.lead_into(view)

    def _no_standings(self, report: SeasonReport) -> QWidget:
        if report.nights:
            show = button(_("Show the nights"), lambda: self.tabs.setCurrentIndex(NIGHTS), "primary")
            return empty_card(_("No standings yet"), _("Every night of this season is left out of the ranking."), show)
        paper = button(_("Night from paper …"), self.add_paper_night, "primary")
        return empty_card(_("No standings yet"), _("No night yet. Play one, or type in an old one from paper."), paper)

    def _keys(self) -> list[str]:
        return [one.key for one in self.report.rankings] if self.report else []

    def _shown_key(self) -> str | None:
        return self.ranking.key if self.ranking else None

    def _edit_settings(self) -> None:
        archive, year = self._context.archive, datetime.date.today().year
        # Money belongs to a season, and a treasurer sets it before the first night.
        if first := not archive.seasons():
            self._context.attempt(lambda: self.show_season(begin_season(archive, str(year), datetime.date(year, 1, 1))))
        saved = SettingsDialog(self, archive, self.season_id, self._keys(), self._shown_key()).run()
        if first and not saved and self.season_id is not None:
            self._context.attempt(partial(archive.undo, ARCHIVE))

    def _copy(self, as_picture: bool) -> None:
        on_demand.paper.copy_season(self._context, self.season_id, self._shown_key(), as_picture)

    def print_shown(self) -> None:
        on_demand.paper.print_season(self._context, self.season_id, self._shown_key())

    def export_shown(self) -> None:
        on_demand.exporting.export_season(self._context, self.season_id)
