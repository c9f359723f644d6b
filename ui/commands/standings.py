import json
from pathlib import Path

import click

from scorekeeper.app.reports import load_named_report
from scorekeeper.games import game_named
from scorekeeper.report.season import table_report
from scorekeeper.report.text import terminal_text
from scorekeeper.season.nights import LOWEST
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
    else:
        click.echo(terminal_text(table_report(report, game)))
