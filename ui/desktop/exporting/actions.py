"""Export from the window: choose a file, write it in the background, offer to open it."""

from collections.abc import Callable
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import load_night_money, night_account
from scorekeeper.app.kept_page import KeptPage, keep_page, kept_page
from scorekeeper.app.publishing import can_be_kept, page_of, prepare_page, secret_tournaments
from scorekeeper.app.reports import caveat_of, load_ledger, load_report
from scorekeeper.files.report_file import write_report
from scorekeeper.files.workbook import share, write_season, write_single_night
from scorekeeper.files.workbook.night import Costs
from scorekeeper.games.night import Result, Score
from scorekeeper.i18n import _
from scorekeeper.records import Stored, StoredNight
from scorekeeper.report.model import Report
from scorekeeper.tournament.standings import Standings
from ui.desktop.exporting.page_dialog import PageDialog
from ui.desktop.exporting.page_keeper import PageKeeper
from ui.desktop.kit.background import Progress, run_long
from ui.desktop.kit.basics import label
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, tell
from ui.desktop.kit.file_dialogs import choose_kind_to_save, choose_to_save

_FOLDER, _PAGE_FOLDER = "export_folder", "page_folder"


def export_season(context: Context, season_id: int | None) -> None:
    """A `season_id` of None is all time."""
    database = context.archive.path

    def write(path: Path, progress: Progress, commas: bool) -> None:
        with Archive(database) as archive:
            report = load_report(archive, season_id, share(progress, 0, 0.1))
        write_season(report, path, share(progress, 0.1, 1), commas=commas)

    def export() -> None:
        name = _("All time") if season_id is None else context.archive.season(season_id).name
        _export(context, f"Scorekeeper {name}", write)

    context.attempt(export)


def export_night(context: Context, stored: StoredNight) -> None:
    def export() -> None:
        scored = stored.counted()
        archive, caveat = context.archive, caveat_of(context.archive)
        lines = [line for line in load_ledger(archive, stored.season_id).lines if line.night_id == stored.id]
        costs = Costs(load_night_money(archive, stored), lines, night_account(archive, stored).sentences)
        _export_result(context, scored, costs, caveat)

    context.attempt(export)


def export_tournament(context: Context, standings: Standings) -> None:
    context.attempt(lambda: _export_result(context, standings, None, caveat_of(context.archive)))


def export_season_page(context: Context, season_id: int | None) -> None:
    """A `season_id` of None is all time."""
    archive = context.archive

    def count(secrets: bool) -> Report | None:
        return run_long(context.window, _("Counting the season …"), prepare_page(archive, season_id, secrets=secrets))

    def export() -> None:
        if (report := count(secrets=False)) is None:
            return
        can_keep, hidden = can_be_kept(archive, season_id), list(secret_tournaments(archive, season_id).values())
        dialog = PageDialog(
            context.window, has_money=report.has_money, can_keep=can_keep, kept=kept_page(archive), hidden=hidden
        )
        if dialog.run():
            if dialog.secrets.isChecked() and (report := count(secrets=True)) is None:
                return
            keep, money = dialog.keep.isChecked(), dialog.money.isChecked()
            # A page that is kept goes on into the next season, so its name has none.
            name = "Scorekeeper" if keep and season_id is not None else f"Scorekeeper {report.title}"
            _save_page(context, report, name, money, KeptPage("", season_id is None, money) if keep else None)
        elif dialog.stopped:
            keep_page(archive, None)
            context.say(_("The web page is no longer updated."))

    context.attempt(export)


def export_night_page(context: Context, stored: Stored) -> None:
    """Of a night or a tournament."""

    def export() -> None:
        archive = context.archive
        has_money = page_of(archive, stored, secrets=True).has_money
        hidden = [name for own, name in secret_tournaments(archive).items() if own == stored.id]
        dialog = PageDialog(context.window, has_money=has_money, can_keep=False, kept=None, hidden=hidden)
        if not (has_money or hidden) or dialog.run():
            report = page_of(archive, stored, secrets=dialog.secrets.isChecked())
            _save_page(context, report, _file_name(stored.counted()), dialog.money.isChecked(), None)

    context.attempt(export)


def page_has_changed(context: Context) -> None:
    _keeper(context).hear_change()


def _keeper(context: Context) -> PageKeeper:
    return context.findChild(PageKeeper) or PageKeeper(context)


def _save_page(context: Context, report: Report, name: str, money: bool, keep: KeptPage | None) -> None:
    archive, kinds = context.archive, {".html": _("Web page")}
    if (path := choose_to_save(context.window, archive, _PAGE_FOLDER, _("Web page"), name, kinds)) is None:
        return
    kept = kept_page(archive)
    replaces_kept = kept is not None and Path(kept.path) == path
    if replaces_kept:
        _keeper(context).stop()
    write_report(report, path, money=money)
    # Otherwise the next update would bring back what was just left out, such as the money.
    if keep or replaces_kept:
        keep_page(archive, structs.replace(keep, path=str(path)) if keep else None)
    _offer_to_open(context, path)


def _file_name(result: Result) -> str:
    return f"{result.game.title} {result.head.date or ''}"


def _export_result(context: Context, result: Score | Standings, costs: Costs | None, caveat: str) -> None:
    rules_name = context.archive.rules_name(result.game, result.head.rules)

    def write(path: Path, _progress: Progress, commas: bool) -> None:
        write_single_night(result, path, costs, caveat, commas=commas, rules_name=rules_name)

    _export(context, _file_name(result), write)


def _export(context: Context, name: str, write: Callable[[Path, Progress, bool], None]) -> None:
    with_commas = _("CSV with commas, for English Excel")
    kinds = [(".xlsx", _("Excel workbook")), (".csv", _("CSV, every entry as a row")), (".csv", with_commas)]
    chosen = choose_kind_to_save(context.window, context.archive, _FOLDER, _("Export"), name, kinds)
    if chosen is None:
        return
    path, kind = chosen

    def work(progress: Progress) -> bool:
        write(path, progress, kind == with_commas)
        return True

    if not run_long(context.window, _("Writing {file}").format(file=path.name), work):
        context.say(_("The export was cancelled."))
        return
    _offer_to_open(context, path)


def _offer_to_open(context: Context, path: Path) -> None:
    dialog = Dialog(context.window, _("Exported"))
    dialog.body.addWidget(label(_("“{file}” is in the folder {folder}.").format(file=path.name, folder=path.parent)))
    if caveat := caveat_of(context.archive):
        dialog.body.addWidget(label(caveat, "warning"))
    dialog.add_button(_("Close"), dialog.reject)
    dialog.add_button(_("Open the file"), dialog.accept, primary=True).setFocus()
    if dialog.run() and not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        text = _("The file is saved, but no program was found to open it.")
        tell(context.window, _("That did not work"), text)
