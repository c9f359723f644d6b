"""The worksheets of a season."""

from scorekeeper.files.workbook.common import course_chart, statistics_worksheet
from scorekeeper.files.workbook.worksheet import Area, Format, Value, Worksheet
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.money import SeasonMoney
from scorekeeper.season.nights import ranking_title
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from scorekeeper.season.statement import balances, cash_account, who_pays_whom
from scorekeeper.text import DOT, listed


def season_worksheets(report: SeasonReport, entries: Worksheet) -> list[Worksheet]:
    course = Worksheet(_("Course"))
    standings = [_standings(report, ranking, _course(course, ranking)) for ranking in report.rankings]
    return [
        *(standings or [_no_standings(report)]),
        _nights(report),
        entries,
        statistics_worksheet((ranking.title, ranking.statistics) for ranking in report.rankings),
        *([_kasse(report.ledger)] if report.ledger else ()),
        *([_money(report.money)] if report.money else ()),
        *([course] if standings else ()),
    ]


def _standings(report: SeasonReport, ranking: Ranking, course: Area) -> Worksheet:
    table = ranking.table
    worksheet = Worksheet(ranking.title if len(report.rankings) > 1 else _("Standings"))
    worksheet.heading(report.name + DOT + ranking.title)
    worksheet.note(table.note)
    area = worksheet.table(table.header, table.rows, {table.header.index(_("Points")): "points"})
    worksheet.frozen_rows = area.header_row
    worksheet.widths = {column: max(width, 20 if column == 2 else 13) for column, width in worksheet.widths.items()}
    worksheet.chart("bars", ranking.value_label, area, 2, range(3, 4))
    if len(ranking.nights) > 1:
        course_chart(worksheet, _("{figure} after each night").format(figure=ranking.value_label), course)
    return worksheet


def _no_standings(report: SeasonReport) -> Worksheet:
    worksheet = Worksheet(_("Standings"))
    worksheet.heading(report.name)
    worksheet.note(_("No night counts for this table yet."))
    worksheet.frozen_rows = worksheet.table((_("Place"), _("Player"), _("Points")), ()).header_row
    return worksheet


def _course(worksheet: Worksheet, ranking: Ranking) -> Area:
    """The figures behind the chart."""
    worksheet.heading(ranking.title)
    worksheet.note(_("{figure} after each night").format(figure=ranking.value_label))
    labels = [night.date or night.label for night in ranking.nights]
    area = worksheet.table((_("Date"), *ranking.course), list(zip(labels, *ranking.course.values(), strict=True)))
    worksheet.frozen_columns = 1
    worksheet.gap()
    return area


def _nights(report: SeasonReport) -> Worksheet:
    """No row of sums: it would add the points of different games."""
    names = sorted({name for night in report.nights for name in night.totals}, key=alphabetical)
    rows: list[list[Value]] = []
    for number, night in enumerate(report.nights, 1):
        head = (number, night.date, ranking_title(night.key))
        outcome = (listed(night.leaders) or None, night.played or None, night.title or None)
        flags = (_("yes") if flag else _("no") for flag in (night.finished, night.ranked))
        rows.append([*head, *map(night.totals.get, names), *outcome, *flags])
    header = (_("Night"), _("Date"), _("Game"), *names, _("In front"), _("Played"), _("Title"))
    worksheet = Worksheet(_("Nights"), landscape=True)
    formats: dict[int, Format] = dict.fromkeys(range(3, 3 + len(names)), "points")
    worksheet.listing((*header, _("Finished"), _("Ranked")), rows, formats, frozen_columns=2)
    return worksheet


def _kasse(ledger: Ledger) -> Worksheet:
    worksheet = Worksheet(_("Money"))
    for table in (balances(ledger), who_pays_whom(ledger), *([cash_account(ledger)] if ledger.has_box else ())):
        if table.rows:
            worksheet.figures(table, dict.fromkeys(range(len(table.header)), "money"))
    return worksheet


def _money(money: SeasonMoney) -> Worksheet:
    table = money.nights_table
    rows = [(night.date or night.label, *row[1:]) for (night, _paid), row in zip(money.nights, table.rows, strict=True)]
    by_night = Worksheet(table.title, landscape=True)
    by_night.listing((_("Date"), *table.header[1:]), rows, dict.fromkeys(range(2, len(table.header)), "money"))
    return by_night
