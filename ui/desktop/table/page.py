"""The page of one night: the table screen and its menus."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from scorekeeper.app.editing import Editing
from scorekeeper.app.table import Table
from scorekeeper.files.report import night_heading
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.tournament.model import table_name
from ui.desktop import on_demand
from ui.desktop.kit.appearance import long_date
from ui.desktop.kit.basics import add_item, column, literal
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask_name
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.kit.page import Keys, Page
from ui.desktop.table.screen import TableScreen


class NightPage(Page):
    def __init__(self, context: Context, stored: StoredNight) -> None:
        super().__init__()
        QShortcut(QKeySequence(QKeySequence.StandardKey.Copy), self).activated.connect(self._copy_sheet)
        self._context = context
        self.scope = stored.id
        self.table = Table(context.archive, stored)
        self.view = TableScreen(context, self.table)
        self.view.night_finished.connect(self._back_up)
        self.setLayout(column(self.view))
        self.view.show_table(fresh=True)

    def title(self) -> str:
        if place := self.table.stored.place:
            return table_name(place.round, place.table)
        return night_heading(self.table.score.night, long_date)

    def phases(self) -> list[tuple[str, bool]]:
        return self.table.phases()

    def menus(self) -> dict[str, Callable[[QMenu], None]]:
        return {"table": self.add_table_items, "rules": self.add_rules_items, "print": self.add_output_items}

    def part_of(self) -> int | None:
        place = self.table.stored.place
        return place.tournament_id if place else None

    def keys(self) -> list[tuple[str, Keys]]:
        back = [("Alt+←", _("Back to the tournament"))] if self.table.stored.place else []
        return [(_("In this game"), self.table.keys() + back)]

    def refresh(self) -> None:
        if self.table.catch_up():
            self.view.show_table()
        if self.table.stored.deleted:
            tournament = self.part_of()
            self._context.home_wanted.emit() if tournament is None else self._context.open_night(tournament)
        elif self.table.stored.id != self.scope:
            self._context.open_night(self.table.stored.id)

    def news(self) -> str:
        return self.table.notice.partition("\n")[0]

    def take_focus(self) -> None:
        self.view.take_focus()

    def discard_input(self) -> bool:
        if self.table.closed or not (self.table.touched or self.table.heading):
            return False
        self.table.clear_for_undo()
        self.view.show_table(fresh=True)
        self._context.say(_("The entry was cleared. Nothing on the sheet has changed."))
        return True

    def step(self, back: bool) -> None:
        self.table.undo() if back else self.table.redo()
        self.view.show_table(fresh=True)

    def print_shown(self) -> None:
        on_demand.paper.print_night(self._context, self.table.stored)

    def export_shown(self) -> None:
        on_demand.exporting.export_season(self._context, self.table.stored.season_id)

    def save_file(self) -> None:
        on_demand.importing.save_night_file(self._context, self.table.stored)

    def _back_up(self) -> None:
        self.window().repaint()
        on_demand.safety.back_up_night(self._context)

    def add_table_items(self, menu: QMenu) -> None:
        self.view.add_entry_items(menu, correcting=False)
        menu.addSeparator()
        if not self.table.closed:
            menu.addAction(_("Add a note") + "\tF3", self.view.panel.ask_note)
            phones = _("On the phones …") + "\t" + key_hint(_("Ctrl+L"))
            add_item(menu, phones, lambda: on_demand.phones.show(self._context, self.scope))
        renaming = menu.addMenu(_("Rename a player"))
        for name in self.table.score.totals:
            add_item(renaming, literal(name), partial(self.rename, name))
        if place := self.table.stored.place:
            menu.addAction(
                _("Back to the tournament") + key_hint("\tAlt+←"), lambda: self._context.open_night(place.tournament_id)
            )
            return
        wrong = menu.addMenu(_("Replace or remove a player"))
        for name in self.table.score.totals:
            add_item(wrong, literal(name), partial(self.put_right, name))
        menu.addAction(_("Date and title …"), self._edit_details)
        if not self.table.score.finished:
            menu.addAction(_("Adjourn"), self._adjourn)
        menu.addAction(_("Delete night"), self._delete)

    def add_rules_items(self, menu: QMenu) -> None:
        from ui.desktop.rules.page import show_rules

        score = self.table.score
        menu.addAction(_("Read the rules"), lambda: show_rules(self._context, score.game, score.night.rules))
        if score.game.words.settings() and not self.table.stored.place:
            menu.addAction(_("Change this night's rules …"), self.change_rules)

    def add_output_items(self, menu: QMenu) -> None:
        paper, context, score, stored = on_demand.paper, self._context, self.table.score, self.table.stored
        blank = partial(paper.print_blank, context, score.game, score.night.rules, score.night.players)
        add_item(menu, _("Print the sheet …") + "\t" + key_hint(_("Ctrl+P")), self.print_shown)
        add_item(menu, _("Print the standings …"), lambda: paper.print_interim(context, stored))
        add_item(menu, _("Print a blank sheet …"), blank)
        menu.addSeparator()
        chat = menu.addMenu(_("Copy for the chat"))
        chat.aboutToShow.connect(lambda: None if chat.actions() else paper.add_night_copies(chat, context, stored))
        add_item(menu, _("Copy the sheet for a spreadsheet") + "\t" + key_hint(_("Ctrl+C")), self._copy_sheet)
        menu.addSeparator()
        if not stored.place:
            add_item(menu, _("Season to Excel …") + "\t" + key_hint(_("Ctrl+E")), self.export_shown)
        add_item(menu, _("This night to Excel …"), lambda: on_demand.exporting.export_night(context, stored))
        add_item(menu, _("This night as a web page …"), lambda: on_demand.exporting.export_night_page(context, stored))
        add_item(menu, _("Save this night as a file …"), self.save_file)

    def _copy_sheet(self) -> None:
        on_demand.paper.copy_sheet(self._context, self.table.score)

    def rename(self, name: str) -> None:
        rename = partial(self._context.archive.rename_player, name, scope=self.scope)
        ask_name(self, _("New name for {name}, in every night").format(name=name), name, rename)

    def put_right(self, name: str) -> None:
        from ui.desktop.table.wrong_player import WrongPlayer

        dialog = WrongPlayer(self, self.table, name)
        if dialog.run() and dialog.removal:
            self.view.review(dialog.removal)
        else:
            self.view.show_table(fresh=True)

    def change_rules(self) -> None:
        from ui.desktop.rules.editor import edit_rules

        editing = Editing(lambda: self.table.score.night.rules)
        rules = edit_rules(self._context, self.table.score.game, editing.shown, editing.result)
        if rules is not None and rules != self.table.score.night.rules:
            self._context.attempt(lambda: self.view.review(self.table.other_rules(rules)))

    def _edit_details(self) -> None:
        from ui.desktop.kit.fields import Details

        editing = Editing(lambda: self.table.score.night)
        night = editing.shown
        details = Details(night.date, night.title)
        offered = details.date()

        def apply() -> None:
            # An undated night is shown with today's date, but only gets one that was chosen.
            day = night.date if details.date() == offered else details.date()
            new = editing.result(structs.replace(night, date=day, title=details.title.text()))
            self._context.archive.set_details(self.table.stored, new.date, new.title)

        Dialog(self, _("Date and title")).ask(details, yes=_("Apply"), action=apply)

    def _delete(self) -> None:
        if self._context.attempt(lambda: self._context.archive.delete_nights([self.scope], True)):
            self._context.say(_("Deleted. Undo brings it back."))

    def _adjourn(self) -> None:
        self._context.say(_("The night is saved. Continue it from the start page whenever you like."))
        self._context.home_wanted.emit()
