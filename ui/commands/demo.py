from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scorekeeper.i18n import language
from ui.commands.options import db_option, language_option


@click.command("demo")
@db_option
@language_option
@click.pass_context
def command(ctx: click.Context, db: Path | None) -> None:
    """Try the program on a sample season. Nothing is kept, and no database of yours is touched."""
    from scorekeeper.demo import fill_demo
    from scorekeeper.store import Store
    from ui.desktop.shell.launch import run_window

    with TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "demo.db"
        with Store(path) as store:
            store.preferences.set("language", language())
            fill_demo(store)
        status = run_window(path)
    ctx.exit(status)
