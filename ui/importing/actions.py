"""Opening, importing and saving, as the window offers them."""

import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from scorekeeper.errors import Refused
from scorekeeper.files.importing import SHEET_SUFFIXES, Source
from scorekeeper.files.night_file import write_night
from scorekeeper.files.sheets.findings import Choices
from scorekeeper.games import GAMES
from scorekeeper.games.night import Night
from scorekeeper.i18n import _, ngettext
from scorekeeper.store.importing import Standing, import_nights
from ui.context import Context
from ui.importing.dialog import ImportDialog
from ui.widgets.background import Progress, run_long
from ui.widgets.dialogs import tell


def import_files(context: Context, paths: list[Path] | None = None) -> None:
    """One night file opens at once. Anything else is previewed first."""
    files = _ask_for_files(context) if paths is None else paths

    def load(progress: Progress) -> list[Source]:
        sources = []
        for done, path in enumerate(files):
            progress(done, len(files) if done else 0)
            sources.append(Source(path))
        progress(len(files), len(files))
        return sources

    try:
        sources = run_long(context.window, _("Reading …"), load)
        if not sources:
            return
        if len(sources) == 1 and sources[0].night:
            standings = import_nights(context.store, [sources[0].read(Choices()).nights])
        else:
            dialog = ImportDialog(context, sources)
            if not dialog.run():
                return
            standings = dialog.standings
    except Refused as refusal:
        tell(context.window, _("Nothing was imported"), str(refusal))
        return
    _announce(context, [standing for own in standings for standing in own], opens=bool(sources[0].night))


def _announce(context: Context, standings: list[Standing], opens: bool) -> None:
    count = sum(standing.status != "known" for standing in standings)
    if count:
        context.changed.emit()
    if opens and len(standings) == 1 and standings[0].night_id:
        context.open_night(standings[0].night_id)
    text = ngettext("{count} night imported.", "{count} nights imported.", count).format(count=count)
    context.say(text if count else _("This night was already stored."))


def save_night_file(context: Context, night: Night) -> None:
    words = [GAMES[night.game].title, night.date.isoformat() if night.date else "", night.title[:40]]
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", " ".join(filter(None, words)))
    dialog = QFileDialog(context.window, _("Save night file"), str(_folder(context) / f"{name}.json"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_("Night files") + " (*.json)")
    dialog.setDefaultSuffix("json")
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if chosen and context.attempt(lambda: write_night(night, Path(chosen[0])), changes=False):
        _remember(context, Path(chosen[0]))
        context.say(_("Saved as {name}").format(name=Path(chosen[0]).name))


def _ask_for_files(context: Context) -> list[Path]:
    patterns = " ".join(f"*{suffix}" for suffix in (".json", *SHEET_SUFFIXES))
    filters = _("Night files and spreadsheets") + f" ({patterns});;" + _("All files") + " (*)"
    names, _filter = QFileDialog.getOpenFileNames(context.window, _("Open or import"), str(_folder(context)), filters)
    if names:
        _remember(context, Path(names[0]))
    return [Path(name) for name in names]


def _folder(context: Context) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(context.store.preferences.get("import_folder", documents))


def _remember(context: Context, path: Path) -> None:
    # Losing the last folder is no reason to stop.
    with suppress(Refused):
        context.store.preferences.set("import_folder", str(path.parent))
