"""A player's page: whose, which season and game, and the tabs about them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from scorekeeper.app.careers import Careers, prepare_careers
from scorekeeper.app.reports import PreparedReport
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.player.account import balance_fact
from scorekeeper.season.player.facts import Behind
from scorekeeper.season.player.luck import Luck
from scorekeeper.season.player.overview import seasons_table
from scorekeeper.season.player.profile import Profile
from scorekeeper.text import left_to_right
from ui.desktop import on_demand
from ui.desktop.kit.basics import add_item, button, clear, column, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.page import Page
from ui.desktop.season.cards import empty_card
from ui.desktop.season.header import SeasonTabs, chooser
from ui.desktop.season.loader import Loader
from ui.desktop.season.player import views
from ui.desktop.season.player.course_chart import CourseChart
from ui.desktop.season.player.luck_view import LuckView
from ui.desktop.season.player.nights_dialog import NightsDialog
from ui.desktop.season.player.widgets import Tile

OVERVIEW, RECORDS, COMPANY, LUCK, ACCOUNT = range(5)


@dataclass
class Visit:
    """What the page shows. It outlives the page, so that the way back from a night ends where it began."""

    player_id: int
    season_id: int | None
    key: str | None = None
    tab: int = OVERVIEW
    by_hand: bool | None = None


class PlayerPage(Page):
    """`careers` is None while nights are being counted, and `profile` where he has no night to show."""

    def __init__(self, context: Context, visit: Visit) -> None:
        super().__init__()
        self._context, self.visit = context, visit
        self.careers: Careers | None = None
        self.profile: Profile | None = None
        self.name = ""
        self._keys: list[str] = []
        self.players = chooser(_("Player"), lambda player_id: self._turn(player_id=player_id))
        self.seasons = chooser(_("Season"), lambda season_id: self._turn(season_id=season_id))
        self.review = button(_("Year in review …"), self.print_shown, "primary")
        self.share = QPushButton(_("Review as a picture"))
        menu = QMenu(self.share)
        add_item(menu, _("Copy for the chat"), lambda: self._review(on_demand.paper.copy_review))
        add_item(menu, _("Save as a picture …"), lambda: self._review(on_demand.paper.save_review))
        self.share.setMenu(menu)
        captions = _("Overview"), _("Records and play"), _("With and against"), _("Skill or luck?"), _("Money")
        self._tab_row = SeasonTabs(_("Part of the player's page"), captions, lambda key: self._turn(key=key))
        self.tabs = self._tab_row.tabs
        self.tabs.setCurrentIndex(visit.tab)
        self.tabs.currentChanged.connect(lambda tab: self._turn(tab=tab))
        self._built = column()
        self.loader = Loader(self.refresh)
        self.view: QWidget = self.loader
        top = row(self.players, self.seasons, None, self.share, self.review)
        self.setLayout(column(top, self._tab_row, (self.loader, 1), (self._built, 1), spacing=10, margin=16))

    def title(self) -> str:
        return self.name or _("Player")

    def again(self) -> Callable[[], Page]:
        return partial(PlayerPage, self._context, self.visit)

    def take_focus(self) -> None:
        self.tabs.setFocus()

    def refresh(self) -> None:
        self.careers = None
        try:
            prepared, count = prepare_careers(self._context.archive)
            self.loader.load(len(prepared.uncounted), count, partial(self._loaded, prepared))
        except Refused as refusal:
            self.loader.stop(str(refusal))
        if self.careers is None:
            self._turn()

    def _loaded(self, prepared: PreparedReport, careers: Careers) -> None:
        prepared.keep()
        self.careers = careers
        self.players.clear()
        for player in sorted(careers.players, key=lambda one: (one.retired, alphabetical(one.name))):
            self.players.addItem(left_to_right(player.name), player.id)
        self.seasons.clear()
        for season_id, report in careers.reports.items():
            self.seasons.addItem(report.name, season_id)
        self._turn()

    def _turn(self, **chosen: object) -> None:
        vars(self.visit).update(chosen)
        clear(self._built)
        self.profile, self._keys = None, []
        self.view = self._view(self.careers) if self.careers else self.loader
        self.loader.setVisible(self.view is self.loader)
        if self.view is not self.loader:
            self._built.addWidget(self.view)
        for widget in (self.review, self.share):
            widget.setEnabled(self.profile is not None)
        self._tab_row.show_games(self._keys, self.profile.key if self.profile else None)
        self._tab_row.lead_into(self.view)
        self.turned.emit()

    def _view(self, careers: Careers) -> QWidget:
        visit = self.visit
        if visit.season_id not in careers.reports:
            visit.season_id = None
        self.seasons.setCurrentIndex(list(careers.reports).index(visit.season_id))
        self.players.setCurrentIndex(self.players.findData(visit.player_id))
        self.name = name = next((one.name for one in careers.players if one.id == visit.player_id), "")
        if not name:
            return empty_card(_("This player is no longer there"), _("Choose a player above."))
        ledger = careers.reports[visit.season_id].ledger
        ledger = ledger if ledger and name in ledger.names else None
        self.tabs.blockSignals(True)
        self._tab_row.offer_tab(ACCOUNT, ledger is not None)
        visit.tab = OVERVIEW if visit.tab == ACCOUNT and not ledger else visit.tab
        self.tabs.setCurrentIndex(visit.tab)
        self.tabs.blockSignals(False)
        if keys := careers.keys(name, visit.season_id):
            self.profile = careers.profile(name, visit.season_id, visit.key if visit.key in keys else keys[0])
        if ledger and visit.tab == ACCOUNT:
            return views.account_view(ledger, name, self._context.open_night)
        if (profile := self.profile) is None:
            return self._nothing(careers)
        self._keys = keys if len(careers.reports[None].rankings) > 1 else []
        if visit.tab == RECORDS:
            return views.records_view(profile, self.open_nights)
        if visit.tab == COMPANY:
            return views.company_view(profile, self.open_nights)
        if visit.tab == LUCK:
            return LuckView(Luck(profile, visit.by_hand), self.open_nights, lambda one: self._turn(by_hand=one))
        whole, open_night = careers.profile(name, None, profile.key), self._context.open_night
        chart = CourseChart(whole, careers.names, visit.season_id, open_night)
        balance = Tile(balance_fact(ledger, name), partial(self._turn, tab=ACCOUNT)) if ledger else None
        seasons = seasons_table(careers.seasons(name, profile.key))
        return views.overview_view(profile, chart, seasons, balance, self.open_nights, open_night)

    def _nothing(self, careers: Careers) -> QWidget:
        elsewhere = careers.keys(self.name, None)
        others = [button(_("Show all time"), partial(self._turn, season_id=None), "primary")] if elsewhere else []
        text = _("{name} has played no night that counts here.").format(name=self.name)
        return empty_card(_("Nothing to tell yet"), text, *others)

    def open_nights(self, behind: Behind, name: str = "") -> None:
        dialog = NightsDialog(self, name or self.name, behind, self.careers.names if self.careers else {})
        if dialog.run():
            self._context.open_night(dialog.chosen)

    def _review(self, action: Callable[[Context, Profile], object]) -> None:
        if self.profile:
            action(self._context, self.profile)

    def print_shown(self) -> None:
        self._review(on_demand.paper.print_review)

    def export_shown(self) -> None:
        on_demand.exporting.export_season(self._context, self.visit.season_id)
