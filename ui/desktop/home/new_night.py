"""Beginning a night: who plays, in which seats, who deals first, and by which rules."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QVBoxLayout

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _, plural
from scorekeeper.names import known_spelling
from ui.desktop.home.seat_plan import SeatPlan
from ui.desktop.kit.basics import Item, Text, button, card, clear, column, holder, label, row, scrolling
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.context import Context
from ui.desktop.kit.fields import Details, SeasonField
from ui.desktop.kit.page import Page
from ui.desktop.kit.theme import scale
from ui.desktop.rules.chooser import RulesChooser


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
        self.known = {
            one.name: ActionChip(one.name, partial(self.toggle, one.name)) for one in everyone if not one.retired
        }
        grid = QGridLayout()
        for at, chip in enumerate(self.known.values()):
            chip.setFixedHeight(42)
            grid.addWidget(chip, at // 2, at % 2)
            grid.setColumnStretch(at % 2, 1)
        who = _section(_("Who is playing?"), row(self.name, button(_("Add"), self._add_typed)))
        latest = context.archive.latest_nights(1, game=game.key, tournaments=False)
        for last in latest:
            who.addWidget(button(_("The same as last time"), partial(self._seat, list(last.head.players)), "quiet"))
        who.addWidget(scrolling(holder(column(grid, None))), 1)

        self._seats = column(spacing=6)
        self._plan = SeatPlan()
        order = _section(_("Seats, clockwise"), self._seats, (self._plan, 1))

        self.rules = RulesChooser(context)
        self.rules.set_game(game)
        if latest and not latest[0].head.from_paper and context.archive.default_rules(game) is None:
            self.rules.set_rules(latest[0].head.rules)
        self.rules.changed.connect(self._show_seats)
        self.details = Details(None, "")
        self.season = SeasonField(context.archive, "")
        self.details.day.dateChanged.connect(self._suggest_season)
        self._suggest_season()
        self.missing = label(role="muted")
        self.start = ActionChip(_("Let's play") + "  ↵", self.begin, tone="primary", pixels=19)
        self.start.setFixedHeight(60)
        season = column(label(_("Season"), "muted"), self.season, spacing=2)
        how = _section(_("Rules"), self.rules, self.details, season, None, self.missing, self.start)

        self.setLayout(row((card(who), 8), (card(order), 11), (card(how), 11), spacing=14, margin=20))
        self.setFocusProxy(self.name)
        self._show_seats()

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
        if len(players) > (most := self._game.most_players):
            self._context.say(_("The table is full: {count} at the most.").format(count=most))
            return
        self.players = players
        self._show_seats()

    def _first(self) -> int:
        return self.players.index(self.dealer) if self.dealer in self.players else 0

    def _show_seats(self) -> None:
        self.name.setFocus()
        clear(self._seats)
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
        self._plan.show_seats(self.players, self._first(), self._game.player_range(self.rules.rules())[0])
        for name, chip in self.known.items():
            chip.set(chosen=name in self.players)
        self.missing.setText(self._obstacle())
        self.start.setEnabled(not self.missing.text())

    def _obstacle(self) -> str:
        lacking = self._game.player_range(self.rules.rules())[0] - len(self.players)
        if lacking > 0:
            return plural("{count} more player, please.", "{count} more players, please.", lacking)
        try:
            self._score()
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
            context, season = self._context, self.season.name() or None
            context.attempt(lambda: context.open_night(context.archive.begin_night(self._score(), season).id))
