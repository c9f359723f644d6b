"""Counts a large season in a thread, and shows how far it is."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.season.report import Progress
from ui.desktop.kit.background import Job
from ui.desktop.kit.basics import button, card, column, label, row

T = TypeVar("T")

# Up to here the work is over before a progress bar could be seen.
AT_ONCE_NIGHTS = 60


class Loader(QWidget):
    def __init__(self, again: Callable[[], object]) -> None:
        super().__init__()
        self._job: Job[Any] | None = None
        self._then: Callable[[Any], object] = lambda _result: None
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

    def load(self, nights: int, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Replaces any count under way. With few `nights` to count, `then` has the result before this returns."""
        self.stop("")
        self._then = then
        if nights <= AT_ONCE_NIGHTS:
            self._deliver(lambda: work(lambda _done, _total: None))
            return
        self._job = Job(work)
        self._show(_("Counting the season …"), busy=True)
        self._timer.start()

    def stop(self, why: str) -> None:
        if self._job:
            self._job.cancelled = True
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
            job.show_on(self._bar)
            if job.future.done():
                self.stop("")
                self._deliver(job.future.result)

    def _deliver(self, result: Callable[[], object]) -> None:
        try:
            found = result()
        except Refused as refusal:
            self.stop(str(refusal))
        else:
            self._then(found)
