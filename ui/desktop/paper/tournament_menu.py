"""The desk's Print menu."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from scorekeeper.app.desk import Desk
from scorekeeper.app.reports import caveat_of
from ui.desktop.kit.context import Context
from ui.desktop.paper.ink import require_font
from ui.desktop.paper.preview import PrintPreview
from ui.desktop.paper.seating import PlayerCardsPrintout
from ui.desktop.paper.table_sheets import Codes
from ui.desktop.paper.tournament import Paper, papers


def fill_print_menu(
    menu: QMenu, context: Context, desk: Desk, codes: Codes | None = None, printed: Callable[[], object] = lambda: None
) -> None:
    """Call it each time the menu opens: it offers what there is just now."""
    menu.clear()

    def offer(paper: Paper) -> None:
        if paper.key == "cards" and desk.rounds.plan and desk.rounds.partly_drawn:
            # A latecomer has undone the later rounds, which the cards would leave empty.
            desk.rounds.draw()
            paper = next(one for group in offered() for one in group if one.key == "cards")
        rounds, present = desk.rounds.seatings(), desk.tournament.present
        if not _preview(context, paper):
            return
        if paper.key == "cards":
            desk.told.cards_printed(rounds, present)
        elif paper.key in ("names", "tables", "sheets"):
            desk.told.shown()
        printed()

    def offered() -> Sequence[Sequence[Paper]]:
        archive, paid = context.archive, desk.register.paid
        rules_name = archive.rules_name(desk.standings.game, desk.tournament.rules)
        return papers(desk.standings, desk.rounds.seatings(), codes, caveat_of(archive), paid, rules_name)

    for group in offered():
        for paper in group:
            menu.addAction(paper.label + " …", partial(context.attempt, partial(offer, paper)))
        menu.addSeparator()


def print_wrong_cards(context: Context, desk: Desk) -> None:
    rounds, names = desk.rounds.seatings(), desk.rounds.wrong_cards()
    if _preview(context, Paper("cards", "", partial(PlayerCardsPrintout, desk.standings, rounds, names))):
        desk.told.cards_printed(rounds, names)


def _preview(context: Context, paper: Paper) -> bool:
    """True if it was printed or saved."""
    require_font()
    return PrintPreview(context, paper.make(), (paper.longer[0], paper.longer[1]()) if paper.longer else None).run()
