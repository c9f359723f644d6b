"""The nights behind a figure."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from scorekeeper.i18n import _, plural
from scorekeeper.season.player.facts import Behind
from scorekeeper.season.player.profile import nights_table
from scorekeeper.text import DOT
from ui.desktop.kit.basics import label
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.season.player.widgets import RowsView


class NightsDialog(Dialog):
    """It is accepted with the id of the night to open in `chosen`."""

    def __init__(self, parent: QWidget, name: str, behind: Behind, seasons: Mapping[int, str]) -> None:
        count = len(behind.nights)
        title = DOT.join([name, behind.title, plural("{count} night", "{count} nights", count)])
        super().__init__(parent, title, 760 + 110 * len(behind.columns), min(270 + 32 * count, 760))
        self._nights, self.chosen = behind.nights, 0
        table = nights_table(name, behind, seasons)
        self.rows = RowsView(table, self._choose)
        hint = _("A click opens the night.") if count else _("There has been no such night yet.")
        self.add((self.rows, 1), label(" ".join([table.note, hint]).strip(), "muted"))
        self.add_button(_("Close"), self.reject)
        self.rows.setFocus()

    def _choose(self, at: int) -> None:
        self.chosen = self._nights[-1 - at].id
        self.accept()
