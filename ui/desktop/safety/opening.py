"""Opening the database for the window. The dialogs for trouble load only when there is some."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import lacking, locate, open_guarded
from scorekeeper.errors import Damaged, Missing, Refused
from scorekeeper.i18n import _
from ui.desktop.kit import appearance
from ui.desktop.kit.dialogs import tell

T = TypeVar("T")


def open_safely(path: Path | None, use: Callable[[Archive], T], scheme: str = "system") -> T | None:
    """What `use` makes of the store, or None if it cannot be opened; the player has then been told why."""
    path = locate(path)
    try:
        try:
            return _open(path, use, scheme)
        except (Damaged, Missing):
            from ui.desktop.safety.restore_dialog import RecoveryDialog

            _prepare_dialogs(scheme)
            return _open(path, use, scheme) if RecoveryDialog(path).run() else None
    except Refused as refusal:
        _prepare_dialogs(scheme)
        tell(None, _("Scorekeeper cannot open its database"), str(refusal))
        return None


def _prepare_dialogs(scheme: str) -> None:
    appearance.finish()
    appearance.dress(scheme)


def _open(path: Path, use: Callable[[Archive], T], scheme: str) -> T:
    archive = open_guarded(path)
    try:
        _offer_rescue(archive, scheme)
        return use(archive)
    except Refused:
        archive.close()
        raise


def _offer_rescue(archive: Archive, scheme: str) -> None:
    if lost := lacking(archive):
        from ui.desktop.safety.rescue_dialogs import offer_rescue

        _prepare_dialogs(scheme)
        if night_id := offer_rescue(None, archive, lost)[1]:
            archive.remember("open_night", night_id)
