"""The page of one night: the table screen and its menus."""

from functools import partial

from PySide6.QtWidgets import QMenu

from scorekeeper.files.report import night_heading
from scorekeeper.games.correction import change_rules
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from ui.desktop.kit.basics import add_item, column, literal
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import ask_name
from ui.desktop.kit.page import Page
from ui.desktop.table import outputs
from ui.desktop.table.screen import TableScreen
from ui.desktop.table.session import Session


class NightPage(Page):
    def __init__(self, context: Context, stored: StoredNight) -> None:
        super().__init__()
        self._context = context
        self.scope = stored.id
        self.session = Session(context.archive, stored)
        self.table = TableScreen(context, self.session)
        self.table.changed.connect(self.header_changed)
        self.table.night_finished.connect(self._back_up)
        self.setLayout(column(self.table))
        self.table.show_score()

    def title(self) -> str:
        return night_heading(self.session.score.night)

    def phases(self) -> list[tuple[str, bool]]:
        score = self.session.score
        return [] if score.night.from_paper else self.table.view.phases(score.state)

    def refresh(self) -> None:
        if self.session.reload():
            self.table.show_score(keep_input=True)
        if self.session.stored.deleted:
            self._context.home_wanted.emit()

    def take_focus(self) -> None:
        self.table.take_focus()

    def discard_input(self) -> bool:
        if not (self.table.entering and self.table.panel.touched):
            return False
        self.table.reset()
        self._context.say(_("The entry was cleared. Nothing on the sheet has changed."))
        return True

    def print_shown(self) -> None:
        outputs.print_sheet(self._context, self.session)

    def export_shown(self) -> None:
        outputs.export_season(self._context, self.session)

    def _back_up(self) -> None:
        from ui.desktop.safety.actions import back_up_night

        self.window().repaint()
        back_up_night(self._context)

    def add_table_items(self, menu: QMenu) -> None:
        self.table.add_entry_items(menu, replacing=False)
        menu.addSeparator()
        if self.table.entering:
            menu.addAction(_("Add a note") + "\tF3", self.table.panel.ask_note)
        renaming = menu.addMenu(_("Rename a player"))
        for name in self.session.score.totals:
            add_item(renaming, literal(name), partial(self.rename, name))
        menu.addAction(_("Date and title …"), self._edit_details)
        if not self.session.score.finished:
            menu.addAction(_("Adjourn"), self._adjourn)
        menu.addAction(_("Delete night"), self._delete)

    def add_rules_items(self, menu: QMenu) -> None:
        from ui.desktop.rules.page import show_rules

        score = self.session.score
        menu.addAction(_("Read the rules"), lambda: show_rules(self._context, score.game, score.night.rules))
        if score.game.settings():
            menu.addAction(_("Change this night's rules …"), self.change_rules)

    def add_output_items(self, menu: QMenu) -> None:
        outputs.add_output_items(menu, self._context, self.session)

    def rename(self, name: str) -> None:
        rename = partial(self._context.archive.rename_player, name, scope=self.scope)
        ask_name(self, _("New name for {name}, in every night").format(name=name), name, rename)

    def change_rules(self) -> None:
        from ui.desktop.rules.editor import edit_rules

        score = self.session.score
        rules = edit_rules(self._context, score.game, score.night.rules)
        if rules is not None and rules != score.night.rules:
            remark = _("The rules hold for the whole night, so the hands already played are counted again.")
            self._context.attempt(
                lambda: self.table.review(change_rules(score, rules), lambda: _("Change the rules"), remark)
            )

    def _edit_details(self) -> None:
        from ui.desktop.table.details import edit_details

        edit_details(self._context, self.session.stored)

    def _delete(self) -> None:
        if self._context.attempt(lambda: self._context.archive.delete_nights([self.scope], True)):
            self._context.say(_("Deleted. Undo brings it back."))

    def _adjourn(self) -> None:
        self._context.say(_("The night is saved. Continue it from the start page whenever you like."))
        self._context.home_wanted.emit()
