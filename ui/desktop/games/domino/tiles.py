"""Drawn tiles as widgets: one to tap, and a row of them with its sum."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from scorekeeper.games.domino.typed import Term, written
from ui.desktop.games.domino.drawing import draw_tile, fitted
from ui.desktop.kit.painting import CENTRE, RIGHT, Canvas, CanvasButton, Painter, text_width
from ui.desktop.kit.theme import Colours, scale


class TileButton(CanvasButton):
    """A tile or a single half. It takes no focus, since the keyboard types tiles as 6-4."""

    def __init__(
        self, term: Term, action: Callable[[str], object], *, upright: bool = False, numbered: bool = False
    ) -> None:
        super().__init__(written([term]), Qt.FocusPolicy.NoFocus)
        self.term, self.chosen = term, False
        # The number key of the player who holds it.
        self.holder: str | None = None
        self._holder_name = ""
        self._upright, self._numbered = upright, numbered
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(lambda: action(written([self.term])))

    def show_term(self, term: Term, *, holder: str | None = None, name: str = "", chosen: bool = False) -> None:
        if (term, holder, name, chosen) != (self.term, self.holder, self._holder_name, self.chosen):
            self.term, self.holder, self._holder_name, self.chosen = term, holder, name, chosen
            self.setAccessibleName(", ".join(filter(None, [written([term]), name])))
            self.mark(chosen or holder is not None)
            self.update()

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        caption = 15 * grown if self._numbered else 0
        room = whole.adjusted(2, 2, -2, -3 - caption)
        rect = fitted(room, self.term, self._upright).translated(0, self.isDown())
        if self.chosen:
            painter.box(whole, c.accent_soft, radius=7)
        if self.holder is None:
            draw_tile(painter, rect, self.term, c.accent if self.chosen or self.underMouse() else None)
        else:
            painter.setOpacity(0.35)
            draw_tile(painter, rect, self.term)
            painter.setOpacity(1)
            size = min(rect.width(), rect.height()) * 0.56
            painter.box(rect, None, c.player(self._holder_name), size * 0.28, 2.5)
            badge = QRectF(0, 0, size, size)
            badge.moveCenter(rect.center())
            painter.box(badge, c.player(self._holder_name), radius=size / 4)
            painter.text(badge, self.holder, size * 0.65, c.card, bold=True, align=CENTRE)
        if self._numbered:
            below = QRectF(0, rect.bottom() + 2, self.width(), caption)
            ink = c.accent if self.chosen else c.muted
            painter.text(below, written([self.term]), 12 * grown, ink, bold=self.chosen, align=CENTRE)


class TileRow(Canvas):
    """Small tiles and a text beside them. The tiles give way when there is no room for them."""

    def __init__(self, height: int, pixels: int) -> None:
        super().__init__()
        self.terms: Sequence[Term] = ()
        self.words, self._colour = "", "muted"
        self._height, self._pixels = height, pixels
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_terms(self, terms: Sequence[Term], text: str, colour: str = "ink") -> None:
        if (terms, text, colour) != (self.terms, self.words, self._colour):
            self.terms, self.words, self._colour = terms, text, colour
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, round(self._height * scale(self)))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, 14)

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        rect, ink = whole.adjusted(2, 1, -3, -2), getattr(c, self._colour)
        bold = self._colour != "muted"
        pixels = round((self._pixels if bold else 12) * grown)
        spans = [1 if isinstance(term, int) else 2 for term in self.terms]
        room = rect.width() - text_width(self.words, pixels, True) - 4 * (len(spans) + 1)
        half = min(rect.height(), room / sum(spans)) if spans else 0
        if half < 9:
            painter.text(rect, self.words, pixels, ink, bold=bold, align=CENTRE)
            return
        left = rect.left()
        for term, span in zip(self.terms, spans, strict=True):
            draw_tile(painter, QRectF(left, rect.center().y() - half / 2, half * span, half), term)
            left += half * span + 4
        painter.text(rect, self.words, pixels, ink, bold=bold, align=RIGHT)
