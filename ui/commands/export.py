from pathlib import Path

import click

from scorekeeper.app.reports import load_named_report
from scorekeeper.files.tournament_file import read_either
from scorekeeper.files.workbook import check_target, write_season, write_single_night
from scorekeeper.i18n import _
from ui.commands.options import db_option, language_option, open_archive


@click.command("export")
@click.argument("out", metavar="OUT.xlsx", type=click.Path(path_type=Path))
@click.option("--season", metavar="NAME", help="Default: the season of the latest night.")
@click.option("--night", metavar="FILE", type=click.Path(path_type=Path), help="Export this night or tournament file.")
@db_option
@language_option
def command(out: Path, season: str | None, night: Path | None, db: Path | None) -> None:
    """Write the season as an Excel workbook. OUT.csv gives every entry as CSV instead."""
    if night is not None:
        if season is not None:
            raise click.UsageError(_("Give either --season or --night, not both."))
        write_single_night(read_either(night), out)
    else:
        with open_archive(db) as archive:
            check_target(out)
            report = load_named_report(archive, season)
        write_season(report, out)
    click.echo(_("Saved as {file}").format(file=out))
