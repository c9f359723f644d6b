"""Opening the database for the window. The dialogs for trouble load only when there is some."""

from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.store import Store
from scorekeeper.store.database import Damaged, default_path
from ui.widgets.dialogs import tell


def open_safely(path: Path | None) -> Store | None:
    """None if it cannot be opened; the player has then been told why."""
    path = path or default_path()
    try:
        try:
            return Store(path)
        except Damaged:
            from ui.safety.restore_dialog import RecoveryDialog

            return Store(path) if RecoveryDialog(path).run() else None
    except Refused as refusal:
        tell(None, _("Scorekeeper cannot open its database"), str(refusal))
        return None
