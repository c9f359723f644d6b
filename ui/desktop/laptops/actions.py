"""What the window offers for several laptops."""

import datetime
from concurrent.futures import wait
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from scorekeeper.app import laptops, questions
from scorekeeper.app.archive import ArchiveChanged, Event
from scorekeeper.errors import Refused, Stale
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE
from ui.desktop.kit.background import Job
from ui.desktop.kit.context import Context

# A change goes out after a short rest, and the folder is looked at now and then.
_AFTER_CHANGE_MS, _LOOK_MS, _POLL_MS = 1_000, 5_000, 50


class Exchanger(QObject):
    """Exchanges in a thread while a shared folder is switched on. `state` says how the last time went."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._sharing: laptops.Sharing | None = None
        self._job: Job[laptops.Exchange] | None = None
        self._join = False
        self.state: list[str] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)
        context.changed.connect(self._hear)
        context.closing.connect(self._stop)
        context.rescue_begins.connect(self._pause)

    @staticmethod
    def of(context: Context) -> "Exchanger":
        return context.findChild(Exchanger) or Exchanger(context)

    def start(self, join: bool = False) -> None:
        self._join |= join
        self._timer.start(0)

    def _hear(self, event: Event) -> None:
        if isinstance(event, ArchiveChanged) and not self._job and self._timer.remainingTime() > _AFTER_CHANGE_MS:
            self._timer.start(_AFTER_CHANGE_MS)

    def _tick(self) -> None:
        if self._job and self._job.future.done():
            self._finish()
        elif self._job and self._sharing:
            self._sharing.at_table = self._context.scope != ARCHIVE
        elif not self._begin():
            return
        self._timer.start(_POLL_MS if self._job else _LOOK_MS)

    def _begin(self) -> bool:
        """False once the folder is switched off."""
        context, archive = self._context, self._context.archive
        # What comes in redraws the page, which would close a menu.
        if context.rescuing or archive.endangered or QApplication.activePopupWidget():
            return True
        folder = laptops.shared_folder(archive)
        if not (folder and archive.is_sharing()):
            context.show_sharing("")
            return False
        if not self._sharing or (self._sharing.database, self._sharing.path) != (archive.path, folder):
            self._sharing = laptops.Sharing(archive.path, folder, context.is_typing)
        self._sharing.at_table = context.scope != ARCHIVE
        exchange = partial(self._sharing.exchange, laptops.state_of(archive), self._join)
        self._job = Job(lambda _progress: exchange())
        return True

    def _finish(self) -> None:
        assert self._job
        future, self._job = self._job.future, None
        try:
            done = future.result()
        except Refused as refusal:
            self.state = [refusal.cause]
            self._context.show_sharing(_("Shared folder: {trouble}").format(trouble=refusal.cause))
            return
        self._join = self._join and done.missing
        level = _("Last looked at {time}.").format(time=f"{datetime.datetime.now():%H:%M}")
        later = [_("More comes in once no night is on show.")] if done.postponed else []
        self.state = [*done.remarks, *later, *([] if done.missing else [level])]
        self._context.show_sharing(
            _("The shared folder is not there.") if done.missing else next(iter(done.remarks), "")
        )
        if done.received:
            self._context.archive.look_outside()
            self._context.say(_("From the other laptop: “{change}”").format(change=done.latest))

    def _pause(self) -> None:
        if self._job and self._sharing:
            self._sharing.stopped = True
            wait([self._job.future])
            self._job = self._sharing = None

    def _stop(self) -> None:
        """The last hand must be in the folder before the lid is closed."""
        self._timer.stop()
        self._pause()
        if self._begin() and self._job and self._sharing:
            self._sharing.stopped = True
            wait([self._job.future])
        self._job = self._sharing = None


def resume(context: Context) -> None:
    Exchanger.of(context).start()


def show_folder(context: Context) -> None:
    from ui.desktop.laptops.folder_dialog import FolderDialog

    exchanger = Exchanger.of(context)
    dialog = FolderDialog(context, exchanger.state)
    if dialog.run():
        exchanger.start(join=dialog.joined)


def answer_questions(context: Context) -> None:
    """One after the other, until they are answered or left for later."""
    from ui.desktop.laptops.question_dialog import QuestionDialog

    archive = context.archive
    skipped: set[str] = set()

    def choose(question: questions.Question, answer: questions.Answer) -> None:
        # Answered on another laptop meanwhile, it is gone; changed there, it comes again.
        with suppress(Stale):
            questions.answer(archive, question, answer, context.scope)

    while asked := [one for one in questions.open_questions(archive) if one.key[0] not in skipped]:
        dialog = QuestionDialog(context.window, asked[0], choose, _("Later"), asked[1:])
        if asked[1:]:
            dialog.add_confirm(_("Next question"), partial(skipped.add, asked[0].key[0])).setProperty("role", "")
        if not dialog.run():
            return
