"""Choosing files to open or save. `memory` names the preference that keeps the folder last used for that purpose."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.kit.dialogs import ask

_NAME_BYTES = 150


def choose_to_save(
    parent: QWidget, archive: Archive, memory: str, title: str, name: str, kinds: Mapping[str, str]
) -> Path | None:
    """`kinds` has the words for each allowed suffix, the usual one first. None if the player calls it off."""
    chosen = choose_kind_to_save(parent, archive, memory, title, name, list(kinds.items()))
    return chosen[0] if chosen else None


def choose_kind_to_save(
    parent: QWidget, archive: Archive, memory: str, title: str, name: str, kinds: Sequence[tuple[str, str]]
) -> tuple[Path, str] | None:
    """For kinds that share a suffix: each is a suffix and its words. Gives the file, and the words that were chosen."""
    filters = {f"{words} (*{suffix})": (suffix, words) for suffix, words in kinds}
    usual = kinds[0][0]
    offered = _folder(archive, memory) / (safe_name(name) + usual)
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(offered), ";;".join(filters))
    if not chosen:
        return None
    path, (suffix, words) = Path(chosen), filters.get(kind, kinds[0])
    # Not every system's dialog adds the suffix, or changes it with the type of file.
    if path.suffix.lower() not in dict(kinds):
        path = Path(chosen + suffix)
    elif suffix not in (usual, path.suffix.lower()):
        path = path.with_suffix(suffix)
    # The system's dialog has asked only about the name as it was typed.
    if path != Path(chosen) and _is_there(path):
        question = _("“{name}” is already there.").format(name=path.name)
        if not ask(parent, _("Replace the file?"), question, _("Replace")):
            return None
    _remember(archive, memory, path)
    return path, words


def choose_to_open(parent: QWidget, archive: Archive, memory: str, title: str, kinds: str) -> list[Path]:
    """`kinds` comes from `open_filter`."""
    names, _kind = QFileDialog.getOpenFileNames(parent, title, str(_folder(archive, memory)), kinds)
    if names:
        _remember(archive, memory, Path(names[0]))
    return [Path(name) for name in names]


def open_filter(words: str, suffixes: Sequence[str]) -> str:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    return f"{words} ({patterns});;" + _("All files") + " (*)"


def safe_name(text: str, filler: str = "-") -> str:
    """A file's name without its suffix that every system accepts."""
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*]', filler, text).split()
    return " ".join(words).encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ")


def _is_there(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        # Such as a name that is too long. Writing will say so.
        return False


def _folder(archive: Archive, memory: str) -> Path:
    with suppress(Refused, OSError):
        if (last := archive.preference(memory)) and Path(last).is_dir():
            return Path(last)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) if documents and Path(documents).is_dir() else Path.home()


def _remember(archive: Archive, memory: str, path: Path) -> None:
    # Losing the last folder is no reason to stop.
    with suppress(Refused):
        archive.remember(memory, str(path.parent))
