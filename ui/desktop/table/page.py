"""The page of one night: the table screen and its menus."""

from functools import partial

from PySide6.QtWidgets import QMenu

from scorekeeper.app.table import Table
from scorekeeper.files.report import night_heading
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from ui.desktop.kit.appearance import long_date
from ui.desktop.kit.basics import add_item, column, literal
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask_name
from ui.desktop.kit.page import Page
from ui.desktop.table import outputs
from ui.desktop.table.screen import TableScreen


class NightPage(Page):
    def __init__(self, context: Context, stored: StoredNight) -> None:
        super().__init__()
        self._context = context
        self.scope = stored.id
        self.table = Table(context.archive, stored)
        self.view = TableScreen(context, self.table)
        self.view.night_finished.connect(self._back_up)
        self.setLayout(column(self.view))
        self.view.show_table(fresh=True)

    def title(self) -> str:
        return night_heading(self.table.score.night, long_date)

    def phases(self) -> list[tuple[str, bool]]:
        return self.table.phases()

    def refresh(self) -> None:
        if self.table.catch_up():
            self.view.show_table()
        if self.table.stored.deleted:
            self._context.home_wanted.emit()

    def news(self) -> str:
        return self.table.notice

    def take_focus(self) -> None:
        self.view.take_focus()

    def discard_input(self) -> bool:
        if not self.table.touched:
            return False
        self.view.cancel()
        self._context.say(_("The entry was cleared. Nothing on the sheet has changed."))
        return True

    def step(self, back: bool) -> None:
        self.table.undo() if back else self.table.redo()
        self.view.show_table(fresh=True)

    def print_shown(self) -> None:
        outputs.print_sheet(self._context, self.table)

    def export_shown(self) -> None:
        outputs.export_season(self._context, self.table)

    def _back_up(self) -> None:
        from ui.desktop.safety.actions import back_up_night

        self.window().repaint()
        back_up_night(self._context)

    def add_table_items(self, menu: QMenu) -> None:
        self.view.add_entry_items(menu, correcting=False)
        menu.addSeparator()
        if not self.table.closed:
            menu.addAction(_("Add a note") + "\tF3", self.view.panel.ask_note)
        renaming = menu.addMenu(_("Rename a player"))
        for name in self.table.score.totals:
            add_item(renaming, literal(name), partial(self.rename, name))
        menu.addAction(_("Date and title …"), self._edit_details)
        if not self.table.score.finished:
            menu.addAction(_("Adjourn"), self._adjourn)
        menu.addAction(_("Delete night"), self._delete)

    def add_rules_items(self, menu: QMenu) -> None:
        from ui.desktop.rules.page import show_rules

        score = self.table.score
        menu.addAction(_("Read the rules"), lambda: show_rules(self._context, score.game, score.night.rules))
        if score.game.settings():
            menu.addAction(_("Change this night's rules …"), self.change_rules)

    def add_output_items(self, menu: QMenu) -> None:
        outputs.add_output_items(menu, self._context, self.table)

    def rename(self, name: str) -> None:
        rename = partial(self._context.archive.rename_player, name, scope=self.scope)
        ask_name(self, _("New name for {name}, in every night").format(name=name), name, rename)

    def change_rules(self) -> None:
        from ui.desktop.rules.editor import edit_rules

        score = self.table.score
        rules = edit_rules(self._context, score.game, score.night.rules)
        if rules is not None and rules != score.night.rules:
            self._context.attempt(lambda: self.view.review(self.table.other_rules(rules)))

    def _edit_details(self) -> None:
        from ui.desktop.kit.fields import Details

        night, dialog = self.table.score.night, Dialog(self, _("Date and title"))
        details = Details(night.date, night.title)
        offered = details.date()
        dialog.body.addWidget(details)
        dialog.add_cancel()
        # An undated night is shown with today's date, but only gets one that was chosen.
        dialog.add_confirm(
            _("Apply"),
            lambda: self.table.set_details(
                night.date if details.date() == offered else details.date(), details.title.text()
            ),
        )
        dialog.run()

    def _delete(self) -> None:
        if self._context.attempt(lambda: self._context.archive.delete_nights([self.scope], True)):
            self._context.say(_("Deleted. Undo brings it back."))

    def _adjourn(self) -> None:
        self._context.say(_("The night is saved. Continue it from the start page whenever you like."))
        self._context.home_wanted.emit()
