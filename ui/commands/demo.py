from pathlib import Path

import click

from ui.commands.options import db_option, language_option


@click.command("demo")
@db_option
@language_option
@click.pass_context
def command(ctx: click.Context, db: Path | None) -> None:
    """Try the program on a sample season. Nothing is kept, and no database of yours is touched."""
    from scorekeeper.demo import demo_archive
    from ui.desktop.shell.launch import run_window

    with demo_archive() as archive:
        status = run_window(archive.path, demo=True)
    ctx.exit(status)
