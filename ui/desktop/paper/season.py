"""A season on paper: for each game the standings and their course, then the money."""

from msgspec import structs

from scorekeeper.games.wording import ReportTable
from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.season.cells import table_texts
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import DOT, long_date, short_date
from ui.desktop.paper.certificate import Certificate
from ui.desktop.paper.ink import QUIET
from ui.desktop.paper.kasse import money_block
from ui.desktop.paper.layout import NEW_PAGE, Printout, Strip, gap
from ui.desktop.paper.parts import chart, paragraph, table


class _OfSeason(Printout):
    """Without a `game_key`, every game that was played."""

    def __init__(self, report: SeasonReport, game_key: str | None = None) -> None:
        self.report = report
        chosen = report.ranking(game_key)
        self.rankings = report.rankings if game_key is None else (chosen,) if chosen else ()
        self.title = _("Standings: {season}").format(season=report.name) if report.name else _("Standings")
        nights = [night for ranking in self.rankings for night in ranking.nights]
        days = sorted({night.date for night in nights if night.date})
        self.subtitle = " – ".join(short_date(day) for day in sorted({*days[:1], *days[-1:]}))

    def _nothing(self) -> list[Strip]:
        return [] if self.rankings else [gap(), *paragraph(_("No night counts here yet."), QUIET)]


class SeasonPrintout(_OfSeason):
    """`detailed` adds every night and the statistics."""

    def __init__(self, report: SeasonReport, game_key: str | None = None, *, detailed: bool = False) -> None:
        super().__init__(report, game_key)
        self.detailed = detailed

    def body(self) -> list[Strip]:
        strips = self._nothing()
        for ranking in self.rankings:
            strips += [*([NEW_PAGE] if strips else []), *_standings(ranking, size=36), *_titles(ranking)]
            if ranking.bonuses:
                strips += table(ranking.bonus_table, size=30)
            if self.detailed:
                nights = ranking.results_table() if ranking.rule.drops else ranking.nights_table
                nights = structs.replace(nights, title=ranking.title + DOT + _("Nights"))
                for each in (*ranking.statistics.tables, nights):
                    strips += table(each, size=30)
        strips += money_block(self.report)
        if self.detailed and (money := self.report.money):
            strips += table(money.nights_table, money=True)
        return strips


class SeasonStandings(_OfSeason):
    """Standings and chart alone, for the group's chat."""

    def body(self) -> list[Strip]:
        strips = [strip for ranking in self.rankings for strip in _standings(ranking, size=46, coloured=True)]
        return strips or self._nothing()

    def as_text(self) -> str:
        """No columns, since a chat has no fixed-width type."""
        lines = [self.name]
        for ranking in self.rankings:
            lines += ["", f"{ranking.title} ({ranking.value_label})"]
            for place, name, value, *_others in table_texts(ranking.table):
                lines.append(f"{place + '.' if place else '–'} {name}: {value}")
            lines.append(ranking.description)
        return "\n".join(lines if self.rankings else [*lines, _("No night counts here yet.")])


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


def _standings(ranking: Ranking, size: int, coloured: bool = False) -> list[Strip]:
    leaders = list(ranking.ranks.values()).count(1)
    title = _("Course of the season: {figure}").format(figure=ranking.value_label)
    days = [night.date for night in ranking.nights]
    labels = [short_date(day) if day else "" for day in days]
    return [
        *table(ranking.table, size=size, bold_rows=range(leaders if leaders < len(ranking.names) else 0)),
        *chart(title, ranking.course, labels, coloured=coloured),
    ]


def _titles(ranking: Ranking) -> list[Strip]:
    rows = tuple((title.name, title.holder, title.detail) for title in ranking.statistics.titles)
    header = (pgettext("distinction", "Title"), _("Held by"), _("What for"))
    return table(ReportTable(_("Distinctions"), header, rows), size=30) if rows else []
