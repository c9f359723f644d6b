"""The certificates of a season."""

from scorekeeper.i18n import _, plural
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import DOT, long_date
from ui.desktop.paper.certificate import Certificate


def certificates(report: SeasonReport) -> list[Certificate]:
    """One for each champion of each table."""
    return [
        Certificate(
            occasion=ranking.title + DOT + report.name,
            name=one.name,
            mark="1",
            honour=_("Champion of the season"),
            details=(
                ranking.winning_figure,
                plural("{count} night", "{count} nights", one.nights)
                + DOT
                + plural("{count} win", "{count} wins", one.wins),
            ),
            date=long_date(report.closed),
        )
        for ranking in report.rankings
        for one in ranking.standings
        if one.name in ranking.leaders
    ]
