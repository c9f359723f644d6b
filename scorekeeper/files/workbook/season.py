"""The worksheets of a season."""

from collections.abc import Iterator, Sequence

from scorekeeper.files.workbook.cells import Area, Formula, Value, place, plain
from scorekeeper.files.workbook.common import course_chart, statistics_worksheet
from scorekeeper.files.workbook.entries import Entries
from scorekeeper.files.workbook.kasse import kasse_worksheets
from scorekeeper.files.workbook.nights import NightsTab
from scorekeeper.files.workbook.results import FIRST_PLAYER, Results
from scorekeeper.files.workbook.worksheet import Format, Worksheet, WorksheetChart, column_sums, totals_row
from scorekeeper.games.night import Result
from scorekeeper.games.wording import Statistics
from scorekeeper.i18n import _
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.text import DOT


def read_season(report: SeasonReport, progress: Progress) -> tuple[Entries, list[tuple[str, Statistics]]]:
    """All that needs the nights' rows. Each night is counted once, for both."""
    entries = Entries()
    unread = {night.id: number for number, night in enumerate(report.nights, 1)}

    def read(nights: Sequence[SeasonNight]) -> Iterator[Result]:
        for night, score in report.scores(nights):
            entries.add(unread.pop(night.id), score, night.ranked)
            progress(len(report.nights) - len(unread), len(report.nights))
            yield score

    return entries, [(ranking.title, statistics) for ranking, statistics in report.statistics_reading(read)]


def season_worksheets(
    report: SeasonReport, entries: Entries, statistics: Sequence[tuple[str, Statistics]]
) -> list[Worksheet]:
    nights = NightsTab(report.nights)
    entry_tabs, placed = entries.worksheets(nights.area)
    nights.fill(placed)
    steps, course = Worksheet(_("Calculation")), Worksheet(_("Course"))
    steps.frozen_columns = course.frozen_columns = FIRST_PLAYER
    standings = [_standings(report, one, Results(steps, one, nights), course) for one in report.rankings]
    return [
        *(standings or [_no_standings(report)]),
        nights.worksheet,
        *kasse_worksheets(report, nights),
        *entry_tabs,
        statistics_worksheet(statistics),
        *([course, steps] if standings else ()),
    ]


def _standings(report: SeasonReport, ranking: Ranking, results: Results, course: Worksheet) -> Worksheet:
    worksheet = Worksheet(ranking.title if len(report.rankings) > 1 else _("Standings"))
    worksheet.heading(report.name + DOT + ranking.title)
    worksheet.note(report.caveat)
    worksheet.note(ranking.table.note)
    if report.changed_since_closing:
        worksheet.note(_("Nights were changed after the season was closed. This table has them as they were."))
    header = [*ranking.table.header, *([_("Best night")] if "best" in ranking.rule.tie_breaks else [])]
    area = worksheet.ahead(len(ranking.standings))
    rows = [_line(ranking, results, header, area.here, at) for at in range(area.count)]
    means = [_("Mean per night"), *([ranking.value_label] if ranking.rule.is_mean else [])]
    added = [
        at
        for at, title in enumerate(header)
        if at > 1 and title not in (*means, _("Best night"), _("Nights"), _("Rounds"))
    ]
    formats: dict[int, Format] = {
        at: "any points" if title == _("Given or taken") else "points" for at, title in enumerate(header)
    }
    worksheet.table(header, rows, formats, [totals_row(area, column_sums(rows, added), label_at=1)])
    worksheet.frozen_rows = area.header_row
    worksheet.widths = {column: max(width, 20 if column == 2 else 13) for column, width in worksheet.widths.items()}

    values = {at: [header[at], *(plain(row[at]) for row in rows)] for at in (1, 2)}
    worksheet.chart(WorksheetChart("bars", ranking.value_label, area, 1, range(2, 3), values))
    figures = results.course(course)
    if len(ranking.nights) > 1:
        title = _("{figure} after each night").format(figure=ranking.value_label)
        worksheet.chart(course_chart(title, figures, results.labels, ranking.course, FIRST_PLAYER))
    return worksheet


def _line(ranking: Ranking, results: Results, header: list[str], area: Area, at: int) -> list[Value]:
    """The row of the ranking's own table, with a formula for each figure that points can change."""
    one, rule = ranking.standings[at], ranking.rule
    cells: dict[str, Value] = dict(zip(ranking.table.header, ranking.table.rows[at], strict=True))

    def own(title: str) -> str:
        return area.cell(at, header.index(title))

    column = results.columns[one.name]
    points, bonus = results.points.down(column), results.bonus(one.name)
    counted = results.counted(one.name, one.counted.count)
    figure, total, nights = counted + bonus, own(_("Points")), own(_("Nights"))
    if rule.is_mean:
        figure = results.mean(figure, one.counted.count)
    formulas = {
        _("Points"): Formula(f"SUM({points})" + ("" if rule.method == "places" else bonus), one.total),
        _("Mean per night"): Formula(f"{total}/MAX(1,{nights})", one.mean),
        _("Nights"): Formula(f"COUNT({points})", one.nights),
        _("Wins"): Formula(results.wins(one.name), one.wins),
        _("Given or taken"): Formula(bonus[1:], one.bonus),
        ranking.value_label: Formula(figure, one.value),
    }
    if cells[ranking.value_label] is None:
        del formulas[ranking.value_label]
    if ranking.by_round:
        formulas[_("Rounds")] = Formula(f"COUNT({results.rounds.down(column)})", one.rounds)
    if isinstance(dropped := cells.get(_("Dropped")), int):
        formulas[_("Dropped")] = Formula(f"SUM({results.results.down(column)})-({counted})", dropped)
    if any(one.name in night.missed_rounds for night in ranking.nights):
        cells[_("Best night")] = one.best
    elif one.best is not None:
        formulas[_("Best night")] = Formula(f"{'MIN' if ranking.lowest_wins else 'MAX'}({points})", one.best)
    if one.place:
        breaks = {"wins": _("Wins"), "best": _("Best night"), "nights": _("Nights")}
        criteria = [(header.index(breaks[kind]), kind == "best" and ranking.lowest_wins) for kind in rule.tie_breaks]
        text = place(area, at, len(ranking.ranks), [(2, results.lowest_is_best), *criteria])
        formulas[header[0]] = Formula(text, one.place)
    return [formulas.get(title, cells.get(title)) for title in header]


def _no_standings(report: SeasonReport) -> Worksheet:
    worksheet = Worksheet(_("Standings"))
    worksheet.heading(report.name)
    worksheet.note(report.caveat)
    worksheet.note(_("No night counts for this table yet."))
    worksheet.frozen_rows = worksheet.table((_("Place"), _("Player"), _("Points")), ()).header_row
    return worksheet
