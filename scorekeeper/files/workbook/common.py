"""What the workbooks of a season and of one night have in common."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.files.workbook.cells import Area, Plain
from scorekeeper.files.workbook.worksheet import Worksheet, WorksheetChart
from scorekeeper.games.wording import Statistics
from scorekeeper.i18n import _

# More lines than this cannot be told apart.
_MOST_LINES = 12


def statistics_worksheet(games: Iterable[tuple[str, Statistics]]) -> Worksheet:
    worksheet = Worksheet(_("Statistics"), landscape=True)
    for title, statistics in games:
        if not statistics.tables and not statistics.titles:
            continue
        worksheet.heading(title)
        if statistics.titles:
            rows = [(one.name, one.holder, one.detail) for one in statistics.titles]
            worksheet.table((_("Distinction"), _("Held by"), _("What for")), rows, last_spills=True)
            worksheet.gap()
        for table in statistics.tables:
            worksheet.figures(table)
    if not worksheet.height:
        worksheet.note(_("Statistics appear once something has been played."))
    return worksheet


def course_chart(
    title: str, area: Area, labels: Sequence[Plain], course: Mapping[str, Sequence[Plain]], first: int
) -> WorksheetChart:
    """`area` has the players of `course`, the best first, from column `first` on, and the labels left of them."""
    if len(course) > _MOST_LINES:
        title = _("{title} (the first {count})").format(title=title, count=_MOST_LINES)
    values = {at: [name, *course[name]] for at, name in enumerate(list(course)[:_MOST_LINES], first)}
    return WorksheetChart(
        "lines", title, area, first - 1, range(first, first + len(values)), {first - 1: ["", *labels]} | values
    )
