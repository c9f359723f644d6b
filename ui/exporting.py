"""Export from the window: choose a file, write it in the background, offer to open it."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from scorekeeper.errors import Refused
from scorekeeper.files.workbook import ENDINGS, share, write_season, write_single_night
from scorekeeper.games import GAMES
from scorekeeper.games.night import score
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.store import Store
from scorekeeper.store.reports import load_night_money, load_report
from ui.context import Context
from ui.widgets.background import Progress, run_long
from ui.widgets.basics import label
from ui.widgets.dialogs import Dialog, ask, tell

_FOLDER = "export_folder"


def export_season(context: Context, season_id: int | None) -> None:
    """A `season_id` of None is all time."""
    database = context.store.path

    def write(path: Path, progress: Progress) -> None:
        with Store(database) as store:
            report = load_report(store, season_id, share(progress, 0, 0.1))
        write_season(report, path, share(progress, 0.1, 1))

    def export() -> None:
        name = _("All time") if season_id is None else context.store.seasons.get(season_id).name
        _export(context, f"Scorekeeper {name}", write)

    context.attempt(export, changes=False)


def export_night(context: Context, stored: StoredNight) -> None:
    def export() -> None:
        night = stored.night
        scored = score(night)
        money = load_night_money(context.store, stored, scored)
        name = f"{GAMES[night.game].title} {night.date or ''}"
        _export(context, name, lambda path, _progress: write_single_night(scored, path, money))

    context.attempt(export, changes=False)


def _export(context: Context, name: str, write: Callable[[Path, Progress], None]) -> None:
    path = _choose_file(context, name)
    if path is None:
        return

    def work(progress: Progress) -> bool:
        write(path, progress)
        return True

    if not run_long(context.window, _("Writing {file}").format(file=path.name), work):
        context.say(_("The export was cancelled."))
        return
    # The file is written; a database that cannot note the folder must not make it look like a failure.
    with suppress(Refused):
        context.store.preferences.set(_FOLDER, str(path.parent))
    _offer_to_open(context, path)


def _choose_file(context: Context, name: str) -> Path | None:
    folder = context.store.preferences.get(_FOLDER)
    if not folder or not Path(folder).is_dir():
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = documents if Path(documents).is_dir() else Path.home()
    suggestion = Path(folder) / (re.sub(r'[<>:"/\\|?*]', "-", name).strip(" .") + ".xlsx")
    workbook, table = _("Excel workbook") + " (*.xlsx)", _("CSV, every entry as a row") + " (*.csv)"
    chosen, kind = QFileDialog.getSaveFileName(context.window, _("Export"), str(suggestion), f"{workbook};;{table}")
    if not chosen:
        return None
    path = Path(chosen)
    # Not every system's dialog adds the ending, or changes it with the type of file.
    if path.suffix.lower() not in ENDINGS:
        path = Path(chosen + (".csv" if kind == table else ".xlsx"))
    elif kind == table and path.suffix.lower() != ".csv":
        path = path.with_suffix(".csv")
    if path != Path(chosen) and path.exists():
        text = _("“{file}” is there already.").format(file=path.name)
        if not ask(context.window, _("Replace the file?"), text, _("Replace")):
            return None
    return path


def _offer_to_open(context: Context, path: Path) -> None:
    dialog = Dialog(context.window, _("Exported"))
    dialog.body.addWidget(label(_("“{file}” is in the folder {folder}.").format(file=path.name, folder=path.parent)))
    dialog.add_button(_("Close"), dialog.reject)
    dialog.add_button(_("Open the file"), dialog.accept, primary=True).setFocus()
    if dialog.run() and not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        text = _("The file is saved, but no program for spreadsheets was found to open it.")
        tell(context.window, _("That did not work"), text)
