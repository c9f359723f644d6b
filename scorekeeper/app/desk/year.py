"""The year's table that a club's evening counts for, and is seated by."""

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_report
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.season.nights import ranking_key
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport


def years_table(report: SeasonReport, game: AnyGame, rules: Rules) -> Ranking | None:
    return next((one for one in report.rankings if one.key == ranking_key(game, game.lowest_wins(rules))), None)


def years_order(archive: Archive, season: str, game: AnyGame, rules: Rules) -> list[str]:
    """The best first. Empty in a season that has no table yet."""
    found = next((one for one in archive.seasons() if one.name == season), None)
    table = years_table(load_report(archive, found.id), game, rules) if found else None
    return [one.name for one in table.standings] if table else []
