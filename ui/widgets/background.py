"""Long work off the window's thread, with progress and a way to cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from ui.widgets.dialogs import Dialog

T = TypeVar("T")
Progress = Callable[[int, int], None]


class _Cancelled(Exception):
    pass


def run_long(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T | None:
    """The work's result, or None if it was cancelled; what it raises is raised here.

    `work` runs in a thread, so it opens a Store of its own. It calls `progress(done, total)` often, which raises once
    the player has cancelled. Quick work shows no dialog.
    """
    reached = [0, 0]
    cancelled = False

    def progress(done: int, total: int) -> None:
        if cancelled:
            raise _Cancelled
        reached[:] = done, total

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work, progress)
        if not wait([future], timeout=0.15).done:
            dialog = Dialog(parent, title)
            bar = QProgressBar(textVisible=False)
            dialog.body.addWidget(bar)
            dialog.add_cancel()

            def look() -> None:
                bar.setMaximum(reached[1])
                bar.setValue(reached[0])
                if future.done():
                    dialog.accept()

            timer = QTimer(dialog, interval=40)
            timer.timeout.connect(look)
            timer.start()
            cancelled = not dialog.run()
            timer.stop()
        try:
            return future.result()
        except _Cancelled:
            return None
