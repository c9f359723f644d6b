import json
from pathlib import Path

import click
from msgspec import structs

from scorekeeper.app.reports import load_named_report
from scorekeeper.games import game_named
from scorekeeper.i18n import _
from scorekeeper.season.cells import plain_text
from scorekeeper.season.nights import LOWEST
from scorekeeper.text import DOT
from ui.commands.options import db_option, language_option, open_archive


@click.command("standings")
@click.option("--season", metavar="NAME", help="Default: the season of the latest night.")
@click.option(
    "--game",
    metavar="GAME",
    help="doppelkopf, bambuti, domino, or domino-lowest for Domino where the lowest total wins. "
    "Default: the game with the most nights.",
)
@click.option("--json", "as_json", is_flag=True, help="Print nights, totals and ranks as JSON.")
@db_option
@language_option
def command(season: str | None, game: str | None, as_json: bool, db: Path | None) -> None:
    """Print the season table."""
    with open_archive(db) as archive:
        if game is not None:
            game_named(game.removesuffix(LOWEST))
        report = load_named_report(archive, season)
    ranking = report.ranking(game)
    if as_json:
        data: dict[str, object] = {"nights": 0, "totals": {}, "ranks": {}}
        if ranking:
            data = {"nights": len(ranking.nights), "totals": ranking.totals, "ranks": ranking.ranks}
        click.echo(json.dumps(data))
    elif ranking:
        click.echo(plain_text(structs.replace(ranking.table, title=f"{report.name}{DOT}{ranking.title}")))
    else:
        click.echo(_("No night counts for this table yet."))
