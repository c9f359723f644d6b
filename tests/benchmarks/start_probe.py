"""One start of a window, for tests.benchmarks.window: `start_probe.py [DATABASE]`. Without one, an empty window."""

import sys
import time

if len(sys.argv) > 1:
    from pathlib import Path

    import ui.cli  # noqa: F401 - the real command loads it first
    from ui.desktop.shell.launch import open_window

    app, window = open_window(Path(sys.argv[1]))
else:
    from PySide6.QtWidgets import QApplication, QMainWindow

    app = QApplication([])
    window = QMainWindow()
    window.resize(1366, 720)
    window.show()

from PySide6.QtCore import QEvent, QObject, QTimer


def megabytes():
    with open("/proc/self/status") as status:  # noqa: PTH123 - pathlib would burden the baseline
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024


def painted():
    print("up", flush=True)
    QTimer.singleShot(1500, rest)


def rest():
    began = time.process_time()
    QTimer.singleShot(2000, lambda: (print(megabytes(), time.process_time() - began), app.quit()))


class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, painted)
        return False


window.installEventFilter(FirstPaint(window))
app.exec()
