"""The preview of an import: how each file is read on the left, what comes of it on the right."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from scorekeeper.app.importing import Plan, remembered_layouts
from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, Reading
from scorekeeper.files.importing import Source
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT, listed, short_date
from ui.desktop.importing.conflict import import_asking
from ui.desktop.importing.preview import Preview
from ui.desktop.importing.settings import Combo, Settings
from ui.desktop.kit.basics import card, clear, column, holder, label, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import SeasonField

_MOST_FINDINGS = 100


class ImportDialog(Dialog):
    """After it is accepted, `imported` says what became of each night."""

    def __init__(self, context: Context, sources: list[Source]) -> None:
        title = _("Import {name}").format(name=sources[0].path.name[:60]) if len(sources) == 1 else _("Import files")
        super().__init__(context.window, title, 1180, 660)
        self._archive, self._sources = context.archive, sources
        self._known = [player.name for player in self._archive.players()]
        self.imported: Plan | None = None

        self.file = Combo(_("File"))
        self.settings: dict[int, Settings] = {}
        self._pages = QStackedWidget()
        for at, source in enumerate(sources):
            if source.sheet:
                self.settings[at] = Settings([tab.name for tab in source.sheet.tabs.values() if tab.rows], self._known)
                self.settings[at].changed.connect(partial(self._read_again, at))
                self.file.addItem(source.path.name)
                self._pages.addWidget(scrolling(self.settings[at]))
        self.file.currentIndexChanged.connect(self._pages.setCurrentIndex)
        left = holder(column(self.file, (card(column(self._pages, margin=2)), 1)))
        left.setFixedWidth(470)

        self.summary, self._people = label(role="heading"), label(role="muted")
        self.preview = Preview()
        self._findings = column(spacing=6, margin=10)
        self._notice = card(column(scrolling(holder(self._findings))), "notice")
        found = card(column(self.summary, self._people, (self.preview, 1), spacing=4, margin=14))
        self.body.addLayout(row(left, (column((found, 1), self._notice), 1), spacing=12), 1)
        self.file.setVisible(len(self.settings) > 1)
        left.setVisible(bool(self.settings))

        filed = any(not source.sheet for source in sources)
        self.season = SeasonField(self._archive, "", _("Each night's own") if filed else _("Each night's year"))
        self.season.setMinimumWidth(240)
        self.buttons.insertLayout(0, row(label(_("Season"), "muted", wrap=False), self.season))
        self.add_cancel()
        self.confirm = self.add_button(_("Import"), self._import, primary=True)
        self.readings: list[Reading] = []
        for at in range(len(sources)):
            self.readings.append(self._read(at))
        for at, settings in self.settings.items():
            settings.show_reading(self.readings[at])
        self._show()
        self.confirm.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after typing a name shows its effect; it does not yet import.
        focus: QWidget | None = self.focusWidget()
        typing = focus is not None and any(settings.isAncestorOf(focus) for settings in self.settings.values())
        if not (typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _read(self, at: int) -> Reading:
        earlier = [name for reading in self.readings[:at] for name in reading.names.values()]
        choices = self.settings[at].choices if at in self.settings else Choices()
        with _busy():
            return self._sources[at].read(
                choices, [*self._known, *dict.fromkeys(earlier)], remembered_layouts(self._archive)
            )

    def _read_again(self, at: int) -> None:
        self.readings[at] = self._read(at)
        self.settings[at].show_reading(self.readings[at])
        self._show()

    def _show(self) -> None:
        plan = Plan(self._archive, self.readings)
        nights, new = plan.arrivals, plan.count
        self.preview.show_nights(nights)
        parts = [plural("{count} night found", "{count} nights found", len(nights))]
        if new < len(nights):
            parts.append(_("{count} already stored").format(count=len(nights) - new))
        self.summary.setText(DOT.join(parts))
        strangers = [name for name in self.preview.nights.table.header[1:] if name not in self._known]
        shown = strangers if len(strangers) <= 12 else [*strangers[:12], "…"]
        self._people.setText(_("New players: {names}").format(names=listed(shown)))
        self._people.setVisible(bool(strangers))

        findings = self._all_findings() + [Finding(note) for note in plan.notes]
        if similar := [one for one in nights if one.fate == "similar"]:
            text = _("Another night with the same players is stored for {dates}. Both would count.")
            dates = listed(dict.fromkeys(short_date(one.score.night.date) for one in similar[:8]))
            findings.append(Finding(text.format(dates=dates)))
        self._show_findings(findings)
        blocked = any(finding.blocking for finding in findings)
        self.confirm.setEnabled(plan.changes_something and not blocked)
        text = plural("Import {count} night", "Import {count} nights", new) if new else _("Import")
        text = text if plan.changes_something else _("Nothing new")
        self.confirm.setText(_("Settle the question first") if blocked else text)
        self.error.hide()

    def _all_findings(self) -> list[Finding]:
        named = len(self._sources) > 1
        findings = [
            Finding(f"{source.path.name}: {finding.text}", finding.topic, finding.blocking) if named else finding
            for source, reading in zip(self._sources, self.readings, strict=True)
            for finding in reading.findings
        ]
        return sorted(findings, key=lambda finding: not finding.blocking)

    def _show_findings(self, findings: list[Finding]) -> None:
        clear(self._findings)
        for finding in findings[:_MOST_FINDINGS]:
            self._findings.addWidget(label(finding.text, "error" if finding.blocking else ""))
        if len(findings) > _MOST_FINDINGS:
            self._findings.addWidget(label(_("… and {count} more.").format(count=len(findings) - _MOST_FINDINGS)))
        self._findings.addStretch(1)
        lines = sum(1 + len(finding.text) // 85 for finding in findings[:6])
        self._notice.setFixedHeight(26 + 21 * min(lines, 6) + 4 * len(findings[:6]))
        self._notice.setVisible(bool(findings))

    def _import(self) -> None:
        try:
            self.imported = import_asking(self, self._archive, self.readings, self.season.name() or None)
        except Refused as refusal:
            self.show_refusal(refusal)
        if self.imported:
            self.accept()


@contextmanager
def _busy() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()
