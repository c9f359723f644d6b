"""F1: every key on one page."""

from PySide6.QtWidgets import QGridLayout, QWidget

from scorekeeper.i18n import _
from ui.desktop.kit.basics import card, column, holder, label, row, scrolling
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.kit.page import Keys


def show_keys(parent: QWidget, of_the_page: list[tuple[str, Keys]], at_desk: bool) -> None:
    at_the_table = [
        (_("Enter key"), _("Book what the preview shows")),
        ("Esc", _("Clear the entry, or leave a correction")),
        ("↑ ↓", _("Choose a row of the sheet")),
        ("F2", _("Correct the chosen row, or the last")),
        (_("Ins") + ", " + _("Del"), _("Insert before the chosen row, or delete it")),
        ("F3", _("Add a note")),
        ("F12", _("Unfold or fold a long grid of duties")),
        ("Alt+T", _("Table menu: coming, going, overruling")),
        ("Alt+R, Alt+P", _("Rules menu, Print menu")),
    ]
    everywhere = [
        (_("Ctrl+Z, Ctrl+Y"), _("Undo and redo")),
        (_("Ctrl+C"), _("Copy the sheet or the chosen table")),
        (_("Ctrl+P"), _("Print")),
        (_("Ctrl+E"), _("Tournament to Excel") if at_desk else _("Season to Excel")),
        (_("Ctrl+T"), _("Season and statistics")),
        (_("Ctrl+L"), _("Phones")),
        (_("Ctrl+N"), _("Start page")),
        ("F11", _("Full screen")),
    ]
    dialog = Dialog(parent, _("Keys"), 1020 if of_the_page else 560, 680 if of_the_page else 600)
    groups = [*of_the_page, (_("Everywhere"), everywhere if at_desk else at_the_table + everywhere)]
    cards = row(*((_group(title, keys), 1) for title, keys in groups if keys))
    dialog.tell(scrolling(holder(cards)), close=_("Close"))


def _group(title: str, keys: Keys) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setColumnStretch(1, 1)
    for at, (key, meaning) in enumerate(keys):
        grid.addWidget(label(key_hint(key), "warning", wrap=False), at, 0)
        grid.addWidget(label(meaning), at, 1)
    return card(column(label(title, "heading"), grid, None, margin=16))
