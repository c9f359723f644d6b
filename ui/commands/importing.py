from pathlib import Path

import click

from scorekeeper.files.night_file import read_night
from scorekeeper.files.report import night_heading
from scorekeeper.i18n import _
from ui.commands.options import db_option, language_option, open_store


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--season", metavar="NAME", help="The season. Default: each night's year.")
@db_option
@language_option
def command(files: tuple[Path, ...], season: str | None, db: Path | None) -> None:
    """Store night files: all of them or none."""
    scores = [read_night(file) for file in files]
    with open_store(db) as store:
        ids = store.nights.add_all([[score] for score in scores], season)
    for file, score, night_id in zip(files, scores, ids, strict=True):
        outcome = _("imported") if night_id else _("already stored, skipped")
        click.echo(f"{file}: {night_heading(score.night)}: {outcome}")
