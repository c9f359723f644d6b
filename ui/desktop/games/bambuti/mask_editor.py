"""Choosing a mask: five colours, ten values, and a row of what goes with it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from scorekeeper.games.bambuti.masks import COLOURS, VALUES
from scorekeeper.games.bambuti.palette import looks_of
from scorekeeper.games.draft import PLAYER, ChoiceGroup, Draft, DraftContext
from ui.desktop.games.bambuti.drawing import draw_shape, ink_on
from ui.desktop.games.contract import Editor
from ui.desktop.kit.basics import column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.choices import ChoiceRow
from ui.desktop.kit.painting import Painter
from ui.desktop.kit.theme import Colours


class ColourChip(Chip):
    def __init__(self, colour: str, action: Callable[[], object]) -> None:
        super().__init__("", action)
        self._colour, self.tint = colour, ""

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        tint = QColor(self.tint)
        ink = ink_on(tint) if self.chosen else c.ink
        size = min(22 * grown, rect.height() - 8)
        shape = QRectF(20 * grown, rect.center().y() - size / 2, size, size)
        painter.setOpacity(1 if self.isEnabled() else 0.35)
        edge = c.gold if self.hasFocus() else c.ink if self.chosen else tint if self.underMouse() else c.line
        painter.box(rect, tint if self.chosen else c.card, edge, 8 * grown, 2.5 if self.hasFocus() else 1)
        draw_shape(painter, shape, self._colour, ink if self.chosen else tint, None if self.chosen else c.muted)
        room = rect.adjusted(shape.right() + 8 * grown, 0, -4, 0)
        painter.text(room, self.caption, 16 * grown, ink, bold=self.chosen)
        corner = QRectF(5, 1, 14 * grown, 12 * grown)
        painter.text(corner, self.key, 10 * grown, ink if self.chosen else c.muted, bold=True)


class MaskEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        choose = self.chose.emit
        self.colours = {colour: ColourChip(colour, partial(choose, "colour", colour)) for colour in COLOURS}
        self.values = {value: Chip(value, partial(choose, "value", value), pixels=20) for value in map(str, VALUES)}
        self.left, self.options = ChoiceRow(choose), ChoiceRow(choose)
        lines = (row(*((chip, 1) for chip in chips.values()), spacing=6) for chips in (self.colours, self.values))
        picker = column(*((line, 1) for line in lines), spacing=6)
        self.setLayout(column((picker, 5), (row(self.left, None, self.options), 2), spacing=6))

    def show_draft(self, now: DraftContext, draft: Draft, groups: Mapping[str, ChoiceGroup]) -> None:
        for colour, look in looks_of(now.habits).items():
            if look.tint != self.colours[colour].tint:
                self.colours[colour].tint = look.tint
                self.colours[colour].update()
        for group, chips in (("colour", self.colours), ("value", self.values)):
            for one in groups[group].choices:
                chips[one.value].set(text=one.label, key="" if one.key == one.value else one.key, chosen=one.picked)
                chips[one.value].setEnabled(not one.against)
        self.left.show_group(groups.get(PLAYER) or groups["back"])
        self.options.show_group(groups["option"])
