"""What the workbooks of a season and of one night have in common."""

from collections.abc import Iterable

from scorekeeper.files.workbook.tab import Area, Tab
from scorekeeper.games.wording import Statistics
from scorekeeper.i18n import _

# More lines than this cannot be told apart.
_MOST_LINES = 12


def statistics_tab(games: Iterable[tuple[str, Statistics]]) -> Tab:
    tab = Tab(_("Statistics"), landscape=True)
    for title, statistics in games:
        if not statistics.tables and not statistics.titles:
            continue
        tab.heading(title)
        if statistics.titles:
            rows = [(one.name, one.holder, one.detail) for one in statistics.titles]
            tab.table((_("Distinction"), _("Held by"), _("What for")), rows, last_spills=True)
            tab.gap()
        for table in statistics.tables:
            tab.figures(table)
    if not tab.height:
        tab.note(_("Statistics appear once something has been played."))
    return tab


def course_chart(tab: Tab, title: str, course: Area) -> None:
    """`course` has its labels in the first column and then the players, the best first."""
    players = course.columns - 1
    if players > _MOST_LINES:
        title = _("{title} (the first {count})").format(title=title, count=_MOST_LINES)
    tab.chart("lines", title, course, 1, range(2, 2 + min(players, _MOST_LINES)))
