"""A sheet to fill in with a pencil, for a night without the laptop."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.games.base import AnyGame, Rules
from scorekeeper.i18n import _
from ui.desktop.paper.grid import head_width, name_boxes, name_key
from ui.desktop.paper.ink import BOLD, LABEL, SMALL
from ui.desktop.paper.layout import HEIGHT, WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import Box, labelled, row, under

_ROW_HEIGHT = 64
_MASTHEAD = 170


class BlankSheet(Printout):
    """Without players, the columns are left for the table to name."""

    def __init__(self, game: AnyGame, rules: Rules, players: Sequence[str] = ()) -> None:
        self.game = game
        self.rules = rules
        self.players = list(players)
        self.title = game.title
        self.subtitle = _("Score sheet")

    def body(self) -> list[Strip]:
        fewest, most = self.game.player_range(self.rules)
        count = max(len(self.players), fewest) if self.players else max(fewest, min(most, 5))
        column = min(260, 1220 / count)
        first, value = head_width(_("No."), 80), head_width(_("Value"), 140)
        widths = [first, WIDTH - first - value - column * count, value, *[column] * count]
        names = name_boxes(self.players, column)
        lead = [Box(_("No."), LABEL), Box(_("Entry"), LABEL, "left"), Box(_("Value"), LABEL, "centre")]
        heads = [*(replace(box, align="centre") for box in names), *[Box()] * (count - len(names))]
        header = row([*lead, *heads], widths, height=90, heavy=True, ruled=True)
        fields = [Box(_("Date"), SMALL, "left"), Box(_("Where"), SMALL, "left")]
        above = [row(fields, [WIDTH * 0.4, WIDTH * 0.6], height=90), gap(20)]
        total = row([Box(), Box(_("Total"), BOLD, "left"), *[Box()] * (count + 1)], widths, height=90, ruled=True)
        below = [total, gap(10), *name_key(self.players, names)]
        below += labelled(_("Rules"), [self.game.rules_summary(self.rules)])
        lines = int((HEIGHT - _MASTHEAD - sum(strip.height for strip in (*above, header, *below))) / _ROW_HEIGHT)
        rows = [
            row(
                [Box(str(at), SMALL), *[Box()] * (count + 2)], widths, height=_ROW_HEIGHT, heavy=at == lines, ruled=True
            )
            for at in range(1, lines + 1)
        ]
        return [*above, *under(header, rows), *below]
