"""Setting a tournament up, and changing it later."""

from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox

from scorekeeper import limits
from scorekeeper.app.desk import Desk
from scorekeeper.app.editing import Editing
from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from scorekeeper.tournament.model import decode_settings
from ui.desktop.kit.basics import button, card, clear, column, holder, label, row
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import DateField, Details, SeasonField, form, typed_over
from ui.desktop.kit.page import Page
from ui.desktop.kit.theme import font
from ui.desktop.rules.chooser import RulesChooser
from ui.desktop.rules.round_length import RoundLength
from ui.desktop.tournament.settings import MoreSettings

_USUAL_ROUNDS = 3


class SetupPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.name = QLineEdit(maxLength=limits.TITLE_LETTERS, placeholderText=_("such as Preisdoppelkopf at the inn"))
        self.name.setFont(font(18))
        self.games = {key: ActionChip(one.title, partial(self.choose, one), pixels=17) for key, one in GAMES.items()}
        games = holder(row(*self.games.values()))
        games.setFixedHeight(46)
        self.rules = RulesChooser(context)
        self.rounds = QSpinBox(minimum=1, maximum=limits.ROUNDS, value=_USUAL_ROUNDS)
        self.rounds.setMaximumWidth(110)
        typed_over(self.rounds)
        self.length = RoundLength(next(iter(GAMES.values())), self.rules)
        self.counts = QCheckBox(_("Counts for the season"))
        self.day, self.season = DateField(), SeasonField(context.archive, "")
        self.day.dateChanged.connect(self._suggest_season)
        self._suggest_season()
        self._settings = column()
        when = row((form((_("Date"), self.day)), 1), (form((_("Season"), self.season)), 1), spacing=24)
        self._more = holder(column(self._settings, when))
        self._more.hide()
        self.unfold = button(_("Clock, Startgeld, prizes, ranking …"), self._unfold, "quiet")
        self.start = ActionChip(_("On to the sign-up") + "  ↵", self.begin, tone="primary", pixels=18)
        self.start.setFixedHeight(52)
        rounds = holder(row(self.rounds, (self.length, 1), self.counts, spacing=24))
        self.rounds.setAccessibleName(_("Rounds"))
        asked = form((_("Title"), self.name), (_("Game"), games), (_("Rules"), self.rules), (_("Rounds"), rounds))
        weekly = _("For a club's ordinary evening, choose the game on the start page and tick who is here.")
        self._heading = holder(
            row(label(_("New tournament"), "title", wrap=False), None, label(weekly, "muted", wrap=False))
        )
        parts = self._heading, asked, row(self.unfold, None), self._more, self.start
        sheet = card(column(*parts, margin=22, spacing=12))
        sheet.setFixedWidth(900)
        self.setLayout(row(None, column(None, sheet, None, None), None, margin=8))
        self.setFocusProxy(self.name)
        self.choose(next(iter(GAMES.values())))

    def title(self) -> str:
        return _("New tournament")

    def choose(self, game: AnyGame) -> None:
        self._game = self.length.game = game
        for key, chip in self.games.items():
            chip.set(chosen=key == game.key)
        self.rules.set_game(game)
        if preset := game.tournament_rules.preset:
            self.rules.set_rules(game.presets[preset])
        clear(self._settings)
        self.more = MoreSettings(game.key, decode_settings(game.key, {"rounds": _USUAL_ROUNDS}))
        self._settings.addWidget(self.more)

    def _unfold(self) -> None:
        # A small laptop has no room for both, and the window's head says the same.
        self._heading.hide()
        self._more.show()
        self.more.minutes.setFocus()
        self.more.minutes.selectAll()
        self.unfold.hide()

    def _suggest_season(self) -> None:
        self.season.setCurrentText(self._context.archive.season_for(self.day.day()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.begin()
        else:
            super().keyPressEvent(event)

    def begin(self) -> None:
        def create() -> None:
            self.length.hands.interpretText()
            what = self._game.key, self.rules.rules(), self.name.text(), self.day.day(), self.season.name() or None
            settings = {"rounds": self.rounds.value(), **self.more.changes()}
            desk = Desk.create(self._context.archive, *what, ranked=self.counts.isChecked(), **settings)
            desk.close()
            self._context.open_night(desk.id)

        if self.day.is_meant():
            self._context.attempt(create)


def edit_settings(context: Context, desk: Desk) -> None:
    def stored() -> dict[str, Any]:
        now = desk.tournament
        head = {"title": now.title, "date": now.date, "rules": now.rules, "ranked": desk.stored.ranked}
        return head | structs.asdict(now.settings)

    old, editing = desk.tournament, Editing(stored)
    details, more, rules = Details(old.date, old.title), MoreSettings(old.game, old.settings), RulesChooser(context)
    rules.set_game(GAMES[old.game])
    rules.set_rules(old.rules)
    rounds = QSpinBox(minimum=max(1, desk.round), maximum=limits.ROUNDS, value=old.settings.rounds)
    rounds.setMaximumWidth(110)
    typed_over(rounds)

    rounds.setAccessibleName(_("Rounds"))
    length, counts = RoundLength(GAMES[old.game], rules), QCheckBox(_("Counts for the season"))
    counts.setChecked(desk.stored.ranked)
    offered = details.date()

    def apply() -> None:
        length.hands.interpretText()
        edited = {"title": details.title.text(), "rules": rules.rules(), "rounds": rounds.value(), **more.changes()}
        edited |= {"date": old.date if details.date() == offered else details.date(), "ranked": counts.isChecked()}
        now = stored()
        changes = {key: one for key, one in editing.result(editing.shown | edited).items() if one != now[key]}
        ranked = changes.pop("ranked", None)
        desk.configure(**changes)
        if ranked is not None:
            context.archive.rank_nights([desk.id], ranked)

    asked = form((_("Rules"), rules), (_("Rounds"), holder(row(rounds, (length, 1), counts, spacing=24))))
    Dialog(context.window, _("Settings"), 900).ask(details, asked, more, yes=_("Apply"), action=apply)
