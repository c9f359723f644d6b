import os
import sys
from pathlib import Path

import click

from scorekeeper.app.reports import load_report, named_season
from scorekeeper.errors import Refused
from scorekeeper.files.tournament_file import read_either
from scorekeeper.i18n import _
from scorekeeper.report.night import sheet_report
from scorekeeper.report.season import season_report
from scorekeeper.tournament.standings import Standings
from ui.commands.options import db_option, language_option, open_archive

_PAPERS = ("results", "ranking", "names", "tables", "sheets", "sign-up", "cards", "prizes", "certificates")


@click.command("print")
@click.argument("out", metavar="OUT.pdf", type=click.Path(path_type=Path))
@click.option("--season", metavar="NAME", help="The season. Default: that of the latest night.")
@click.option("--all-time", is_flag=True, help="All seasons together.")
@click.option(
    "--night", metavar="FILE", type=click.Path(path_type=Path), help="Print this night or tournament instead."
)
@click.option("--paper", type=click.Choice(_PAPERS), help="Which printout of a tournament. Default: results.")
@click.option("--details", is_flag=True, help="Add the season's nights and statistics, or a night's arithmetic.")
@click.option("--money", is_flag=True, help="Show debts and prize money. The prize list always has its money.")
@db_option
@language_option
def command(
    out: Path,
    season: str | None,
    all_time: bool,
    night: Path | None,
    paper: str | None,
    details: bool,
    money: bool,
    db: Path | None,
) -> None:
    """Write the season standings, a night's sheet or a tournament's paper as a PDF."""
    if night and season is not None:
        raise Refused(_("Give either --season or --night, not both."))
    if all_time and (night or season is not None):
        raise Refused(_("--all-time goes with neither --season nor --night."))
    # Guards a night file or the database that was named in the wrong place.
    if out.suffix.lower() != ".pdf":
        raise Refused(_("The file's name must end in .pdf."), file=out)
    read = read_either(night) if night else None
    if paper and not isinstance(read, Standings):
        raise Refused(_("--paper needs a tournament's file after --night."))
    _start_qt()
    from ui.desktop.paper.output import write_pdf
    from ui.desktop.paper.report import ReportPrintout

    if isinstance(read, Standings):
        from ui.desktop.paper.tournament import paper_named

        printout = paper_named(paper or "results", read)
    elif read:
        printout = ReportPrintout(sheet_report(read, arithmetic=details))
    else:
        with open_archive(db) as archive:
            season_figures = load_report(archive, None if all_time else named_season(archive, season))
        printout = ReportPrintout(season_report(season_figures, detailed=details))
    write_pdf(printout.with_money(money), out)
    click.echo(_("Saved: {file}").format(file=out))


def _start_qt() -> None:
    from ui.desktop.system.qt_check import require_qt

    require_qt(screen=False)
    from PySide6.QtWidgets import QApplication

    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        # A desktop's theme plugin would try to reach the screen.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        if sys.platform == "win32":
            # The offscreen platform does not find the fonts of Windows by itself.
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", r"C:\Windows"), "Fonts")))
        QApplication(["scorekeeper"])
