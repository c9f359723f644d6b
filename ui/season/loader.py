"""Counts a large season in a thread, and shows how far it is."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.season.report import SeasonReport
from scorekeeper.store.reports import PreparedReport
from ui.widgets.basics import button, card, column, label, row

# About a twentieth of a second's work, which is not worth a progress bar.
AT_ONCE_ENTRIES = 2_500


class _Cancelled(Exception):
    pass


class _Job:
    """All that the thread touches; nothing of it is Qt's."""

    def __init__(self, prepared: PreparedReport) -> None:
        self.cancelled = Event()
        self.reached = (0, 0)
        pool = ThreadPoolExecutor(1)
        self.future: Future[SeasonReport] = pool.submit(prepared, self._progress)
        pool.shutdown(wait=False)

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled.is_set():
            raise _Cancelled
        self.reached = (done, total)


class Loader(QWidget):
    loaded = Signal(object)

    def __init__(self, again: Callable[[], object]) -> None:
        super().__init__()
        self._job: _Job | None = None
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._look)
        self.text = label(role="heading")
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(360)
        self.cancel = button(_("Cancel"), lambda: self.stop(_("Counting was cancelled.")))
        self.again = button(_("Count again"), again, "primary")
        parts = self.text, row(None, self._bar, None), row(None, self.cancel, self.again, None)
        self.setLayout(column(card(column(None, *parts, None, spacing=16, margin=20))))

    def load(self, prepared: PreparedReport) -> None:
        """Replaces any count under way. A small season is delivered before this returns."""
        self.stop("")
        if prepared.entries <= AT_ONCE_ENTRIES:
            self._deliver(prepared)
            return
        self._job = _Job(prepared)
        self._show(_("Counting the season…"), busy=True)
        self._timer.start()

    def stop(self, why: str) -> None:
        if self._job:
            self._job.cancelled.set()
        self._job = None
        self._timer.stop()
        self._show(why, busy=False)

    def _show(self, text: str, busy: bool) -> None:
        self.text.setText(text)
        self._bar.setValue(0)
        self._bar.setVisible(busy)
        self.cancel.setVisible(busy)
        self.again.setVisible(not busy)

    def _look(self) -> None:
        if job := self._job:
            done, total = job.reached
            self._bar.setMaximum(total)
            self._bar.setValue(done)
            if job.future.done():
                self.stop("")
                self._deliver(job.future.result)

    def _deliver(self, result: Callable[[], SeasonReport]) -> None:
        try:
            report = result()
        except Refused as refusal:
            self.stop(str(refusal))
        else:
            self.loaded.emit(report)
