"""The desk's three menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from ui.desktop import on_demand
from ui.desktop.kit.basics import add_item
from ui.desktop.kit.context import Context
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.rules.page import show_rules
from ui.desktop.tournament.actions import Actions
from ui.desktop.tournament.projector_owner import ProjectorOwner
from ui.desktop.tournament.setup import edit_settings


class DeskMenus:
    def __init__(
        self, context: Context, owner: ProjectorOwner, actions: Actions, printed: Callable[[], object]
    ) -> None:
        self._printed = printed
        self._context, self._desk, self._actions, self._projector_owner = context, owner.desk, actions, owner

    def fill_tournament(self, menu: QMenu) -> None:
        context, desk, room, trying = self._context, self._desk, self._desk.room, self._actions.trying
        evening = desk.settings.evening
        add_item(menu, _("A latecomer") + " …\tF7", self._actions.latecomer)
        if desk.rounds.plan and desk.rounds.partly_drawn:
            add_item(menu, _("Draw the remaining rounds"), self._actions.draw)
        menu.addSeparator()
        if desk.running:
            add_item(menu, _("Stop or start the clock") + "\tF6", self.toggle_clock)
            if desk.settings.minutes:
                add_item(menu, _("Five minutes more"), trying(room.add_time, 300))
                add_item(menu, _("Five minutes less"), trying(room.add_time, -300))
            add_item(menu, _("Start the clock anew"), trying(room.restart_clock))
        if room.on_break:
            add_item(menu, _("End the break"), trying(room.resume))
        elif desk.round and not desk.standings.finished:
            add_item(menu, _("Take a break, also overnight"), trying(room.take_break))
        menu.addSeparator()
        add_item(menu, _("Settings") + " …", partial(edit_settings, context, desk))
        if not evening or desk.settings.awards:
            add_item(menu, _("Prizes …"), self._actions.edit_awards)
        if desk.settings.lot:
            add_item(menu, _("Take back the lot"), trying(desk.prizes.forget_lot))
        add_item(
            menu, _("Read the rules"), partial(show_rules, context, GAMES[desk.tournament.game], desk.tournament.rules)
        )
        if 0 < desk.round < desk.settings.rounds:
            text = _("Make round {round} the last").format(round=desk.round)
            add_item(menu, text, self._end_early)
        menu.addSeparator()
        add_item(menu, _("Save as a file …") + "\t" + key_hint(_("Ctrl+S")), self.save_file)
        add_item(menu, _("Delete this night") if evening else _("Delete the tournament"), self._delete)

    def fill_projector(self, menu: QMenu) -> None:
        room, trying = self._desk.room, self._actions.trying
        add_item(menu, _("Open the projector") + "\tF9", self._projector_owner.open_projector)
        if (projector := self._projector_owner.projector) and projector.isVisible():
            add_item(menu, _("Close the projector"), self._projector_owner.close_projector)
        if self._desk.settings.evening:
            return
        hide = add_item(menu, _("Hide the standings from the room"), trying(room.hide_standings, not room.hidden))
        hide.setCheckable(True)
        hide.setChecked(room.hidden)
        if room.revealed is not None:
            add_item(menu, _("Prize-giving: one step back"), trying(room.conceal))

    def fill_print(self, menu: QMenu) -> None:
        from ui.desktop.paper.tournament_menu import fill_print_menu

        context, desk = self._context, self._desk
        codes = None if context.phones is None else on_demand.phones.sheet_codes(context, desk.id)
        fill_print_menu(menu, context, desk, codes, self._printed)
        add_item(menu, _("Results to Excel …") + "\t" + key_hint(_("Ctrl+E")), self.export)
        add_item(menu, _("As a web page …"), partial(on_demand.exporting.export_night_page, context, desk.stored))
        if desk.settings.evening:
            on_demand.paper.add_night_copies(menu.addMenu(_("Copy for the chat")), context, desk.stored)
        else:
            on_demand.paper.add_tournament_copies(menu, context, desk.standings)

    def print_wrong_cards(self) -> None:
        from ui.desktop.paper.tournament_menu import print_wrong_cards

        self._context.attempt(partial(print_wrong_cards, self._context, self._desk))
        self._printed()

    def _end_early(self) -> None:
        before = len(self._desk.settings.awards)
        if self._context.attempt(self._desk.end_early) and len(self._desk.settings.awards) < before:
            self._context.say(_("The prizes for the later rounds are off the list. Undo brings them back."))

    def toggle_clock(self) -> None:
        room = self._desk.room
        if self._desk.running:
            self._context.attempt(room.resume if room.clock().paused else room.pause)

    def export(self) -> None:
        on_demand.exporting.export_tournament(self._context, self._desk.standings)

    def copy_ranking(self) -> None:
        if self._desk.standings.everyone:
            on_demand.paper.copy_ranking(self._context, self._desk.standings)

    def save_file(self) -> None:
        on_demand.importing.save_night_file(self._context, self._desk.stored, self._desk.save_file)

    def _delete(self) -> None:
        if self._context.attempt(lambda: self._context.archive.delete_nights([self._desk.id], True)):
            self._context.say(_("Deleted. Undo brings it back."))
