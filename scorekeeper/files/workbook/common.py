"""What the workbooks of a season and of one night have in common."""

from collections.abc import Iterable

from scorekeeper.files.workbook.worksheet import Area, Worksheet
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


def course_chart(worksheet: Worksheet, title: str, course: Area) -> None:
    """`course` has its labels in the first column and then the players, the best first."""
    players = course.columns - 1
    if players > _MOST_LINES:
        title = _("{title} (the first {count})").format(title=title, count=_MOST_LINES)
    worksheet.chart("lines", title, course, 1, range(2, 2 + min(players, _MOST_LINES)))
