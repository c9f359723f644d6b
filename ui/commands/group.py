"""The `scorekeeper` command. Each subcommand is a module beside this one, loaded when it is called."""

from pathlib import Path

import click

from scorekeeper import __version__
from scorekeeper.errors import Refused
from ui.commands.options import db_option, language_given, language_option

COMMANDS = ("open", "demo", "score", "draw", "import", "standings", "export", "print", "serve", "sync")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        match cmd_name:
            case "open":
                from ui.commands.opening import command
            case "demo":
                from ui.commands.demo import command
            case "score":
                from ui.commands.score import command
            case "draw":
                from ui.commands.draw import command
            case "import":
                from ui.commands.importing import command
            case "standings":
                from ui.commands.standings import command
            case "export":
                from ui.commands.export import command
            case "print":
                from ui.commands.printing import command
            case "serve":
                from ui.commands.serve import command
            case "sync":
                from ui.commands.sync import command
            case _:
                return None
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
