"""A sheet for each table of a tournament's round, with names and dealers filled in."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from scorekeeper.games import GAMES
from scorekeeper.games.tournament_rules import Deal
from scorekeeper.i18n import _
from scorekeeper.report.tournament import tournament_heading
from scorekeeper.text import DOT
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.tournament.report import round_in_words
from ui.desktop.kit.chart_painter import fitted_names
from ui.desktop.paper.grid import head_width, name_boxes, name_key
from ui.desktop.paper.ink import BOLD, LABEL, QUIET, SMALL, Style
from ui.desktop.paper.layout import HEIGHT, NEW_PAGE, WIDTH, Printout, Strip, gap, kept
from ui.desktop.paper.parts import PAD, Box, paragraph, row, under
from ui.desktop.paper.seating import round_name

# Given a round and a table, the square picture for the sheet's corner: a QR code.
Codes = Callable[[int, int], QImage]

_HEAD, _CODE = 270, 256
_LEAST_ROW, _USUAL_ROW, _MOST_ROW = 48, 64, 125
_MOST_ROWS = 200
_MOST_DUTIES = 6
_DEALER = Style(28)


class TableSheets(Printout):
    has_masthead = False

    def __init__(
        self, tournament: Tournament, number: int, seating: Seating, codes: Codes | None = None, rules_name: str = ""
    ) -> None:
        self._rules_name = rules_name
        self.tournament = tournament
        self.number = number
        self.seating = seating
        self.codes = codes
        self.title = round_name(number) + DOT + _("Table sheets")
        self.subtitle = tournament_heading(tournament)
        self._game, self._tournament_rules = GAMES[tournament.game], GAMES[tournament.game].tournament_rules
        self._form = self._game.words.sheet_form(tournament.rules)

    def body(self) -> list[Strip]:
        tables = [(table, names) for table, names in enumerate(self.seating, 1) if len(names) > 1]
        return [strip for table, names in tables for strip in (NEW_PAGE, *self._sheet(table, names))]

    def _sheet(self, table: int, names: tuple[str, ...]) -> list[Strip]:
        game, form = self._game, self._form
        column = min(360, (1000 if game.has_dealer else 1240) / len(names))
        front = WIDTH - column * len(names)
        heads = [(_("No."), head_width(_("No."), 70)), *([(_("Dealer"), 220)] if game.has_dealer else [])]
        figures = [(_("Value"), head_width(_("Value"), 100))] if game.has_dealer else []
        if form.counter:
            figures.append((f"{form.counter} {form.counter_start}", head_width(form.counter, 100)))
        entry_at = len(heads)
        heads += [(_("Entry"), front - sum(width for _head, width in (*heads, *figures))), *figures]
        widths = [*(width for _head, width in heads), *[column] * len(names)]
        boxes = name_boxes(names, column)
        header = row(
            [*(Box(head, LABEL, "left") for head, _width in heads), *(replace(box, align="centre") for box in boxes)],
            widths,
            height=100,
            heavy=True,
            ruled=True,
        )
        state = game.start(self.tournament.rules, names)
        own_lines = any(deal.label for deal in self._tournament_rules.deals(state, len(names)))
        below = self._foot(names, boxes, [front, *[column] * len(names)], () if own_lines else form.duties)
        room = HEIGHT - _HEAD - header.height - sum(strip.height for strip in below) - 1
        deals = self._tournament_rules.deals(state, int(room / _USUAL_ROW))[:_MOST_ROWS]
        height = min(max(room / len(deals), _LEAST_ROW), _MOST_ROW)
        dealers = fitted_names(names, _DEALER.metrics, 220 - 2 * PAD)

        def line(at: int, deal: Deal) -> Strip:
            cells = [Box("–", SMALL, "centre", True) if name in deal.sitting_out else Box() for name in names]
            rest = [Box()] * len(figures) + cells
            if deal.label:
                joined = sum(widths[1 : entry_at + 1])
                style = _DEALER.shrunk(deal.label, joined - 2 * PAD)
                first = [Box(), Box(style.elide(deal.label, joined - 2 * PAD), style, "left")]
                spans = [widths[0], joined, *widths[entry_at + 1 :]]
            else:
                dealer = [Box(dealers[deal.dealer], _DEALER, "left")] if deal.dealer else []
                first, spans = [Box(str(at), SMALL), *dealer, Box()], widths
            ends_orbit = bool(deal.dealer) and at % len(names) == 0
            return row([*first, *rest], spans, height=height, heavy=ends_orbit or at == len(deals), ruled=True)

        lines = under(header, [line(at, deal) for at, deal in enumerate(deals, 1)])
        return [self._head(table), *lines[:-1], *kept([lines[-1], *below[:-1]]), below[-1]]

    def _head(self, table: int) -> Strip:
        def paint(painter: QPainter, height: float) -> None:
            title, large = _("Table {number}").format(number=table), Style(130, bold=True)
            large.draw(painter, 0, 70, title)
            of = round_in_words(self.tournament, self.number)
            Style(64).draw(painter, large.width(title) + 60, 93, of)
            QUIET.fill(painter, QRectF(0, 155, WIDTH - _CODE - 40, 80), self.subtitle)
            if self.codes:
                painter.drawImage(QRectF(WIDTH - _CODE, -10, _CODE, _CODE), self.codes(self.number, table))
                Style(24).draw(painter, WIDTH - 20, _CODE - 4, _("Scan to keep score"), "right")

        return Strip(_HEAD, paint, keep_with_next=True)

    def _foot(self, names: Sequence[str], heads: list[Box], widths: list[float], duties: Sequence[str]) -> list[Strip]:
        rules, cells = self.tournament.rules, [Box()] * len(names)
        notes = [_("The totals must add up to 0.") if self._tournament_rules.sums_to_zero(rules) else ""]
        notes += [self._tournament_rules.dealing_note(rules), _("Please bring the sheet to the desk.")]
        return [
            row([Box(_("Total"), BOLD, "left"), *cells], widths, height=105, heavy=True, ruled=True),
            *(row([Box(duty, LABEL, "left"), *cells], widths, ruled=True) for duty in duties[:_MOST_DUTIES]),
            row([Box(_("Signature"), SMALL, "left"), *cells], widths, height=90, ruled=True),
            gap(16),
            *name_key(names, heads),
            *paragraph(" ".join(filter(None, notes)), LABEL),
            *paragraph(self._game.words.rules_summary(rules, self._rules_name), SMALL),
        ]
