"""The preview of an import: the spreadsheet as it is read on the left, what comes of it on the right."""

import datetime
import time
from concurrent.futures import wait
from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit

from scorekeeper.app.importing import Plan
from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.import_session import ImportSession, spots_of
from scorekeeper.files.importing import Source
from scorekeeper.files.questions import SheetAnswer, SheetQuestion
from scorekeeper.files.sheets.dates import NO_YEAR, find_date
from scorekeeper.files.sheets.layout import SheetLayout
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT, listed, short_date
from ui.desktop.importing.conflict import import_asking
from ui.desktop.importing.notices import Notices
from ui.desktop.importing.outcome import ImportSummary, work_out
from ui.desktop.importing.preview import ImportPreview, played
from ui.desktop.importing.remarks import Remarks
from ui.desktop.importing.settings import Combo
from ui.desktop.importing.sheet_page import SheetPage
from ui.desktop.kit.background import Job
from ui.desktop.kit.basics import button, card, column, holder, label, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import SeasonField, date_is_meant

_RESULT_WIDTH = 410
# Quicker work shows no sign of waiting.
_PATIENCE = 0.2


class ImportDialog(Dialog):
    """After it is accepted, `imported` says what became of each night."""

    def __init__(self, context: Context, sources: list[Source]) -> None:
        title = _("Import {name}").format(name=sources[0].path.name[:60]) if len(sources) == 1 else _("Import files")
        self._sheets = [at for at, source in enumerate(sources) if source.sheet]
        size = (max(1320, context.window.width() - 240), max(660, context.window.height() - 200))
        super().__init__(context.window, title, *(size if self._sheets else (900, 600)))
        self._archive, self._sources = context.archive, sources
        self._known = [player.name for player in self._archive.players()]
        self.imported: Plan | None = None
        self.outcome: ImportSummary | None = None
        self._sessions: dict[int, ImportSession] = {}
        self._history: list[tuple[int, ImportSession]] = []
        self._job: Job[ImportSummary] | None = None
        self._asked: tuple[int, TabSpot] | None = None
        self._build()
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._look)
        self._start(wait_for=_PATIENCE)

    def _build(self) -> None:
        self.file = Combo(_("File"))
        self.file.addItems([self._sources[at].path.name for at in self._sheets])
        self.file.currentIndexChanged.connect(lambda: self._show_file())
        self.page = SheetPage(self._known)
        self.page.changed.connect(lambda session: self._change(self._at, session))
        self.page.refused.connect(self.show_refusal)
        self.page.setEnabled(False)
        left = holder(column(self.file, (self.page, 1)))

        self.summary, self._people = label(_("Reading …"), "heading"), label(role="muted")
        self.played = label()
        self.names = button(_("Names …"), lambda: self._ask_names(self._at), "quiet")
        self.date = QLineEdit(placeholderText=_("such as 9.1.2026"))
        self.date.setAccessibleName(_("Date"))
        self.date.textEdited.connect(lambda: self._take_date())
        self._dating = holder(row(label(_("Date"), "muted", wrap=False), (self.date, 1)))
        self.preview, self.notices = ImportPreview(narrow=bool(self._sheets)), Notices()
        top = row((self.summary, 1), self.names)
        self._found = card(
            column(top, self.played, self._people, self._dating, (self.preview, 1), spacing=4, margin=12)
        )
        self._right = holder(column(self.notices, (self._found, 1000), None))
        self.body.addLayout(row((left, 1), self._right, spacing=12), 1)
        self.file.setVisible(len(self._sheets) > 1)
        left.setVisible(bool(self._sheets))
        if self._sheets:
            self._right.setFixedWidth(_RESULT_WIDTH)

        filed = len(self._sheets) < len(self._sources)
        self.season = SeasonField(self._archive, "", _("Each night's own") if filed else _("Each night's year"))
        self.season.setMinimumWidth(240)
        self.undo = button(_("Undo"), self._undo, "quiet")
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        self.buttons.insertLayout(0, row(label(_("Season"), "muted", wrap=False), self.season, self.undo))
        self.add_cancel()
        self.confirm = self.add_button(_("Import"), self._import, primary=True)
        self.confirm.setEnabled(False)
        for widget in (self.names, self._dating, self.undo):
            widget.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def _at(self) -> int:
        return self._sheets[self.file.currentIndex()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in the midst of changing how the sheet is read does not yet import.
        focus = self.focusWidget()
        changing = focus is not None and (focus is self.date or self.page.isAncestorOf(focus))
        if not (changing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_notices()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._asked and not event.spontaneous():
            self._point_at(*self._asked)

    def done(self, result: int) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancelled = True
        super().done(result)

    # Changes

    def _change(self, at: int, session: ImportSession) -> None:
        self._history.append((at, self._sessions[at]))
        self._put(at, session)

    def _undo(self) -> None:
        if self._history:
            at, session = self._history.pop()
            self.file.setCurrentIndex(self._sheets.index(at))
            self._put(at, session)

    def _put(self, at: int, session: ImportSession) -> None:
        self._sessions[at] = session
        self.undo.setVisible(bool(self._history))
        self._show_file()
        if not self._job:
            self._start()

    def _offered(self, at: int, session: ImportSession) -> None:
        """What a notice offers was worked out from the last outcome, and would drop a change made since."""
        if not self.busy:
            self._change(at, session)

    def _take_offer(self, at: int, layout: SheetLayout) -> None:
        self._offered(at, self._sessions[at].edited(layout))

    def _answer(self, at: int, question: SheetQuestion, answer: SheetAnswer | None) -> None:
        self._offered(at, self._sessions[at].answered(question, answer))
        if not answer:
            # The settings would cover the columns that are asked about.
            self.page.open_settings(question.doubts[0].asked.topic != "columns")
            self.page.grid.setFocus()

    def _typed_date(self) -> datetime.date | None:
        written = find_date(self.date.text(), self._sessions[self._at].layout.month_first)
        return written if written and written.year > NO_YEAR else None

    def _take_date(self) -> None:
        session, date = self._sessions[self._at], self._typed_date()
        if date != session.layout.date:
            self._change(self._at, session.edited(structs.replace(session.layout, date=date)))

    def _ask_names(self, at: int) -> None:
        if self.outcome:
            self.file.setCurrentIndex(self._sheets.index(at))
            self.page.ask_names(self.outcome.files[at].reading.names)

    def _correct(self, at: int, spot: TabSpot) -> None:
        self._point_at(at, spot)
        self.page.correct(spot)

    def _import(self) -> None:
        if self.busy or not self.outcome:
            return
        if not all(date_is_meant(self, one.layout.date) for one in self._sessions.values() if one.layout.date):
            return
        try:
            readings = [file.reading for file in self.outcome.files]
            self.imported = import_asking(self, self._archive, readings, self.season.name() or None)
        except Refused as refusal:
            self.show_refusal(refusal)
        if self.imported:
            self.accept()

    # One job runs at a time. Changes made meanwhile are worked out together after it.

    def _start(self, wait_for: float = 0) -> None:
        before = self.outcome.files if self.outcome else []
        self._sent, self._since = dict(self._sessions), time.monotonic()
        self._job = Job(partial(work_out, self._archive.path, self._sources, self._sent, before))
        self._timer.start()
        if wait_for and wait([self._job.future], wait_for).done:
            self._look()

    def _look(self) -> None:
        assert self._job
        if not self._job.future.done():
            if self.outcome and time.monotonic() - self._since > _PATIENCE:
                self.summary.setText(_("Counting …"))
                for widget in (self.confirm, self.preview, self.notices):
                    widget.setEnabled(False)
            return
        future, self._job = self._job.future, None
        self._timer.stop()
        if any(session is not self._sent[at] for at, session in self._sessions.items()):
            self._start()
            return
        first, self.outcome = not self._sessions and not self.outcome, None
        self.confirm.setEnabled(False)
        try:
            self.outcome = future.result()
        except Refused as refusal:
            self.summary.setText(_("Nothing was imported"))
            self.show_refusal(refusal)
            return
        self._sessions = {at: file.session for at, file in enumerate(self.outcome.files) if file.session}
        self._show(self.outcome)
        if first:
            self.page.open_settings(not self.outcome.arrivals)
            (self.confirm if self.confirm.isEnabled() or not self._sheets else self.page.grid).setFocus()

    # Showing

    def _show_file(self) -> None:
        if not self._sessions:
            return
        session = self._sessions[self._at]
        self.page.setEnabled(True)
        self.page.show_sheet(self._sources[self._at], session)
        if self._typed_date() != session.layout.date:
            self.date.setText(short_date(session.layout.date) if session.layout.date else "")
        if self.outcome:
            file = self.outcome.files[self._at]
            doubts = file.question.doubts if file.question else []
            asked = [Finding(one.asked.text, spot=spot) for one in doubts for spot in spots_of(one)]
            self.page.mark([*file.reading.findings, *asked])
            undated = any(found.dated_by_name or not found.score.head.date for found in file.reading.nights)
            self._dating.setVisible(undated or bool(session.layout.date) or self.date.hasFocus())
            self.names.setVisible(bool(file.reading.names))

    def _point_at(self, at: int, spot: TabSpot) -> None:
        self.file.setCurrentIndex(self._sheets.index(at))
        self.page.point_at(spot)

    def _show(self, outcome: ImportSummary) -> None:
        nights, new = outcome.arrivals, outcome.count
        self._show_file()
        self.preview.show_nights(nights)
        parts = [plural("{count} night found", "{count} nights found", len(nights))]
        if new < len(nights):
            parts.append(_("{count} already stored").format(count=len(nights) - new))
        self.summary.setText(DOT.join(parts))
        strangers = [name for name in self.preview.nights.table.header[1:] if name not in self._known]
        shown = strangers if len(strangers) <= 8 else [*strangers[:8], "…"]
        self._people.setText(_("New players: {names}").format(names=listed(shown)))
        self._people.setVisible(bool(strangers))
        self.played.setText(played(nights, [session.layout for session in self._sessions.values()]))
        self.confirm.setText(outcome.verdict)
        self.confirm.setEnabled(outcome.changes_something and not outcome.blocked)
        for widget in (self.preview, self.notices):
            widget.setEnabled(True)
        self._show_notices(outcome)
        self.error.hide()

    def _show_notices(self, outcome: ImportSummary) -> None:
        focus = self.focusWidget()
        had_focus = focus is not None and self.notices.isAncestorOf(focus)
        self.notices.begin()
        remarks = self._remarks(outcome)
        spots = [(at, one.spot) for at, file in enumerate(outcome.files) for one in file.reading.questions]
        for at, file in enumerate(outcome.files):
            if question := file.question:
                self.notices.ask(remarks.of(at, question.text), question, partial(self._answer, at, question))
                spots.insert(0, (at, next(iter(spots_of(question.doubts[0])), None)))
                break
        self.notices.say(*remarks.notices())
        self._fit_notices()
        asked = next(((at, spot) for at, spot in spots if spot), None)
        # One who is at work in the sheet is not carried off.
        if asked and asked != self._asked and not (self._history and self.page.grid.hasFocus() and not had_focus):
            self._point_at(*asked)
        self._asked = asked
        if had_focus:
            next(iter(self.notices.answers), self.confirm if self.confirm.isEnabled() else self.page.grid).setFocus()

    def _remarks(self, outcome: ImportSummary) -> Remarks:
        actions = (self._take_offer, self._point_at, self._ask_names, self._correct)
        # A player's old name is no new player.
        seated = {name for one in outcome.arrivals for name in one.score.made}
        former = [name for file in outcome.files for name in file.reading.names.values() if name not in seated]
        return Remarks(outcome, self._sources, self._known + (former if seated else []), *actions)

    def _fit_notices(self) -> None:
        # Many answers take the place of the totals, which each of them shows.
        crowded = len(self.notices.answers) > 2
        self._found.setVisible(not crowded)
        share = 1 if crowded else 0.56 if self.notices.answers else 0.42
        self.notices.fit(_RESULT_WIDTH if self._sheets else self.width() - 40, round((self.height() - 130) * share))
