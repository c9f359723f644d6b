"""The menu bar."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from scorekeeper.i18n import LANGUAGES, _, language
from ui.desktop import on_demand
from ui.desktop.kit.basics import add_item, button, literal
from ui.desktop.kit.context import Context
from ui.desktop.kit.page import Page
from ui.desktop.shell import actions

Keys = QKeySequence.StandardKey


class Window(Protocol):
    context: Context
    page: Page
    scheme: str
    demo: bool

    def go_home(self) -> None: ...
    def new_tournament(self) -> None: ...
    def show_season(self) -> None: ...
    def offer_phones(self) -> None: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...
    def switch_language(self, code: str) -> None: ...
    def switch_scheme(self, scheme: str) -> None: ...
    def toggle_full_screen(self) -> None: ...


class Menus(QMenuBar):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window
        context = window.context

        file = self.addMenu(_("&File"))
        add_item(file, _("New night"), window.go_home, Keys.New)
        add_item(file, _("New tournament"), window.new_tournament)
        if not window.demo:
            add_item(file, _("New group …"), lambda: on_demand.groups.add_group(context))
        add_item(file, _("Open or import …"), lambda: on_demand.importing.import_files(context), Keys.Open)
        self._save = add_item(file, _("Save this night as a file …"), lambda: window.page.save_file(), Keys.Save)
        file.addSeparator()
        add_item(file, _("Print …"), lambda: window.page.print_shown(), Keys.Print)
        add_item(file, _("Season to Excel …"), lambda: window.page.export_shown(), "Ctrl+E")
        file.addSeparator()
        self._copy = add_item(file, _("Save a copy of everything …"), lambda: on_demand.safety.save_copy(context))
        file.aboutToShow.connect(self._name_copy)
        add_item(file, _("Restore a backup …"), lambda: on_demand.safety.restore_backup(context))
        forgotten = add_item(
            file, _("Bring back what was set aside …"), lambda: on_demand.safety.offer_forgotten(context)
        )
        file.aboutToShow.connect(lambda: forgotten.setVisible(context.archive.has_set_aside()))
        if not window.demo:
            add_item(file, _("Shared folder for several laptops …"), lambda: on_demand.laptops.show_folder(context))
        file.addSeparator()
        add_item(file, _("Quit"), context.window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

        edit = self.addMenu(_("&Edit"))
        self.undo = add_item(edit, _("Undo"), window.undo, Keys.Undo)
        self.redo = add_item(edit, _("Redo"), window.redo)
        self.undo.setAutoRepeat(False)
        self.redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])

        view = self.addMenu(_("&View"))
        add_item(view, _("Start page"), window.go_home, "Alt+Home")
        add_item(view, _("Season and statistics"), window.show_season, "Ctrl+T")
        add_item(view, _("On the phones …"), window.offer_phones, "Ctrl+L")
        add_item(view, _("Full screen"), window.toggle_full_screen, "F11")
        view.addSeparator()
        for code, name in LANGUAGES.items():
            _tick(add_item(view, name, partial(window.switch_language, code)), code == language())
        view.addSeparator()
        for scheme, name in (("system", _("Light or dark, as the system")), ("light", _("Light")), ("dark", _("Dark"))):
            _tick(add_item(view, name, partial(window.switch_scheme, scheme)), scheme == window.scheme)

        help_ = self.addMenu(_("&Help"))
        add_item(help_, _("Keys"), self._show_keys, "F1")
        if window.demo:
            add_item(help_, _("Leave the demo"), context.window.close)
            leave = button(_("Demo: nothing here is kept") + "  ·  " + _("Leave the demo"), context.window.close)
            leave.setProperty("role", "demo")
            leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            leave.setParent(self)
            self.setCornerWidget(leave)
        else:
            add_item(help_, _("Try the demo"), context.demo_wanted.emit)
        add_item(help_, _("About Scorekeeper"), partial(actions.about, context)).setMenuRole(QAction.MenuRole.AboutRole)

    def show_page(self, at_night: bool, undo: str | None, redo: str | None) -> None:
        self._save.setEnabled(at_night)
        for action, text, name in ((self.undo, _("Undo"), undo), (self.redo, _("Redo"), redo)):
            action.setText(literal(f"{text}: {name}") if name else text)
            action.setEnabled(name is not None)

    def _name_copy(self) -> None:
        """A copy holds one group, so with several it is not one of everything."""
        archive, groups = self._window.context.archive, self._window.context.groups
        own = _("Save a copy of “{group}” …").format(group=groups.of(archive).title)
        self._copy.setText(literal(own) if groups.others(archive) else _("Save a copy of everything …"))

    def _show_keys(self) -> None:
        from ui.desktop.shell.key_overview import show_keys

        page = self._window.page
        show_keys(self.window(), page.keys(), at_desk="tournament" in page.menus())


def _tick(action: QAction, chosen: bool) -> None:
    action.setCheckable(True)
    action.setChecked(chosen)
