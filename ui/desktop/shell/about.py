"""Help, About: the version, where the data is, and the licences."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from resources import FOLDER
from scorekeeper import __version__
from scorekeeper.i18n import _
from ui.desktop.kit.basics import card, column, label, row
from ui.desktop.kit.dialogs import Dialog


class About(Dialog):
    def __init__(self, parent: QWidget | None, database: Path) -> None:
        super().__init__(parent, f"Scorekeeper {__version__}", 560)
        icon = QLabel()
        icon.setPixmap(QIcon(str(FOLDER / "icon.png")).pixmap(72))
        text = _("Keeps score for Doppelkopf, Bambuti and Domino.\n\nYour nights are stored in this file:\n{path}")
        words = label(text.format(path=database))
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        thanks = _(
            "Made with Python, with other free software, and with Qt and PySide6 "
            "(© The Qt Company Ltd. and others) under the GNU LGPL, version 3."
        )
        self.add(card(row(column(icon, None), (words, 1), spacing=16, margin=16)), label(thanks, "muted"))
        self.add_button(_("Licences"), lambda: Licences(self).run())
        self.add_button(_("Close"), self.accept, primary=True).setFocus()


class Licences(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        from scorekeeper.licences import parts

        super().__init__(parent, _("Licences"), 980, 640)
        self._parts = parts()
        self.names = QListWidget()
        self.names.setAccessibleName(_("Licences"))
        for part in self._parts:
            QListWidgetItem(part.name, self.names).setSizeHint(QSize(100, self.fontMetrics().height() + 14))
        self.heading, self.terms = label(role="heading"), label(role="muted")
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.names.currentRowChanged.connect(self._show)
        chosen = column(self.heading, self.terms, (self.text, 1), spacing=4)
        self.add((row((card(column(self.names, margin=8)), 1), (chosen, 3), spacing=16), 1))
        self.add_button(_("Close"), self.accept, primary=True)
        self.names.setCurrentRow(0)

    def _show(self, at: int) -> None:
        part = self._parts[at]
        self.heading.setText(f"{part.name} {part.version}")
        self.terms.setText(part.licence)
        self.text.setAccessibleName(part.name)
        self.text.setPlainText(part.text)
