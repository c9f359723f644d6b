"""The menu bar. Menus that depend on the night are filled when they open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from scorekeeper.i18n import LANGUAGES, _, language
from ui import actions
from ui.pages.night import NightPage
from ui.table import outputs
from ui.widgets.basics import literal

if TYPE_CHECKING:
    from ui.window import MainWindow

Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        context, bar = window.context, window.menuBar()
        for old in bar.findChildren(QMenu):
            old.clear()
            old.deleteLater()
        bar.clear()

        file = bar.addMenu(_("&File"))
        _add(file, _("New night"), window.go_home, Keys.New)
        _add(file, _("Open or import …"), partial(actions.import_files, context), Keys.Open)
        self._save = _add(
            file, _("Save this night as a file …"), partial(self._output, outputs.save_file, None), Keys.Save
        )
        file.addSeparator()
        _add(file, _("Print …"), partial(self._output, outputs.print_sheet, actions.print_season), Keys.Print)
        _add(
            file, _("Season to Excel …"), partial(self._output, outputs.export_season, actions.export_season), "Ctrl+E"
        )
        file.addSeparator()
        _add(file, _("Save a copy of everything …"), partial(actions.save_copy, context))
        _add(file, _("Restore a backup …"), partial(actions.restore_backup, context))
        file.addSeparator()
        _add(file, _("Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

        edit = bar.addMenu(_("&Edit"))
        self.undo = _add(edit, _("Undo"), window.undo, Keys.Undo)
        self.redo = _add(edit, _("Redo"), window.redo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])

        self.table = self._night_menu(_("&Table"), NightPage.add_table_items)
        self.rules = self._night_menu(_("&Rules"), NightPage.add_rules_items)
        self.output = self._night_menu(
            _("&Print and share"), lambda page, menu: outputs.add_output_items(menu, context, page.session)
        )

        view = bar.addMenu(_("&View"))
        _add(view, _("Start page"), window.go_home, "Alt+Home")
        _add(view, _("Season and statistics"), window.show_season, "Ctrl+T")
        _add(view, _("Full screen"), window.toggle_full_screen, "F11")
        view.addSeparator()
        for code, name in LANGUAGES.items():
            _tick(_add(view, name, partial(window.switch_language, code)), code == language())
        view.addSeparator()
        for scheme, name in (("system", _("Light or dark, as the system")), ("light", _("Light")), ("dark", _("Dark"))):
            _tick(_add(view, name, partial(window.switch_scheme, scheme)), scheme == window.scheme)

        help_ = bar.addMenu(_("&Help"))
        _add(help_, _("Keys"), self._show_keys, "F1")
        _add(help_, _("Try the demo"), partial(actions.open_demo, context))
        _add(help_, _("About Scorekeeper"), partial(actions.about, context)).setMenuRole(QAction.MenuRole.AboutRole)

    def show_page(self, at_night: bool, undo: str | None, redo: str | None) -> None:
        self._save.setEnabled(at_night)
        for menu in (self.table, self.rules, self.output):
            menu.menuAction().setVisible(at_night)
        for action, text, name in ((self.undo, _("Undo"), undo), (self.redo, _("Redo"), redo)):
            action.setText(literal(f"{text}: {name}") if name else text)
            action.setEnabled(name is not None)

    def _night_menu(self, title: str, fill: Callable[[NightPage, QMenu], None]) -> QMenu:
        menu = self._window.menuBar().addMenu(title)

        def refill() -> None:
            menu.clear()
            if isinstance(self._window.page, NightPage):
                fill(self._window.page, menu)

        menu.aboutToShow.connect(refill)
        return menu

    def _output(self, of_night: Callable[..., None], of_season: Callable[..., None] | None) -> None:
        page, context = self._window.page, self._window.context
        if isinstance(page, NightPage):
            of_night(context, page.session)
        elif of_season:
            of_season(context)

    def _show_keys(self) -> None:
        from ui.key_overview import show_keys

        page = self._window.page
        show_keys(self._window, page.table.view.keys() if isinstance(page, NightPage) else [])


def _add(menu: QMenu, text: str, action: Callable[[], object], keys: Keys | str | None = None) -> QAction:
    made = menu.addAction(text)
    made.triggered.connect(lambda: action())
    if keys is not None:
        made.setShortcut(QKeySequence(keys))
    return made


def _tick(action: QAction, chosen: bool) -> None:
    action.setCheckable(True)
    action.setChecked(chosen)
