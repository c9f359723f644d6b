from pathlib import Path

import click

from ui.commands.options import db_option, language_given, language_option


@click.command("open")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@db_option
@language_option
@click.pass_context
def command(ctx: click.Context, files: tuple[Path, ...], db: Path | None) -> None:
    """Open files in the window, in the running one if there is one. The word "open" may be left out."""
    from ui.desktop.shell.launch import run_window

    ctx.exit(run_window(db, language_given(), files))
