import json
from pathlib import Path

import click

from scorekeeper.files import report, tournament_report
from scorekeeper.files.tournament_file import read_either
from scorekeeper.games.night import Score
from scorekeeper.tournament.standings import Standings
from ui.commands.options import db_option, language_option


@click.command("score")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each file.")
@db_option
@language_option
def command(files: tuple[Path, ...], as_json: bool, db: Path | None) -> None:
    """Score night files and tournament files without storing them."""
    counted = [read_either(file) for file in files]
    click.echo("\n".join(map(_as_json, counted)) if as_json else "\n\n".join(map(_for_terminal, counted)))


def _as_json(counted: Score | Standings) -> str:
    return json.dumps(report.as_data(counted) if isinstance(counted, Score) else tournament_report.as_data(counted))


def _for_terminal(counted: Score | Standings) -> str:
    from scorekeeper.report.night import sheet_report
    from scorekeeper.report.text import terminal_text
    from scorekeeper.report.tournament import ranking_report

    whole = (
        sheet_report(counted, arithmetic=True) if isinstance(counted, Score) else ranking_report(counted, tables=True)
    )
    return terminal_text(whole, money=True)
