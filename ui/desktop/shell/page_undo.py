"""What Undo and Redo mean on one page: its own steps, and the bookings that were made on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from scorekeeper.app.archive import Archive
from scorekeeper.records import ARCHIVE
from ui.desktop.kit.page import Page

# The names of the latest step of the archive and of the page.
_Latest = tuple[str | None, str | None]


class Step(NamedTuple):
    """Without a name there is none to take."""

    name: str | None
    take: Callable[[], None]


class PageUndo:
    """A booking is a step of the archive, but Undo reaches it from the page on which it was the last thing done."""

    def __init__(self, archive: Archive, page: Page) -> None:
        self._archive, self._page = archive, page
        # How things stood just after each booking, and just after each was undone.
        self._booked: list[_Latest] = []
        self._undone: list[_Latest] = []

    def note_booking(self) -> None:
        self._booked.append(self._latest())
        self._undone.clear()

    def steps(self) -> tuple[Step, Step]:
        """Undo's and Redo's."""
        back, forth = self._archive.steps(self._page.scope)
        undo, redo = Step(back, partial(self._page.step, True)), Step(forth, partial(self._page.step, False))
        if self._booked and self._booked[-1] == self._latest():
            undo = Step(self._booked[-1][0], self._undo_booking)
        if self._undone and self._undone[-1] == self._latest():
            redo = Step(self._archive.steps(ARCHIVE)[1], self._redo_booking)
        return undo, redo

    def _latest(self) -> _Latest:
        return self._archive.steps(ARCHIVE)[0], self._archive.steps(self._page.scope)[0]

    def _undo_booking(self) -> None:
        self._booked.pop()
        self._archive.undo(ARCHIVE)
        self._undone.append(self._latest())

    def _redo_booking(self) -> None:
        self._undone.pop()
        self._archive.redo(ARCHIVE)
        self._booked.append(self._latest())
