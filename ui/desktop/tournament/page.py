"""The desk: one page for the sign-up, each round and the prize-giving, with one button for what comes next."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMenu, QStackedLayout

from scorekeeper.app.desk import FoundSeat
from scorekeeper.i18n import _, plural
from scorekeeper.records import StoredTournament
from scorekeeper.text import DOT, listed
from scorekeeper.tournament.report import ranking_title
from ui.desktop import on_demand
from ui.desktop.kit.basics import Text, button, card, column, holder, label, row
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import ask
from ui.desktop.kit.page import Keys, Page
from ui.desktop.kit.theme import scale
from ui.desktop.tournament.actions import Actions
from ui.desktop.tournament.clock import ClockButton
from ui.desktop.tournament.evening_result import EveningResult
from ui.desktop.tournament.lot import settle_ties
from ui.desktop.tournament.menus import DeskMenus
from ui.desktop.tournament.prizes import PrizesView
from ui.desktop.tournament.projector_owner import ProjectorOwner
from ui.desktop.tournament.round_view import RoundView
from ui.desktop.tournament.side import Side
from ui.desktop.tournament.sign_up import SignUpView

# With more rounds than this, the strip has only numbers for those not in view.
_NAMED_ROUNDS = 3
_ROUNDS_IN_STRIP = 5
# A longer title leaves no room for the number of players.
_TITLE_LETTERS = 34
_NAMED_CARDS = 12


class DeskPage(Page):
    """`shown` is the stage in view: 0 for the sign-up, a round's number, or one more for the prize-giving."""

    _changed = Signal(object)

    def __init__(self, context: Context, stored: StoredTournament, shown: int | None = None) -> None:
        super().__init__()
        self._context, self.scope = context, stored.id
        self.projector_owner = ProjectorOwner.of(context, stored)
        self.desk = desk = self.projector_owner.desk
        hear = self._changed.emit
        desk.listeners.append(hear)
        self._changed.connect(self._heard)
        self.destroyed.connect(lambda: desk.listeners.remove(hear))
        self.acts = Actions(context, desk)
        self._menus = DeskMenus(context, self.projector_owner, self.acts, self._show_cards)
        self._marks = self._where_it_stands()
        self.shown = self._marks[0] if shown is None else shown

        self.headline, self.remark = Text(pixels=23, bold=True), Text(pixels=13, colour="muted")
        self.clock = ClockButton(desk, self._menus.toggle_clock)
        self.next = ActionChip("", self.go_on, "F5", "primary", 16)
        self._top = holder(row((column(self.headline, self.remark, spacing=0), 1), self.clock, self.next))
        self.sign_up, self.tables = SignUpView(context, desk, self.acts), RoundView(context, desk, self.acts)
        self.prizes, self.side = PrizesView(desk), Side(desk, self.acts)
        self.result: EveningResult | None = None
        self.wrong_cards = label()
        self.reprint = button(_("Print these cards …"), self._menus.print_wrong_cards, "primary")
        self.mended = button(_("Corrected by hand"), self._accept_cards, "quiet")
        self._notice = card(row((self.wrong_cards, 1), self.mended, self.reprint, margin=(12, 6, 8, 6)), "notice")
        self._stack = QStackedLayout()
        self.setLayout(
            row((column(self._top, self._notice, (self._stack, 1)), 31), (self.side, 9), spacing=10, margin=10)
        )
        for view in (self.sign_up, self.tables, self.prizes):
            self._stack.addWidget(view)
        self.side.setMinimumWidth(300)
        self.side.found.connect(self.tables.point_at)
        self.side.seat_picked.connect(self._go_to_seat)
        self.side.known_picked.connect(self._add_known)
        self.sign_up.name.textChanged.connect(self.side.narrow_known)
        for keys, action in (
            ("Ctrl+C", self._menus.copy_ranking),
            ("Ctrl+F", self._search),
            ("Esc", self._escape),
            ("F2", self._open_table),
            ("F5", self.go_on),
            ("F6", self._menus.toggle_clock),
            ("F7", self.acts.latecomer),
            ("F9", self.projector_owner.open_projector),
            ("Ctrl+PgUp", lambda: self._visit(self.shown - 1)),
            ("Ctrl+PgDown", lambda: self._visit(self.shown + 1)),
        ):
            QShortcut(QKeySequence(keys), self, autoRepeat=False).activated.connect(action)
        self._show()

    # What the window asks

    def title(self) -> str:
        standings = self.desk.standings
        count = len(standings.ranking if standings.finished else standings.tournament.present)
        whole = self.desk.title + DOT + plural("{count} player", "{count} players", count)
        return whole if len(whole) <= _TITLE_LETTERS else self.desk.title

    def occasion(self) -> str:
        return self.desk.tournament.kind

    def phases(self) -> list[tuple[str, bool]]:
        out, phases = {at for at, _table in (*self.desk.rounds.missing(), *self.desk.results.wrong_sums())}, []
        stages = self.desk.stages()
        for at in self._strip():
            stage = stages[at]
            short = stage.round and at != self.shown and self.desk.settings.rounds > _NAMED_ROUNDS
            sign = "" if stage.state != "done" else "! " if at in out else "✓ "
            phases.append((sign + (str(at) if short else stage.label), at == self.shown))
        return phases

    def _strip(self) -> list[int]:
        """Of many rounds, those around the one in view."""
        count = self.desk.settings.rounds
        first = max(1, min(self.shown - _ROUNDS_IN_STRIP // 2, count + 1 - _ROUNDS_IN_STRIP))
        return [0, *range(first, min(first + _ROUNDS_IN_STRIP, count + 1)), count + 1]

    def choose_phase(self, at: int) -> None:
        self._visit(self._strip()[at])

    def _visit(self, at: int) -> None:
        if self._exists(at):
            self._turn_to(at)
        elif 0 < at <= self.desk.settings.rounds:
            self._context.say(_("Round {round} has not been drawn.").format(round=at))

    def menus(self) -> dict[str, Callable[[QMenu], None]]:
        menus = self._menus
        return {"tournament": menus.fill_tournament, "projector": menus.fill_projector, "print": menus.fill_print}

    def keys(self) -> list[tuple[str, Keys]]:
        keys = [
            ("5 ↵ 18 ↵ −4 ↵ …", _("A table's number, then its totals in seat order")),
            ("↑", _("Back to the total before")),
            (_("Ctrl+Enter"), _("Enter totals that do not add up")),
            ("Esc", _("Clear the totals and the search")),
            ("F2", _("Score the chosen table hand by hand")),
            ("F5", _("The next step")),
            ("F6", _("Stop or start the clock")),
            ("F7", _("A latecomer")),
            ("F9", _("Open the projector")),
            (_("Ctrl+F"), _("Find a player")),
            (_("Ctrl+PgUp, Ctrl+PgDn"), _("An earlier or a later round")),
            ("Alt+T, Alt+M, Alt+P", _("Tournament, Projector and Print menus")),
        ]
        return [(_("At the desk"), keys)]

    def take_focus(self) -> None:
        view = self._stack.currentWidget()
        if view is self.sign_up:
            self.sign_up.setFocus()
        elif view is self.tables and self.tables.begun:
            bar = self.tables.bar
            (bar.boxes or [bar.number])[0].take()
        else:
            # Not the button: one Enter too many after the last sheet would begin the next round.
            self.setFocus()

    def discard_input(self) -> bool:
        if cleared := self.tables.bar.isVisible() and self.tables.bar.clear():
            self._context.say(_("The entry was cleared. Nothing on the sheet has changed."))
        return cleared

    def print_shown(self) -> None:
        menu = QMenu(self)
        self._menus.fill_print(menu)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.next.mapToGlobal(self.next.rect().bottomLeft()))

    def export_shown(self) -> None:
        self._menus.export()

    def save_file(self) -> None:
        self._menus.save_file()

    # Showing

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        grown = scale(self)
        self._top.setFixedHeight(round(48 * grown))
        self.clock.setFixedWidth(round(220 * grown))
        self.next.setMinimumWidth(round(200 * grown))

    def _where_it_stands(self) -> tuple[int, int, bool]:
        now = next(at for at, stage in enumerate(self.desk.stages()) if stage.state == "now")
        return now, self.desk.round, self.desk.standings.finished

    def _exists(self, at: int) -> bool:
        return 0 <= at <= self.desk.rounds.known or (at == self.desk.settings.rounds + 1 and bool(self.desk.round))

    def _heard(self) -> None:
        if self.isHidden():
            return
        if self.desk.gone:
            self._context.home_wanted.emit()
            return
        if self.desk.id != self.scope:
            self._context.open_night(self.desk.id)
            return
        before, self._marks = self._marks, self._where_it_stands()
        # Whoever is at the sign-up stays there until a round begins or is drawn.
        signing_up = not self.shown and before[1:] == self._marks[1:]
        if before != self._marks and not signing_up:
            self._turn_to(self._marks[0])
        else:
            focus = self.window().focusWidget()
            self._show()
            # The button that had the keys is gone, and Qt would hand them to the way out.
            if focus is not self.window().focusWidget():
                self.take_focus()
        if self._marks[2] and not before[2]:
            self.window().repaint()
            on_demand.safety.back_up_night(self._context)

    def _turn_to(self, at: int) -> None:
        self.shown = at
        self._show()
        self.take_focus()

    def _show(self) -> None:
        desk, step = self.desk, self.desk.next_step()
        if not self._exists(self.shown):
            self.shown = self._marks[0]
        if not self.shown:
            self._stack.setCurrentWidget(self.sign_up)
            self.sign_up.show_people()
            headline = desk.people.tables_in_words()
        elif self.shown > desk.settings.rounds and desk.settings.evening:
            if not self.result:
                self.result = EveningResult(self._context, desk)
                self._stack.addWidget(self.result)
            self._stack.setCurrentWidget(self.result)
            self.result.show_result()
            headline = ranking_title(desk.standings)
        elif self.shown > desk.settings.rounds:
            self._stack.setCurrentWidget(self.prizes)
            self.prizes.show_prizes()
            headline = ranking_title(desk.standings)
        else:
            self._stack.setCurrentWidget(self.tables)
            self.tables.show_round(self.shown)
            drawn = _("The tables for round {round}").format(round=self.shown)
            headline = desk.results.progress_in_words(self.shown) if self.tables.begun else drawn
            if self.shown < desk.round:
                headline = _("Round {number}").format(number=self.shown) + DOT + headline
        self.headline.set_text(_("Break") + DOT + headline if desk.room.on_break else headline)
        self.remark.set_text("" if step.kind == "sign_up" else step.remark or desk.rounds.missing_in_words())
        self.remark.setVisible(bool(self.remark.text()))
        self.clock.setVisible(desk.running)
        looking = step.kind == "begin" and self.shown != desk.round + 1
        self.next.set(
            text=step.label + " …" * looking, tone="plain" if desk.running and step.kind != "resume" else "primary"
        )
        if step.kind == "done":
            self.next.set(text=_("Print …"))
        self.next.setEnabled(step.possible or step.kind == "done")
        self.side.show_round(self.shown)
        self.side.setVisible(self._stack.currentWidget() is not self.result)
        self._show_cards()
        if desk.rounds.plan and self.projector_owner.is_watched:
            desk.told.shown()
        self.turned.emit()

    def _show_cards(self) -> None:
        names = self.desk.rounds.wrong_cards()
        text = plural("{count} player needs a new card", "{count} players need a new card", len(names))
        self.wrong_cards.setText(f"{text}: {listed(names)}" if len(names) <= _NAMED_CARDS else text)
        self._notice.setVisible(bool(names))

    def _accept_cards(self) -> None:
        rounds = self.desk.rounds
        self.desk.told.cards_printed(rounds.seatings(), rounds.wrong_cards())
        self._show_cards()

    def refresh(self) -> None:
        # A payment changes nothing of the tournament.
        if self.result and self.result.isVisible():
            self.result.show_result()

    # Commands

    def go_on(self) -> None:
        desk, step, coming = self.desk, self.desk.next_step(), self.desk.round + 1
        if step.kind == "draw":
            self.acts.draw()
            if desk.rounds.plan:
                self._turn_to(coming)
        elif step.kind == "done":
            self.print_shown()
        elif step.kind == "lot":
            if settle_ties(self, desk) and desk.prizes.ties():
                self._context.attempt(desk.room.reveal)
            self._turn_to(self._marks[0])
        elif step.kind == "begin" and self.shown != coming:
            self._turn_to(coming)
        elif step.possible and (not step.remark or ask(self, step.label, step.remark, step.label)):
            action = {"begin": desk.rounds.begin, "resume": desk.room.resume, "reveal": desk.room.reveal}[step.kind]
            if self._context.attempt(action):
                self._turn_to(self._marks[0])

    def _search(self) -> None:
        if self.side.isHidden():
            self._turn_to(self.desk.round)
        self.side.search.setFocus()
        self.side.search.selectAll()

    def _escape(self) -> None:
        if not (self.side.person or self.side.search.text()):
            if 0 < self.shown < self.desk.round and not self.tables.bar.card:
                self._turn_to(self.desk.round)
            self.tables.bar.clear()
        self.side.leave()
        self.tables.let_go()
        self.take_focus()

    def _add_known(self, name: str) -> None:
        if self.sign_up.add(name):
            self.sign_up.name.clear()

    def _go_to_seat(self, seat: FoundSeat) -> None:
        self._turn_to(seat.round)
        if not seat.proposed:
            self.tables.bar.choose(seat.table, seat.name)

    def _open_table(self) -> None:
        if self.tables.bar.isVisible():
            self.tables.bar.open_table()
