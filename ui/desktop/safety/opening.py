"""Opening the database for the window. The dialogs for trouble load only when there is some."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from scorekeeper.app.archive import Archive
from scorekeeper.app.guarded import is_whole, locate, open_guarded
from scorekeeper.errors import Damaged, Missing, Refused
from scorekeeper.i18n import _
from ui.desktop.kit import appearance
from ui.desktop.kit.dialogs import tell

T = TypeVar("T")


def open_safely(path: Path | None, use: Callable[[Archive], T]) -> T | None:
    """What `use` makes of the store, or None if it cannot be opened; the player has then been told why."""
    path = locate(path)
    try:
        try:
            return _open(path, use)
        except (Damaged, Missing):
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
    archive = open_guarded(path)
    try:
        if not is_whole(archive):
            _offer_rescue(archive)
        return use(archive)
    except Refused:
        archive.close()
        raise


def _offer_rescue(archive: Archive) -> None:
    from scorekeeper.app.safety import lost_nights
    from ui.desktop.safety.rescue_dialogs import offer_rescue

    if lost := lost_nights(archive):
        _prepare_dialogs()
        if ids := offer_rescue(None, archive, lost):
            archive.remember("open_night", ids[-1])
