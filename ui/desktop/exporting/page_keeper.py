"""Writes the kept web page again after a change, in the background."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from scorekeeper.app.kept_page import kept_page
from scorekeeper.app.publishing import is_being_played, prepare_update
from scorekeeper.errors import Refused, Stale
from scorekeeper.i18n import _
from ui.desktop.kit.context import Context

# Lets a burst of changes, such as everyone paying, end first.
_PAUSE_MS = 2000
# Windows replaces no file while it is being read, as by a cloud's client or a web server.
_RETRIES = 5


class PageKeeper(QObject):
    """One for each window, made at the first change."""

    written = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._outdated = False
        self._retries = 0
        # One thread, so that an older page never overwrites a newer one.
        self._writer = ThreadPoolExecutor(1)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._write)
        self.written.connect(self._check)
        context.rescue_begins.connect(self.stop)
        context.closing.connect(self._finish)

    def hear_change(self) -> None:
        self._outdated, self._retries = True, _RETRIES
        self._timer.start()

    def stop(self) -> None:
        """Nothing more is written until the next change."""
        self._outdated, self._retries = False, 0
        self._writer.submit(lambda: None).result()

    def _write(self, *, now: bool = False) -> None:
        archive = self._context.archive
        try:
            page = kept_page(archive) if self._outdated else None
            if page and (now or not is_being_played(archive)):
                self._outdated = False
                self._writer.submit(prepare_update(archive, page)).add_done_callback(self.written.emit)
        except Refused as refusal:
            self._complain(refusal)

    def _check(self, done: Future[None]) -> None:
        try:
            done.result()
        except Stale:
            # The change that overtook this page brings the next.
            self._outdated = True
        except Refused as refusal:
            if self._retries:
                self._outdated, self._retries = True, self._retries - 1
                self._timer.start()
            else:
                self._complain(refusal)

    def _complain(self, refusal: Refused) -> None:
        self._outdated = True
        self._context.say(_("The web page could not be updated. {cause}").format(cause=refusal))

    def _finish(self) -> None:
        self._timer.stop()
        self._write(now=True)
        self.stop()
