"""A sheet to fill in with a pencil, for a night without the laptop."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from ui.desktop.paper.grid import Ruling, name_boxes, name_key
from ui.desktop.paper.ink import BOLD, LABEL, SMALL
from ui.desktop.paper.layout import HEIGHT, WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import Box, labelled, row, under

_ROW_HEIGHT = 55
_MASTHEAD = 170
# However many duties the rules ask for, the page is for the hands.
_MOST_DUTIES = 14


class BlankSheet(Printout):
    """Without players, the columns are left for the table to name."""

    def __init__(self, game: AnyGame, rules: Rules, players: Sequence[str] = (), rules_name: str = "") -> None:
        self._rules_name = rules_name
        self.game = game
        self.rules = rules
        self.players = list(players)
        self.title = game.title
        self.subtitle = _("Score sheet")

    def body(self) -> list[Strip]:
        fewest, most = self.game.player_range(self.rules)
        count = max(len(self.players), fewest) if self.players else max(fewest, min(most, 5))
        form = self.game.words.sheet_form(self.rules)
        ruling = Ruling(form, self.players, count)
        widths, cells = ruling.widths, [Box()] * count
        names = name_boxes(self.players, ruling.column)
        heads = [*(replace(box, align="centre") for box in names), *cells[len(names) :]]
        header = row([*ruling.heads, *heads], widths, height=90, heavy=True, ruled=True)
        fields = [Box(_("Date"), SMALL, "left"), Box(_("Where"), SMALL, "left")]
        above = [row(fields, [WIDTH * 0.4, WIDTH * 0.6], height=90), gap(20)]
        below = [row([Box(_("Total"), BOLD, "left"), *cells], ruling.labelled, height=80, heavy=True, ruled=True)]
        below += [
            row([Box(label, LABEL, "left"), *cells], ruling.labelled, height=_ROW_HEIGHT, ruled=True)
            for label in form.duties[:_MOST_DUTIES]
        ]
        below += [gap(10), *name_key(self.players, names)]
        below += labelled(_("Rules"), [self.game.words.rules_summary(self.rules, self._rules_name)])
        lines = int((HEIGHT - _MASTHEAD - sum(strip.height for strip in (*above, header, *below))) / _ROW_HEIGHT)
        empty = [Box()] * (len(widths) - 1)
        rows = [
            row([Box(str(at), SMALL), *empty], widths, height=_ROW_HEIGHT, heavy=at == lines, ruled=True)
            for at in range(1, lines + 1)
        ]
        return [*above, *under(header, rows), *below]
