"""An unexpected error is logged and shown, and the night goes on."""

import datetime
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from scorekeeper import __version__
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.kit.basics import label
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.safety.shield import shield_overrides

LOG_BYTES = 1024 * 1024
_QUIET_SECONDS = 3


def install_error_hook(context: Context) -> None:
    shield_overrides()
    sys.excepthook = _Reporter(context).hook


def log_path(database_path: Path) -> Path:
    return Path(f"{database_path}.log")


def _log(path: Path, report: str) -> bool:
    try:
        if path.exists() and path.stat().st_size > LOG_BYTES:
            path.replace(f"{path}.old")
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S} {report}\n")
    except OSError:
        return False
    return True


class _Reporter(QObject):
    # Queued, since the error may come from a paint event or another thread, where no dialog can open.
    _happened = Signal(object, str, bool)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._log = log_path(context.archive.path)
        self._showing = False
        self._last, self._last_at = "", 0.0
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        import traceback

        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(130)
            return
        report = f"Scorekeeper {__version__} on {sys.platform}\n" + "".join(traceback.format_exception(error))
        # An error in painting comes again with every repaint, also with the one after its dialog closes.
        again = report == self._last and (self._showing or time.monotonic() - self._last_at < _QUIET_SECONDS)
        self._last, self._last_at = report, time.monotonic()
        if again:
            return
        logged = _log(self._log, report)
        if not logged and sys.stderr:
            sys.__excepthook__(kind, error, trace)
        if not self._showing:
            self._showing = True
            # The window may be gone by now.
            with suppress(RuntimeError):
                self._happened.emit(error, report, logged)

    def _show(self, error: BaseException, report: str, logged: bool) -> None:
        try:
            if isinstance(error, Refused):
                self._context.show_refusal(error)
            else:
                self._explain(report, logged)
        finally:
            self._showing, self._last_at = False, time.monotonic()

    def _explain(self, report: str, logged: bool) -> None:
        from PySide6.QtWidgets import QPlainTextEdit

        dialog = Dialog(self._context.window, _("Something went wrong"), 640, 400)
        text = _("All that was entered before is stored. Check the last line of the sheet, then play on.")
        details = QPlainTextEdit(report, readOnly=True, tabChangesFocus=True)
        details.setAccessibleName(_("Details of the error"))
        dialog.add(label(text), (details, 1))
        if logged:
            dialog.body.addWidget(label(_("The details are also in {file}").format(file=self._log), "muted"))
        dialog.add_button(_("Copy details"), lambda: QApplication.clipboard().setText(report))
        dialog.add_button(_("Play on"), dialog.accept, primary=True).setFocus()
        dialog.run()
