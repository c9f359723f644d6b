from pathlib import Path

import click

from scorekeeper.app import publishing
from scorekeeper.app.reports import caveat_of, load_report, named_season
from scorekeeper.errors import Refused
from scorekeeper.files import workbook
from scorekeeper.files.report_file import PAGE_ENDINGS, TEXT_ENDING, write_report
from scorekeeper.files.tournament_file import read_either
from scorekeeper.i18n import _
from scorekeeper.report.message import result_message
from scorekeeper.report.night import sheet_report
from scorekeeper.report.tournament import tournament_page
from scorekeeper.tournament.standings import Standings
from ui.commands.options import db_option, language_option, open_archive


@click.command("export")
@click.argument("out", metavar="OUT", type=click.Path(path_type=Path))
@click.option("--season", metavar="NAME", help="Default: the season of the latest night.")
@click.option("--all-time", is_flag=True, help="All seasons together.")
@click.option("--night", metavar="FILE", type=click.Path(path_type=Path), help="Export this night or tournament file.")
@click.option("--money", is_flag=True, help="Show debts and prize money on the web page or in the text.")
@click.option("--commas", is_flag=True, help="CSV with commas, for English Excel. Default: semicolons.")
@db_option
@language_option
def command(
    out: Path, season: str | None, all_time: bool, night: Path | None, money: bool, commas: bool, db: Path | None
) -> None:
    """Write the season as a workbook (OUT.xlsx), a web page (OUT.html) or CSV (OUT.csv).

    OUT.txt gives the message for a chat after its latest night.
    """
    if night is not None and season is not None:
        raise click.UsageError(_("Give either --season or --night, not both."))
    if all_time and (night is not None or season is not None):
        raise click.UsageError(_("--all-time goes with neither --season nor --night."))
    if out.suffix.lower() not in (*workbook.ENDINGS, *PAGE_ENDINGS, TEXT_ENDING):
        raise Refused(_("The file's name has to end in .xlsx, .csv, .html or .txt."), file=out)
    if commas and out.suffix.lower() != ".csv":
        raise click.UsageError(_("--commas goes with OUT.csv alone."))
    if night is not None:
        _export_file(night, out, money, commas)
    else:
        _export_season(db, season, all_time, out, money, commas)
    click.echo(_("Saved as {file}").format(file=out))


def _export_file(file: Path, out: Path, money: bool, commas: bool) -> None:
    result, ending = read_either(file), out.suffix.lower()
    if ending in workbook.ENDINGS:
        workbook.write_single_night(result, out, commas=commas)
    elif ending == TEXT_ENDING:
        write_report(result_message(result), out, money=money)
    elif isinstance(result, Standings):
        write_report(tournament_page(result), out, money=money)
    else:
        write_report(sheet_report(result, arithmetic=True), out, money=money)


def _export_season(db: Path | None, name: str | None, all_time: bool, out: Path, money: bool, commas: bool) -> None:
    with open_archive(db) as archive:
        season_id, ending = None if all_time else named_season(archive, name), out.suffix.lower()
        if ending in workbook.ENDINGS:
            workbook.check_target(out)
            workbook.write_season(load_report(archive, season_id), out, commas=commas)
            # A line in a CSV file would be read as an entry.
            if ending == ".csv" and (caveat := caveat_of(archive)):
                click.echo(caveat, err=True)
            return
        if ending == TEXT_ENDING:
            write_report(publishing.latest_message(archive, season_id), out, money=money)
        else:
            write_report(publishing.prepare_page(archive, season_id)(None), out, money=money)
        for secret in publishing.secret_tournaments(archive, season_id).values():
            text = _("“{name}” is left out, since the room may not have seen its standings yet.")
            click.echo(text.format(name=secret), err=True)
