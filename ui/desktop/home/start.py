"""The start page: continue a night, begin one, or open an earlier one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from ui.desktop import on_demand
from ui.desktop.home.group_switch import GroupSwitch
from ui.desktop.home.tiles import GameTile, NightTile
from ui.desktop.kit.basics import button, card, clear, column, fill, holder, label, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.page import Page

_AT_ONCE = 12


class StartPage(Page):
    game_chosen = Signal(object)
    tournament_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._wanted = _AT_ONCE
        self.games = {key: GameTile(game) for key, game in GAMES.items()}
        self.nights: list[NightTile] = []
        for key, tile in self.games.items():
            tile.clicked.connect(lambda _checked=False, key=key: self.game_chosen.emit(GAMES[key]))
        self._list = column(spacing=10)
        self._season = button(_("Season and statistics"), lambda: context.season_wanted.emit(None), "primary")
        importing = button(_("Import …"), lambda: on_demand.importing.import_files(context))
        heading = row(label(_("Your nights"), "title", wrap=False), None, importing, self._season)
        self.tournament = button(_("Several tables? Run a tournament …"), self.tournament_wanted.emit)
        self.tournament.setMinimumHeight(46)
        tiles = ((tile, 1) for tile in self.games.values())
        left = column(label(_("What are you playing?"), "title"), *tiles, self.tournament, spacing=14)
        right = column(heading, (scrolling(holder(self._list)), 1), spacing=14)
        self.groups = GroupSwitch(context, self)
        self.setLayout(column(self.groups, (row((left, 2), (right, 3), spacing=32), 1), spacing=18, margin=28))

    def title(self) -> str:
        return "Scorekeeper"

    def refresh(self) -> None:
        # Qt would pass a removed tile's focus on to Undo, where the next Enter takes back an import.
        focused = isinstance(self.window().focusWidget(), NightTile)
        self.groups.refresh()
        clear(self._list)
        stored = self._context.archive.latest_nights(self._wanted + 1)
        self.nights = []
        for one in stored[: self._wanted]:
            score = one.counted()
            tile = NightTile(score, self._context.archive.rules_name(score.game, score.head.rules))
            tile.clicked.connect(lambda _checked=False, night_id=one.id: self._context.open_night(night_id))
            self.nights.append(tile)
        self.nights.sort(key=lambda tile: not tile.running)
        fill(self._list, *self.nights)
        if len(stored) > self._wanted:
            self._list.addWidget(button(_("Earlier nights"), self._show_more, "quiet"))
        if not stored:
            self._list.addWidget(self._welcome())
        self._list.addStretch(1)
        running = [tile for tile in self.nights if tile.running]
        first = running[0] if running else next(iter(self.games.values()))
        self.setFocusProxy(first)
        if focused:
            # Behind a dialog, a tile that is not shown yet cannot take it.
            first.show()
            self.setFocus()

    def _show_more(self) -> None:
        self._wanted += 2 * _AT_ONCE
        self.refresh()

    def _welcome(self) -> QWidget:
        return card(
            column(
                label(_("Welcome to the table!"), "heading"),
                label(_("Choose a game on the left and name the players. Every hand is saved as you enter it.")),
                label(
                    _("The demo has a sample season and a night in progress. Nothing you do there is kept."), "muted"
                ),
                row(button(_("Try the demo"), self._context.demo_wanted.emit, "primary"), None),
                label(_("Years of results in a spreadsheet? Drop the file on this window."), "muted"),
                spacing=14,
                margin=24,
            )
        )
