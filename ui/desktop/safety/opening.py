"""Opening the database for the window. The dialogs for trouble load only when there is some."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Damaged, Refused
from scorekeeper.i18n import _
from scorekeeper.store.database import default_path
from ui.desktop.kit import appearance
from ui.desktop.kit.dialogs import tell

T = TypeVar("T")


def open_safely(path: Path | None, use: Callable[[Archive], T]) -> T | None:
    """What `use` makes of the store, or None if it cannot be opened; the player has then been told why."""
    path = path or default_path()
    try:
        try:
            return _open(path, use)
        except Damaged:
            from ui.desktop.safety.restore_dialog import RecoveryDialog

            _prepare_dialogs()
            return _open(path, use) if RecoveryDialog(path).run() else None
    except Refused as refusal:
        _prepare_dialogs()
        tell(None, _("Scorekeeper cannot open its database"), str(refusal))
        return None


def _prepare_dialogs() -> None:
    appearance.finish()
    appearance.dress("system")


def _open(path: Path, use: Callable[[Archive], T]) -> T:
    store = Archive(path)
    try:
        return use(store)
    except Refused:
        store.close()
        raise
