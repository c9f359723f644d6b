"""The options that every command takes."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.i18n import LANGUAGES, _, plural, set_language

if TYPE_CHECKING:
    from scorekeeper.app.archive import Archive


def _choose_database(ctx: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    # `--db` before the command's name counts too; ignoring it would write to the wrong file.
    return path or (ctx.parent.params.get("db") if ctx.parent else None)


def _choose_language(ctx: click.Context, _parameter: click.Parameter, code: str | None) -> None:
    if code:
        ctx.meta["language"] = code
        set_language(code)


db_option = click.option(
    "--db",
    type=click.Path(path_type=Path),
    metavar="FILE",
    callback=_choose_database,
    help="The database. Default: the one in your data folder.",
)
language_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES)),
    expose_value=False,
    callback=_choose_language,
    help="The language. Default: the one chosen in the window, or else the system's.",
)


def language_given() -> bool:
    ctx = click.get_current_context(silent=True)
    return ctx is not None and "language" in ctx.meta


def speak_as_chosen(archive: "Archive") -> None:
    """In the language that was chosen in the window."""
    if not language_given() and (code := archive.preference("language")):
        set_language(code)


def open_archive(db: Path | None) -> "Archive":
    """Says so if the database has lost changes."""
    from scorekeeper.app.open_with_recovery import lacking, locate, open_guarded

    archive = open_guarded(db or locate(None), may_be_new=True)
    speak_as_chosen(archive)
    if lost := lacking(archive):
        text = plural(
            "The database lacks {count} change that its second copy has.",
            "The database lacks {count} changes that its second copy has.",
            len(lost.own) + len(lost.unrelated) + len(lost.stuck),
        )
        advice = _("Open the window, or run “scorekeeper sync”.")
        click.echo(f"{archive.path}: {text} {advice}", err=True)
    return archive
