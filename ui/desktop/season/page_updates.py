"""Tells the kept web page of changes. Nothing more is loaded for a group that keeps none."""

from contextlib import suppress

from PySide6.QtCore import QTimer

from scorekeeper.app.archive import ArchiveChanged, Event
from scorekeeper.app.kept_page import kept_page
from scorekeeper.errors import Refused
from ui.desktop import on_demand
from ui.desktop.kit.context import Context

_AFTER_START_MS = 3000


def keep_page_current(context: Context) -> None:
    def changed() -> None:
        # Trouble with the database has a dialog of its own.
        with suppress(Refused):
            if kept_page(context.archive):
                on_demand.exporting.page_has_changed(context)

    def hear(event: Event) -> None:
        if isinstance(event, ArchiveChanged):
            changed()

    context.changed.connect(hear)
    # Something may have been imported while the window was closed.
    with suppress(Refused):
        if kept_page(context.archive):
            start = QTimer(context, singleShot=True, interval=_AFTER_START_MS)
            start.timeout.connect(changed)
            context.closing.connect(start.stop)
            start.start()
