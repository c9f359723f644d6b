"""Export from the window: choose a file, write it in the background, offer to open it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import load_night_money, night_account
from scorekeeper.app.reports import load_ledger, load_report
from scorekeeper.files.workbook import share, write_season, write_single_night
from scorekeeper.files.workbook.night import Costs
from scorekeeper.games.night import Result
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.tournament.standings import Standings
from ui.desktop.kit.background import Progress, run_long
from ui.desktop.kit.basics import label
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, tell
from ui.desktop.kit.file_dialogs import choose_to_save

_FOLDER = "export_folder"


def export_season(context: Context, season_id: int | None) -> None:
    """A `season_id` of None is all time."""
    database = context.archive.path

    def write(path: Path, progress: Progress) -> None:
        with Archive(database) as archive:
            report = load_report(archive, season_id, share(progress, 0, 0.1))
        write_season(report, path, share(progress, 0.1, 1))

    def export() -> None:
        name = _("All time") if season_id is None else context.archive.season(season_id).name
        _export(context, f"Scorekeeper {name}", write)

    context.attempt(export)


def export_night(context: Context, stored: StoredNight) -> None:
    def export() -> None:
        scored = stored.counted()
        archive = context.archive
        lines = [line for line in load_ledger(archive, stored.season_id).lines if line.night_id == stored.id]
        costs = Costs(load_night_money(archive, stored, scored), lines, night_account(archive, stored).sentences)
        _export(context, _file_name(scored), lambda path, _progress: write_single_night(scored, path, costs))

    context.attempt(export)


def export_tournament(context: Context, standings: Standings) -> None:
    name = _file_name(standings)
    context.attempt(lambda: _export(context, name, lambda path, _progress: write_single_night(standings, path)))


def _file_name(result: Result) -> str:
    return f"{result.game.title} {result.head.date or ''}"


def _export(context: Context, name: str, write: Callable[[Path, Progress], None]) -> None:
    kinds = {".xlsx": _("Excel workbook"), ".csv": _("CSV, every entry as a row")}
    path = choose_to_save(context.window, context.archive, _FOLDER, _("Export"), name, kinds)
    if path is None:
        return

    def work(progress: Progress) -> bool:
        write(path, progress)
        return True

    if not run_long(context.window, _("Writing {file}").format(file=path.name), work):
        context.say(_("The export was cancelled."))
        return
    _offer_to_open(context, path)


def _offer_to_open(context: Context, path: Path) -> None:
    dialog = Dialog(context.window, _("Exported"))
    dialog.body.addWidget(label(_("“{file}” is in the folder {folder}.").format(file=path.name, folder=path.parent)))
    dialog.add_button(_("Close"), dialog.reject)
    dialog.add_button(_("Open the file"), dialog.accept, primary=True).setFocus()
    if dialog.run() and not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        text = _("The file is saved, but no program for spreadsheets was found to open it.")
        tell(context.window, _("That did not work"), text)
