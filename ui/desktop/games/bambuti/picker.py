"""Choosing a mask: one of five colours, then one of the values not laid yet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.masks import COLOURS, VALUES
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.board import letter_of
from ui.desktop.games.bambuti.drawing import draw_shape, ink_on
from ui.desktop.games.bambuti.palette import Palette
from ui.desktop.games.contract import Incomplete
from ui.desktop.kit.basics import column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.painting import draw_box, draw_text, painter_for
from ui.desktop.kit.theme import colours, scale

COLOUR_KEYS = dict(zip("ASDFG", COLOURS, strict=True))
_VALUE_KEYS = dict(zip("1234567890", VALUES, strict=True))


class ColourChip(Chip):
    def __init__(self, tints: Palette, colour: str, key: str, action: Callable[[], object]) -> None:
        super().__init__(tints.name(colour), action, key)
        self._tints, self._colour = tints, colour

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect, grown, tint = colours(), QRectF(self.rect()), scale(self), self._tints.tint(self._colour)
        ink = ink_on(tint) if self.chosen else c.ink
        size = min(22 * grown, rect.height() - 8)
        shape = QRectF(20 * grown, rect.center().y() - size / 2, size, size)
        with painter_for(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            edge = c.gold if self.hasFocus() else c.ink if self.chosen else tint if self.underMouse() else c.line
            draw_box(painter, rect, tint if self.chosen else c.card, edge, 8 * grown, 2.5 if self.hasFocus() else 1)
            draw_shape(painter, shape, self._colour, ink if self.chosen else tint, None if self.chosen else c.muted)
            room = rect.adjusted(shape.right() + 8 * grown, 0, -4, 0)
            draw_text(painter, room, self.caption, 16 * grown, ink, bold=self.chosen)
            corner = QRectF(5, 1, 14 * grown, 12 * grown)
            draw_text(painter, corner, self.key, 10 * grown, ink if self.chosen else c.muted, bold=True)


class Picker(QWidget):
    changed = Signal()

    def __init__(self, tints: Palette) -> None:
        super().__init__()
        self._tints = tints
        self.colour, self.value = "", 0
        self._laid: frozenset[str] = frozenset()
        self.colours = {
            colour: ColourChip(tints, colour, key, partial(self._pick_colour, colour))
            for key, colour in COLOUR_KEYS.items()
        }
        self.values = {value: Chip(str(value), partial(self._pick_value, value), pixels=20) for value in VALUES}
        self.values[10].set(key="0")
        lines = (row(*((chip, 1) for chip in chips.values()), spacing=6) for chips in (self.colours, self.values))
        self.setLayout(column(*((line, 1) for line in lines), spacing=6))
        tints.changed.connect(self._refresh)
        tints.changed.connect(self.update)

    def reset(self, laid: frozenset[str], colour: str = "", value: int = 0) -> None:
        self._laid, self.colour, self.value = laid, colour, value
        self._refresh()

    def card(self) -> str:
        """Raises Incomplete, or Refused for a mask that was typed although it is gone."""
        if not self.colour:
            raise Incomplete(_("Choose the mask's colour"))
        if not self.value:
            raise Incomplete(_("{colour}: choose the value").format(colour=self._tints.name(self.colour)))
        card = f"{self.colour}{self.value}"
        if card in self._laid:
            text = _("{mask} has been laid before; each mask exists only once.")
            raise Refused(text.format(mask=self._tints.card_name(card)))
        return card

    def free_card(self) -> str:
        """The chosen mask if it can still be laid, else nothing."""
        card = f"{self.colour}{self.value}"
        return card if self.colour and self.value and card not in self._laid else ""

    def step_back(self) -> bool:
        if not (self.colour or self.value):
            return False
        self.reset(self._laid, self.colour if self.value else "")
        self.changed.emit()
        return True

    def take_key(self, event: QKeyEvent) -> bool:
        letter = letter_of(event)
        if letter in COLOUR_KEYS:
            self._pick_colour(COLOUR_KEYS[letter])
        elif letter in _VALUE_KEYS:
            self._pick_value(_VALUE_KEYS[letter])
        else:
            return False
        return True

    def _pick_colour(self, colour: str) -> None:
        # A value that was refused must not follow into the next colour unasked.
        kept = self.value if self.free_card() or not self.colour else 0
        self.reset(self._laid, colour, kept)
        self.changed.emit()

    def _pick_value(self, value: int) -> None:
        self.reset(self._laid, self.colour, value)
        self.changed.emit()

    def _refresh(self) -> None:
        for colour, colour_chip in self.colours.items():
            colour_chip.set(chosen=colour == self.colour, text=self._tints.name(colour))
            colour_chip.setEnabled(any(f"{colour}{value}" not in self._laid for value in VALUES))
        for value, chip in self.values.items():
            free = any(f"{colour}{value}" not in self._laid for colour in self.colour or COLOURS)
            chip.setEnabled(free)
            chip.set(chosen=free and value == self.value, text=str(value) if free else "–")
