"""Beginning a night: who plays, in which seats, who deals first, and by which rules.

With more players than a table holds, it becomes an evening at several tables.
"""

from functools import cached_property, partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QStackedLayout, QVBoxLayout

from scorekeeper import limits
from scorekeeper.app.desk.evening import Evening, last_at_tables, last_evening, needs_several_tables
from scorekeeper.app.desk.year import years_order
from scorekeeper.errors import Refused
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical, known_spelling
from scorekeeper.tournament.model import Tournament
from ui.desktop.home.seat_plan import SeatPlan
from ui.desktop.home.several_tables import SeveralTables
from ui.desktop.kit.basics import Item, Text, button, card, clear, column, holder, label, row, scrolling
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.context import Context
from ui.desktop.kit.fields import Details, SeasonField
from ui.desktop.kit.page import Page
from ui.desktop.kit.theme import scale
from ui.desktop.rules.chooser import RulesChooser
from ui.desktop.rules.round_length import RoundLength


def _section(heading: str, *items: Item) -> QVBoxLayout:
    return column(label(heading, "heading"), *items, margin=18, spacing=12)


class NewNightPage(Page):
    def __init__(self, context: Context, game: AnyGame) -> None:
        super().__init__()
        self._context, self._game = context, game
        self.players: list[str] = []
        self.dealer: str | None = None
        everyone = context.archive.players()
        self._all_names = [player.name for player in everyone]

        self.name = QLineEdit(placeholderText=_("Type a name, then Enter"), maxLength=limits.NAME_LETTERS)
        self.name.setAccessibleName(_("Name"))
        self.name.setMinimumHeight(42)
        self.name.returnPressed.connect(lambda: self._add_typed() if self.name.text().strip() else self.begin())
        self.known: dict[str, ActionChip] = {}
        self._grid = grid = QGridLayout()
        at_tables, regulars = last_at_tables(context.archive, game.key)
        names = [one.name for one in everyone if not one.retired]
        # A club finds its names in the same places every week.
        names = sorted(names, key=alphabetical) if at_tables else names
        for name in sorted(names, key=lambda name: name not in regulars):
            self._offer(name)
        who = _section(_("Who is playing?"), row(self.name, button(_("Add"), self._add_typed)))
        latest = context.archive.latest_nights(1, game=game.key, tournaments=False)
        if last := at_tables or next((list(one.head.players) for one in latest), []):
            who.addWidget(button(_("The same as last time"), partial(self._seat, last), "quiet"))
        who.addWidget(scrolling(holder(column(grid, None))), 1)

        self._seats = column(spacing=6)
        self._plan = SeatPlan()
        order = _section(_("Seats, clockwise"), self._seats, (self._plan, 1))
        self.tables, self._middle = SeveralTables(), QStackedLayout()

        self.rules = RulesChooser(context)
        self.rules.set_game(game)
        if latest and not latest[0].head.from_paper and context.archive.default_rules(game) is None:
            self.rules.set_rules(latest[0].head.rules)
        self.length = RoundLength(game, self.rules)
        # The rules that the page has put in itself, and for which kind of night.
        self._offered: tuple[Rules, bool] = self.rules.rules(), False
        self._for_one_table = self.rules.rules()
        self.rules.changed.connect(self._show_seats)
        self.details = Details(None, "")
        self.season = SeasonField(context.archive, "")
        self.details.day.dateChanged.connect(self._suggest_season)
        self._suggest_season()
        self.missing = label(role="muted")
        self.start = ActionChip(_("Let's play") + "  ↵", self.begin, tone="primary", pixels=19)
        self.start.setFixedHeight(60)
        season = column(label(_("Season"), "muted"), self.season, spacing=2)
        how = _section(_("Rules"), self.rules, self.length, self.details, season, None, self.missing, self.start)

        self.setLayout(row((card(who), 8), (card(column(self._middle)), 11), (card(how), 11), spacing=14, margin=20))
        self._middle.addWidget(holder(order))
        self._middle.addWidget(self.tables)
        self.setFocusProxy(self.name)
        self._show_seats()

    def _offer(self, name: str) -> None:
        at = len(self.known)
        self.known[name] = chip = ActionChip(name, partial(self.toggle, name))
        chip.setFixedHeight(42)
        self._grid.addWidget(chip, at // 2, at % 2)
        self._grid.setColumnStretch(at % 2, 1)

    @cached_property
    def _last_evening(self) -> Tournament | None:
        return last_evening(self._context.archive, self._game.key)

    @property
    def _is_evening(self) -> bool:
        return needs_several_tables(self._game, self.rules.rules(), len(self.players))

    def _evening(self) -> Evening:
        return Evening(self._game.key, self.rules.rules(), tuple(self.players), self._last_evening)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Labels and fields grow with the window, as the chips between them do."""
        grown = min(scale(self), 1.25)
        sizes = f"* {{ font-size: {14 * grown:.0f}px }} QLabel[role=heading] {{ font-size: {17 * grown:.0f}px }}"
        if sizes != self.styleSheet():
            self.setStyleSheet(sizes)

    def title(self) -> str:
        return _("{game} · New night").format(game=self._game.title)

    def _suggest_season(self) -> None:
        self.season.setCurrentText(self._context.archive.season_for(self.details.date()))

    def _add_typed(self) -> None:
        name = known_spelling(self.name.text(), self.players + self._all_names)
        if name in self.players:
            self._context.say(_("{name} is already at the table.").format(name=name))
        elif name:
            self._seat([*self.players, name])
            if name in self.players:
                self.name.clear()
        self.name.setFocus()

    def toggle(self, name: str) -> None:
        others = [other for other in self.players if other != name]
        self._seat(others if name in self.players else [*others, name])

    def shift(self, name: str, steps: int) -> None:
        players = [other for other in self.players if other != name]
        players.insert((self.players.index(name) + steps) % len(self.players), name)
        self._seat(players)

    def deal_first(self, name: str) -> None:
        self.dealer = name
        self._show_seats()

    def _seat(self, players: list[str]) -> None:
        if len(players) > (most := limits.TOURNAMENT_PLAYERS):
            self._context.say(_("A tournament holds at most {limit} players.").format(limit=most))
            return
        self.players = players
        if (several := self._is_evening) != self._offered[1]:
            self._turn_into(several)
        self._show_seats()

    def _turn_into(self, several: bool) -> None:
        """An evening is set up as the last one was. Rules that were chosen here stay."""
        untouched, last = self.rules.rules() == self._offered[0], self._last_evening
        if last and several:
            self.tables.choose(last.settings.seeded)
        offered = last.rules if last and several else self._for_one_table
        self._offered = offered, several
        if untouched:
            self.rules.set_rules(offered)

    def _first(self) -> int:
        return self.players.index(self.dealer) if self.dealer in self.players else 0

    def _show_seats(self) -> None:
        if not self.length.hands.hasFocus():
            self.name.setFocus()
        several = self._is_evening
        self._middle.setCurrentIndex(several)
        self.length.setVisible(several)
        # Without the list of seats, a name that was typed could not be taken away again.
        for name in [name for name in self.players if several and name not in self.known]:
            self._offer(name)
        for name, chip in self.known.items():
            chip.set(chosen=name in self.players)
        clear(self._seats)
        if not several:
            self._list_seats()
        self.missing.setText(self._obstacle())
        self.start.setEnabled(not self.missing.text())
        if several:
            self.tables.show_tables(len(self.players), () if self.missing.text() else self._evening().table_sizes())

    def _list_seats(self) -> None:
        for at, name in enumerate(self.players):
            first = at == self._first()
            deals = ActionChip(_("deals first"), partial(self.deal_first, name), "", "gold" if first else "quiet", 13)
            deals.set(chosen=first)
            if not self._game.has_dealer:
                deals.hide()
            line = row((Text(f"{at + 1}  {name}", 17, bold=True), 1), deals, spacing=2, margin=(12, 3, 3, 3))
            for sign, words, action in (
                ("↑", _("Move {name} up"), partial(self.shift, name, -1)),
                ("↓", _("Move {name} down"), partial(self.shift, name, 1)),
                ("✕", _("Remove {name}"), partial(self.toggle, name)),
            ):
                chip = ActionChip(sign, action, tone="quiet")
                chip.setAccessibleName(words.format(name=name))
                line.addWidget(chip)
            self._seats.addWidget(card(line, "well"))
        if not self.players:
            self._seats.addWidget(label(_("Add the players in the order they sit."), "muted"))
        elif len(self.players) == self._game.most_players > 2:
            self._seats.addWidget(label(_("With one more, it becomes an evening at several tables."), "muted"))
        self._plan.show_seats(self.players, self._first(), self._game.player_range(self.rules.rules())[0])

    def _obstacle(self) -> str:
        lacking = self._game.player_range(self.rules.rules())[0] - len(self.players)
        if lacking > 0:
            return plural("{count} more player, please.", "{count} more players, please.", lacking)
        try:
            self._evening().table_sizes() if self._is_evening else self._score()
        except Refused as refusal:
            return refusal.cause
        return ""

    def _score(self) -> Score:
        players = (*self.players[self._first() :], *self.players[: self._first()])
        date, title = self.details.date(), self.details.title.text().strip()
        return score(Night(game=self._game.key, players=players, rules=self.rules.rules(), date=date, title=title))

    def begin(self) -> None:
        if self.name.text().strip():
            self._add_typed()
        if self.start.isEnabled() and self.details.day.is_meant():
            self._context.attempt(self._begin_evening if self._is_evening else self._begin_night)

    def _begin_night(self) -> None:
        self._context.open_night(self._context.archive.begin_night(self._score(), self.season.name() or None).id)

    def _begin_evening(self) -> None:
        self.length.hands.interpretText()
        archive, date = self._context.archive, self.details.date()
        season = self.season.name() or archive.season_for(date)
        order = years_order(archive, season, self._game, self.rules.rules()) if self.tables.by_table.chosen else None
        desk = self._evening().begin(archive, self.details.title.text(), date, season, order)
        try:
            desk.rounds.draw()
        finally:
            # A fixed table that tonight's few do not fill is mended at the desk.
            desk.close()
            self._context.open_night(desk.id)
