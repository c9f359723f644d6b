"""The groups on this computer. Each is a database of its own; the later ones lie in a folder beside the first."""

import os
import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import locate
from scorekeeper.errors import Refused, file_trouble
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import _
from scorekeeper.store.database import default_path
from scorekeeper.store.preferences import SHARED_FOLDER

_FOLDER_ENDING, _LIST = "-groups", "groups.json"
_FILE_NAME = re.compile(r"([\w-]+)-[0-9a-f]{6}\.db")


class Group(Struct, frozen=True, omit_defaults=True):
    """`file` is its database's name in the groups' folder. The first group has none."""

    file: str = ""
    name: str = ""
    removed: bool = False

    @property
    def title(self) -> str:
        return self.name or _("My group")


class _List(Struct, frozen=True):
    groups: list[Group] = []
    last_opened: str = ""


class Groups:
    """Those that the database belongs to, by default the usual one. The list is read anew each time."""

    def __init__(self, database: Path | None = None) -> None:
        first = (database or default_path()).absolute()
        if _FILE_NAME.fullmatch(first.name) and first.parent.name.endswith(_FOLDER_ENDING):
            first = Path(str(first.parent).removesuffix(_FOLDER_ENDING))
        # The first database may have been moved alone, or with all that lies beside it.
        self._first = first if os.access(f"{first}{_FOLDER_ENDING}", os.F_OK) else locate(first)
        self.folder = Path(f"{self._first}{_FOLDER_ENDING}")

    def listed(self) -> list[Group]:
        return [group for group in self._read().groups if not group.removed]

    def removed(self) -> list[Group]:
        return [group for group in self._read().groups if group.removed]

    def path_of(self, group: Group) -> Path:
        return locate(self.folder / group.file if group.file else self._first)

    def of(self, archive: Archive) -> Group:
        groups, path = self._read().groups, archive.path.resolve()
        return next((group for group in groups[1:] if self.path_of(group).resolve() == path), groups[0])

    def others(self, archive: Archive) -> list[Group]:
        own = self.of(archive)
        return [group for group in self.listed() if group != own]

    def paths_to_open(self) -> list[Path]:
        """The group that was opened last, then those to fall back on."""
        last = self._read().last_opened
        return [self.path_of(group) for group in sorted(self.listed(), key=lambda group: group.file != last)]

    def note_opened(self, group: Group) -> None:
        # A full disk must not keep anyone from looking at another group.
        with suppress(Refused):
            self._write(replace(self._read(), last_opened=group.file))

    def add(self, name: str, first_name: str | None = None) -> Group:
        """`first_name` names the first group at the same time."""
        known = self._read()
        groups = known.groups.copy()
        if first_name is not None:
            groups[0] = replace(groups[0], name=_free_name(first_name, groups[1:]))
        name = _free_name(name, groups)
        # The random part keeps it from inheriting the second copy of an earlier file.
        stem = re.sub(r"\W+", "-", name).strip("-")[:24] or "group"
        group = Group(f"{stem}-{os.urandom(3).hex()}.db", name)
        self._write(replace(known, groups=[*groups, group]))
        return group

    def rename(self, group: Group, name: str) -> None:
        others = [one for one in self._read().groups if one.file != group.file]
        self._change(group, name=_free_name(name, others))

    def remove(self, group: Group) -> None:
        """Only from the list. Its files stay, and it can be brought back."""
        if not group.file:
            raise Refused(_("The first group cannot be removed."))
        self._change(group, removed=True)

    def bring_back(self, group: Group) -> None:
        self._change(group, removed=False)

    def check_shared_folder(self, archive: Archive, folder: Path) -> None:
        """Two groups that exchanged through one folder would become one."""
        own = self.of(archive)
        for group in self._read().groups:
            theirs = None
            if group != own and os.access(path := self.path_of(group), os.F_OK):
                with suppress(Refused), Archive(path) as other:
                    theirs = other.preference(SHARED_FOLDER)
            if theirs and Path(theirs).resolve() == folder.resolve():
                text = _("This is the shared folder of “{group}”. Each group needs one of its own.")
                raise Refused(text.format(group=group.title))

    def _change(self, group: Group, **fields: object) -> None:
        known = self._read()
        groups = [replace(one, **fields) if one.file == group.file else one for one in known.groups]
        self._write(replace(known, groups=groups))

    def _read(self) -> _List:
        """A database that the list lacks is a group too, so a damaged list loses no group."""
        known, files = _List(), list[str]()
        with suppress(OSError, ValueError):
            files = sorted(path.name for path in self.folder.iterdir())
            known = msgspec.json.decode((self.folder / _LIST).read_bytes(), type=_List)
        groups = {"": Group()} | {
            one.file: one for one in known.groups if not one.file or _FILE_NAME.fullmatch(one.file)
        }
        for found in filter(None, map(_FILE_NAME.fullmatch, files)):
            groups.setdefault(found[0], Group(found[0], found[1].replace("-", " ")))
        groups[""] = replace(groups[""], removed=False)
        return replace(known, groups=list(groups.values()))

    def _write(self, known: _List) -> None:
        from scorekeeper.files.disk import replacing

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_trouble(error, self.folder) from None
        with replacing(self.folder / _LIST) as scratch:
            scratch.write_bytes(msgspec.json.format(msgspec.json.encode(known)))


def _free_name(name: str, others: list[Group]) -> str:
    check_name(name := " ".join(name.split()))
    for other in others:
        if other.title.casefold() == name.casefold():
            if other.removed:
                raise Refused(_("A removed group is called “{name}”. You can bring it back.").format(name=other.title))
            raise Refused(_("There is already a group called “{name}”.").format(name=other.title))
    return name
