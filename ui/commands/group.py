"""The `scorekeeper` command. Each subcommand is a module beside this one, loaded when it is called."""

from importlib import import_module
from pathlib import Path

import click

from scorekeeper import __version__
from scorekeeper.errors import Refused
from ui.commands.options import db_option, language_given, language_option

# Command name to module. A module's `command` is the click command.
COMMANDS = {
    "open": "opening",
    "demo": "demo",
    "score": "score",
    "draw": "draw",
    "import": "importing",
    "standings": "standings",
    "export": "export",
    "print": "printing",
    "serve": "serve",
    "sync": "sync",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"ui.commands.{COMMANDS[cmd_name]}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # "Open with" and a drop on the icon pass files, and no command.
        is_file = args[0] not in COMMANDS and (Path(args[0]).suffix or Path(args[0]).is_file())
        return super().resolve_command(ctx, ["open", *args] if is_file else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(2)


@click.group(cls=_Commands, invoke_without_command=True)
@db_option
@language_option
@click.version_option(__version__, prog_name="Scorekeeper")
@click.pass_context
def cli(ctx: click.Context, db: Path | None) -> None:
    """Keep score for Doppelkopf, Bambuti and Domino. Without a command, open the window."""
    if ctx.invoked_subcommand is None:
        from ui.desktop.shell.launch import run_window

        ctx.exit(run_window(db, language_given()))
