"""Long work off the window's thread, with progress and a way to cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from ui.desktop.kit.dialogs import Dialog

T = TypeVar("T")
Progress = Callable[[int, int], None]


class _Cancelled(Exception):
    pass


class Job(Generic[T]):
    """Work that starts at once in a thread. It holds all that the thread touches, and nothing of it is Qt's."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.cancelled = False
        self._reached = (0, 0)
        pool = ThreadPoolExecutor(1)
        self.future = pool.submit(work, self._progress)
        pool.shutdown(wait=False)

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled:
            raise _Cancelled
        self._reached = (done, total)

    def show_on(self, bar: QProgressBar) -> None:
        done, total = self._reached
        bar.setMaximum(total)
        bar.setValue(done)


def run_long(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T | None:
    """The work's result, or None if it was cancelled; what it raises is raised here.

    `work` runs in a thread, so it opens its own Archive. It calls `progress(done, total)` often, which raises once
    the player has cancelled. Quick work shows no dialog.
    """
    job = Job(work)
    if not wait([job.future], timeout=0.15).done:
        dialog = Dialog(parent, title)
        bar = QProgressBar(textVisible=False)
        dialog.body.addWidget(bar)
        dialog.add_cancel()

        def look() -> None:
            job.show_on(bar)
            if job.future.done():
                dialog.accept()

        timer = QTimer(dialog, interval=40)
        timer.timeout.connect(look)
        timer.start()
        job.cancelled = not dialog.run()
        timer.stop()
    try:
        return job.future.result()
    except _Cancelled:
        return None
