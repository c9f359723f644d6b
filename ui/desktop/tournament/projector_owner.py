"""Owns the projector and its desk, so that it stays open while the window shows another page."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from scorekeeper.app.desk import Desk
from scorekeeper.records import StoredTournament
from ui.desktop.kit.context import Context


class ProjectorOwner(QObject):
    """A window has one, for the tournament it opened last. Opening another closes the first one's projector."""

    def __init__(self, context: Context, stored: StoredTournament) -> None:
        self.desk = desk = Desk(context.archive, stored.id)
        super().__init__(context)
        self._context = context
        self.projector: QWidget | None = None
        self.destroyed.connect(lambda: desk.close())
        if desk.room.projected:
            QTimer.singleShot(0, self, self.open_projector)

    @classmethod
    def of(cls, context: Context, stored: StoredTournament) -> "ProjectorOwner":
        if owner := context.findChild(cls):
            if (owner.desk.id, owner.desk.stored.uid) == (stored.id, stored.uid) and not owner.desk.gone:
                return owner
            if owner.projector:
                owner.projector.close()
            owner.desk.close()
            owner.setParent(None)
        return cls(context, stored)

    @property
    def is_watched(self) -> bool:
        """Whether players can see the draw, on the projector or on their phones."""
        served = self._context.phones is not None and self._context.served == self.desk.id
        return served or bool(self.projector and self.projector.isVisible())

    def open_projector(self) -> None:
        from ui.desktop.tournament.projector import Projector

        if self.projector and self.projector.isVisible():
            self.projector.raise_()
            return
        self.projector = projector = Projector(self._context, self.desk)
        projector.dismissed.connect(self.close_projector)
        projector.take_screen()
        self._context.attempt(lambda: self.desk.room.project(True))

    def close_projector(self) -> None:
        """One that was not closed on purpose opens again after a restart."""
        if self.projector:
            self.projector.close()
        self._context.attempt(lambda: self.desk.room.project(False))
