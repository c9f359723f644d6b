import json
from pathlib import Path

import click

from scorekeeper.files.night_file import read_night
from scorekeeper.files.report import as_data, as_text
from ui.commands.options import db_option, language_option


@click.command("score")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each file.")
@db_option
@language_option
def command(files: tuple[Path, ...], as_json: bool, db: Path | None) -> None:
    """Score night files without storing them."""
    scores = [read_night(file) for file in files]
    if as_json:
        click.echo("\n".join(json.dumps(as_data(score)) for score in scores))
    else:
        click.echo("\n\n".join(as_text(score) for score in scores))
