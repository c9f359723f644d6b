"""A season on paper: for each game the standings and their course, then the money."""

from msgspec import structs

from scorekeeper.games.wording import Figures
from scorekeeper.i18n import _, pgettext
from scorekeeper.season.cells import table_texts
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import DOT, short_date
from ui.desktop.paper.ink import QUIET
from ui.desktop.paper.kasse import money_block
from ui.desktop.paper.layout import NEW_PAGE, Printout, Strip, gap
from ui.desktop.paper.parts import chart, paragraph, table

_CHART_LINES = 8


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
            if self.detailed:
                nights = structs.replace(ranking.nights_table, title=ranking.title + DOT + _("Nights"))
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


def _standings(ranking: Ranking, size: int, coloured: bool = False) -> list[Strip]:
    leaders = list(ranking.ranks.values()).count(1)
    names = ranking.names[:_CHART_LINES]
    title = _("Course of the season: {figure}").format(figure=ranking.value_label)
    if len(names) < len(ranking.names):
        title = _("Course of the best {count}: {figure}").format(count=len(names), figure=ranking.value_label)
    days = [night.date for night in ranking.nights]
    labels = [short_date(day) if day else "" for day in days]
    return [
        *table(ranking.table, size=size, bold_rows=leaders if leaders < len(ranking.names) else 0),
        *chart(title, {name: ranking.course[name] for name in names}, labels, coloured=coloured),
    ]


def _titles(ranking: Ranking) -> list[Strip]:
    rows = tuple((title.name, title.holder, title.detail) for title in ranking.statistics.titles)
    header = (pgettext("distinction", "Title"), _("Held by"), _("What for"))
    return table(Figures(_("Distinctions"), header, rows), size=30) if rows else []
