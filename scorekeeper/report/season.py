"""A season's standings, for paper, the chat and the terminal. Without a `key`, of every game that was played."""

from collections.abc import Sequence

from msgspec import structs

from scorekeeper.i18n import _, pgettext
from scorekeeper.report.kasse import money_section
from scorekeeper.report.model import Block, LineChart, Report, Section, Sentences
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from scorekeeper.tables import ReportTable
from scorekeeper.text import DOT, short_date


def season_report(season: SeasonReport, key: str | None = None, *, detailed: bool = False) -> Report:
    """`detailed` adds every night and the statistics."""
    rankings = rankings_of(season, key)
    blocks: list[Block] = [] if rankings else [nothing_counts()]
    for ranking in rankings:
        own: list[Block] = [ranking.table, course(ranking), _titles(ranking), ranking.bonus_table]
        if detailed:
            nights = structs.replace(results_by_night(ranking), title=ranking.title + DOT + _("Nights"))
            own += [*ranking.statistics.tables, nights]
        blocks.append(Section("", tuple(own), pages="new" if blocks else "flowing"))
    blocks.append(money_section(season, one_page=True))
    if detailed and season.money:
        blocks.append(Section("", (season.money.nights_table,), money=True))
    return Report(_title(season), period(rankings), tuple(blocks), season.caveat)


def season_message(season: SeasonReport, key: str | None = None) -> Report:
    rankings = rankings_of(season, key)
    blocks = tuple(block for one in rankings for block in (brief_table(one, one.title), course(one)))
    return Report(_title(season), period(rankings), blocks or (nothing_counts(),), season.caveat, large=True)


def table_report(season: SeasonReport, key: str | None = None) -> Report:
    """One game's table alone. Without a `key`, the most played."""
    if ranking := season.ranking(key):
        return Report(season.name, ranking.title, (structs.replace(ranking.table, title=""),), season.caveat)
    return Report("", "", (Sentences((_("No night counts for this table yet."),)),), season.caveat)


def rankings_of(season: SeasonReport, key: str | None) -> Sequence[Ranking]:
    chosen = season.ranking(key)
    return season.rankings if key is None else (chosen,) if chosen else ()


def brief_table(ranking: Ranking, title: str) -> ReportTable:
    return structs.replace(ranking.table.brief(), title=f"{title} ({ranking.value_label})")


def course(ranking: Ranking) -> LineChart:
    labels = [short_date(night.date) if night.date else "" for night in ranking.nights]
    return LineChart(_("Course of the season: {figure}").format(figure=ranking.value_label), ranking.course, labels)


def results_by_night(ranking: Ranking) -> ReportTable:
    return ranking.results_table() if ranking.rule.drops or ranking.by_round else ranking.nights_table


def period(rankings: Sequence[Ranking]) -> str:
    days = sorted({night.date for ranking in rankings for night in ranking.nights if night.date})
    return " – ".join(short_date(day) for day in sorted({*days[:1], *days[-1:]}))


def nothing_counts() -> Sentences:
    return Sentences((_("No night counts here yet."),))


def _title(season: SeasonReport) -> str:
    if _("Standings").casefold() in season.name.casefold():
        return season.name
    return _("Standings: {season}").format(season=season.name) if season.name else _("Standings")


def _titles(ranking: Ranking) -> ReportTable:
    rows = tuple((title.name, title.holder, title.detail) for title in ranking.statistics.titles)
    return ReportTable(_("Distinctions"), (pgettext("distinction", "Title"), _("Held by"), _("What for")), rows)
