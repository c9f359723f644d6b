"""The desk's Print menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from scorekeeper.app.desk import Desk
from scorekeeper.app.reports import caveat_of
from scorekeeper.i18n import _
from ui.desktop.kit.context import Context
from ui.desktop.paper.ink import require_font
from ui.desktop.paper.preview import Preview
from ui.desktop.paper.table_sheets import Codes
from ui.desktop.paper.tournament import Paper, papers


def fill_print_menu(menu: QMenu, context: Context, desk: Desk, codes: Codes | None = None) -> None:
    """Call it each time the menu opens: it offers what there is just now."""
    menu.clear()
    rounds = [desk.rounds.seating(number + 1) for number in range(desk.rounds.known)]
    for group in papers(desk.standings, rounds, codes, caveat_of(context.archive)):
        for paper in group:
            menu.addAction(paper.label + " …", partial(context.attempt, partial(_preview, context, paper)))
        menu.addSeparator()
    if menu.isEmpty():
        menu.addAction(_("Nothing to print yet")).setEnabled(False)


def _preview(context: Context, paper: Paper) -> None:
    require_font()
    Preview(context, paper.make(), (paper.longer[0], paper.longer[1]()) if paper.longer else None).run()
