"""Choosing a backup and looking into it before it takes the database's place."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QWidget

from scorekeeper.app import safety
from scorekeeper.app.archive import Archive
from scorekeeper.app.safety import Backup, backups_of
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.night import Night
from scorekeeper.i18n import N_, _, plural
from scorekeeper.text import DOT, short_date
from scorekeeper.tournament.model import Tournament
from ui.desktop.kit.basics import button, card, clear, column, fill, holder, label, row, scrolling
from ui.desktop.kit.dialogs import Dialog, ask, tell
from ui.desktop.kit.file_dialogs import open_filter

_SHOWN = 5
_REASONS = {
    "night": N_("after a night"),
    "import": N_("before an import"),
    "imported": N_("after an import"),
    "exchange": N_("before an exchange"),
    "restore": N_("before restoring"),
    "migration": N_("before an update"),
}


class _BackupDialog(Dialog):
    def __init__(self, parent: QWidget | None, path: Path, damaged: bool) -> None:
        self._missing = damaged and not path.exists()
        trouble = _("The database is missing") if self._missing else _("The database is damaged")
        super().__init__(parent, trouble if damaged else _("Restore a backup"), 900, 580)
        self._path = path
        found = backups_of(path)
        self._sources = [backup.path for backup in found]
        self.choices = QListWidget()
        self.choices.setAccessibleName(_("Backups"))
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for backup in found:
            self._add_choice(_caption(backup))
        self._preview = column(spacing=6, margin=8)
        text = _("The backup replaces everything. What is stored now is backed up first, so there is a way back.")
        if self._missing:
            text = _("{file} is gone. Restore a backup, or choose the file if it was moved.")
        elif damaged:
            text = _("{file} cannot be read. It is kept as it is under another name, and a backup takes its place.")
        self.body.addWidget(label(text.format(file=path.name)))
        left = column((card(column(self.choices, margin=8)), 1), button(_("Choose a file …"), self._choose_file))
        right = card(column(scrolling(holder(self._preview)), margin=8))
        self.body.addLayout(row((left, 1), (right, 2), spacing=14), 1)
        self.add_cancel()
        self.confirm = self.add_confirm(_("Restore"), lambda: self._restore(self._sources[self.choices.currentRow()]))

    def _add_choice(self, caption: str) -> None:
        item = QListWidgetItem(caption, self.choices)
        item.setSizeHint(QSize(100, 2 * self.fontMetrics().height() + 18))

    def _start(self, damaged: bool) -> None:
        first = 0
        if damaged and (good := safety.latest_good(self._path)):
            first = self._sources.index(good.path)
        self.choices.setCurrentRow(first)
        self.choices.currentRowChanged.connect(self._look)
        self._look()

    def _restore(self, source: Path) -> None:
        raise NotImplementedError

    def _look_into(self, source: Path) -> safety.Restoring:
        return safety.look_into(source)

    def _choose_file(self) -> None:
        kinds = open_filter(_("Scorekeeper backup"), [".db"])
        name, _filter = QFileDialog.getOpenFileName(self, _("Restore a backup"), "", kinds)
        if name:
            self._sources.append(Path(name))
            self._add_choice(Path(name).name)
            self.choices.setCurrentRow(len(self._sources) - 1)

    def _look(self) -> None:
        preview = self._preview
        clear(preview)
        self.error.hide()
        self.confirm.setEnabled(False)
        if not self._sources:
            text = _(
                "One is made at the end of every night. If you have a copy from another computer, choose its file."
            )
            fill(preview, label(_("No backup yet"), "heading"), label(text, "muted"))
        else:
            try:
                self._show(self._look_into(self._sources[self.choices.currentRow()]))
                self.confirm.setEnabled(True)
            except Refused as refusal:
                fill(preview, label(_("This file cannot be restored"), "heading"), label(refusal.cause, "error"))
        preview.addStretch(1)

    def _show(self, restoring: safety.Restoring) -> None:
        contents, gone = restoring.contents, restoring.gone
        nights = plural("{count} night", "{count} nights", len(contents.nights))
        players = plural("{count} player", "{count} players", len(contents.players))
        self._preview.addWidget(label(nights + DOT + players, "heading"))
        self._list(contents.nights)
        self._preview.addSpacing(10)
        if gone is None:
            self._preview.addWidget(
                label(_("What was changed on this computer since then is offered next."), "warning")
            )
        elif gone:
            fill(self._preview, label(_("Since this backup, and gone with it:"), "warning"), label("\n".join(gone)))
        else:
            self._preview.addWidget(label(_("All that is stored now is in this backup too."), "muted"))

    def _list(self, nights: Sequence[Night | Tournament]) -> None:
        for night in nights[:_SHOWN]:
            self._preview.addWidget(label(_about(night)))
        if (more := len(nights) - _SHOWN) > 0:
            self._preview.addWidget(_older_nights(more))

    def _tell_kept(self, kept: Path | None) -> None:
        if kept:
            tell(self, _("The damaged file was kept"), str(kept))


class RestoreDialog(_BackupDialog):
    """For a database that is open."""

    def __init__(self, parent: QWidget, archive: Archive, damaged: bool = False) -> None:
        super().__init__(parent, archive.path, damaged)
        self._archive, self._damaged = archive, damaged
        if not damaged and archive.is_sharing():
            self.body.insertWidget(
                1, label(_("The shared folder will be switched off. Other laptops lose nothing."), "muted")
            )
        self._start(damaged)

    def _restore(self, source: Path) -> None:
        before = safety.restore(self._archive, source)
        if before not in [backup.path for backup in backups_of(self._path)]:
            self._tell_kept(before)

    def _look_into(self, source: Path) -> safety.Restoring:
        return safety.look_into(source, None if self._damaged else self._archive)


class RecoveryDialog(_BackupDialog):
    """For a database that is missing, or too damaged to open. Cancelling leaves everything as it is."""

    def __init__(self, path: Path) -> None:
        super().__init__(None, path, damaged=True)
        self.buttons.insertWidget(0, button(_("Start empty …"), self._start_empty, "quiet"))
        self._start(damaged=True)

    def _restore(self, source: Path | None) -> None:
        self._tell_kept(safety.recover(self._path, source))

    def _start_empty(self) -> None:
        text = _("Scorekeeper starts without any nights. The damaged file and the backups are kept.")
        if self._missing:
            text = _("Scorekeeper starts without any nights. The backups are kept.")
        if ask(self, _("Start empty?"), text, _("Start empty")):
            try:
                self._restore(None)
            except Refused as refusal:
                tell(self, _("That did not work"), str(refusal))
            else:
                self.accept()


def _caption(backup: Backup) -> str:
    reason = _(_REASONS[backup.reason]) if backup.reason in _REASONS else backup.reason
    return f"{short_date(backup.made.date())}, {backup.made:%H:%M}\n{reason}"


def _older_nights(count: int) -> QWidget:
    return label(plural("and {count} older night", "and {count} older nights", count), "muted")


def _about(night: Night | Tournament) -> str:
    if isinstance(night, Tournament):
        count, title = sum(len(table.entries) for tables in night.rounds for table in tables), night.name
    else:
        count, title = len(night.entries), night.title or ", ".join(night.players)
    entries = plural("{count} entry", "{count} entries", count)
    return DOT.join([short_date(night.date), GAMES[night.game].title, entries, title])
