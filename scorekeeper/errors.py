"""The one kind of failure that is shown to a player, in the player's language."""

import errno

from scorekeeper.i18n import _


class Refused(Exception):
    """Something cannot be done. `str()` names the file, the entry (from 1) and the cause."""

    def __init__(self, cause: str, *, entry: int | None = None, file: object = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.entry = entry
        self.file = file

    def __str__(self) -> str:
        parts = [] if self.file is None else [str(self.file)]
        if self.entry is not None:
            parts.append(_("entry {number}").format(number=self.entry))
        return ": ".join([*parts, self.cause])


class Stale(Refused):
    """The night is no longer at the revision that a change was based on."""


class Damaged(Refused):
    """The database is ours, or was, but cannot be read."""


class Displaced(Refused):
    """The open database was moved, deleted or overwritten. Nothing is written until that is settled."""


class Missing(Refused):
    """There is no database, but signs that there was one."""


def file_trouble(error: OSError, file: object) -> Refused:
    causes = {
        errno.ENOENT: _("This file or folder does not exist."),
        errno.ENOTDIR: _("This file or folder does not exist."),
        errno.EISDIR: _("This is a folder, not a file."),
        errno.ENOSPC: _("The disk is full."),
        errno.EFBIG: _("The disk is full."),
        errno.EROFS: _("The folder is read-only."),
        errno.EACCES: _("No access: the file is open in another program, or it or its folder is read-only."),
    }
    causes[errno.EPERM] = causes[errno.EBUSY] = causes[errno.EACCES]
    return Refused(causes.get(error.errno or 0, error.strerror or str(error)), file=file)
