"""Leaving one group's database for another's."""

from PySide6.QtWidgets import QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.app.groups import Group
from scorekeeper.i18n import _
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import ask
from ui.desktop.safety.opening import open_safely
from ui.desktop.tournament.projector_owner import ProjectorOwner


def open_other(context: Context, group: Group, scheme: str) -> Archive | None:
    """None if the player would rather stay, or the group cannot be opened. He has then been told why."""
    if not _may_leave(context, group):
        return None
    archive = open_safely(context.groups.path_of(group), lambda opened: opened, scheme)
    if archive:
        # Language and looks belong to this computer, so they come along.
        for key in ("language", "scheme"):
            if chosen := context.archive.preference(key):
                archive.remember(key, chosen)
        context.groups.note_opened(group)
    return archive


def _projector(context: Context) -> QWidget | None:
    owner = context.findChild(ProjectorOwner)
    return owner.projector if owner and owner.projector and owner.projector.isVisible() else None


def _may_leave(context: Context, group: Group) -> bool:
    served = context.archive.night(context.served) if context.phones is not None else None
    lines = (
        [_("The phones lose their connection until you come back.")] if served and not served.counted().finished else []
    )
    lines += [_("The projector closes until you open the tournament again.")] if _projector(context) else []
    title = _("Switch to “{group}”?").format(group=group.title)
    return not lines or ask(context.window, title, " ".join(lines), _("Switch"))


def leave(context: Context) -> None:
    """As at the program's end: the phones stop, and the shared folder and the web page get the last changes."""
    if projector := _projector(context):
        projector.close()
    context.closing.emit()
    # A page or dialog that is still on its way out may read the archive.
    archive = context.archive
    context.destroyed.connect(lambda: archive.close())
    context.deleteLater()
