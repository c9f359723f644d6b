"""Drawing for widgets that paint themselves. Text shrinks to its box, so no name is ever clipped."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Self

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPaintDevice, QPainter, QPaintEvent, QPen, QStaticText
from PySide6.QtWidgets import QAbstractButton, QLabel

from scorekeeper.text import DOT, left_to_right, unbroken
from ui.desktop.kit.theme import Colours, colours, font, scale

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_WORDS = int(Qt.TextFlag.TextWordWrap)
_ANYWHERE = int(Qt.TextFlag.TextWrapAnywhere)
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)
_SMOOTH = QPainter.RenderHint.Antialiasing
_SMALLEST = 9
_UNBROKEN = str.maketrans({" ": "\xa0", "-": "-\u2060"})


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetrics:
    return QFontMetrics(font(pixels, bold))


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int, bold: bool = False) -> int:
    return _metrics(pixels, bold).horizontalAdvance(unbroken(text))


def _ways(text: str, pixels: int, wrap: bool) -> Iterator[tuple[int, int, str]]:
    """Best unbroken, then broken between the parts of a sentence, between words, and last within a word."""
    sizes = range(pixels, min(pixels, _SMALLEST) - 1, -1)
    if not wrap:
        yield from ((size, 0, text) for size in sizes)
        return
    yield pixels, 0, text
    if DOT in text and "\n" not in text:
        whole_parts = "\xa0· ".join(part.translate(_UNBROKEN) for part in text.split(DOT))
        yield from ((size, _WORDS, whole_parts) for size in sizes if size >= pixels * 0.72)
    yield from ((size, _WORDS, text) for size in sizes if size >= min(pixels, 10))
    yield from ((size, _ANYWHERE, text) for size in sizes if size <= 15)


@lru_cache(maxsize=4096)
def fit(text: str, width: int, height: int, pixels: int, bold: bool, wrap: bool) -> tuple[int, int, str]:
    """The font size and flags at which a text fits, and the text: cut only if it fits at no size."""
    text = unbroken(text)
    if not wrap and "\n" not in text:
        # Each size that is tried loads a font, so begin near the one that fits.
        wanted = min(width * pixels / max(1, text_width(text, pixels, bold)), height) + 1
        pixels = min(pixels, max(int(wanted), _SMALLEST))
    for size, flags, shown in _ways(text, pixels, wrap):
        if flags:
            box = _metrics(size, bold).boundingRect(QRect(0, 0, width, 10_000), flags, shown)
            wide, high = box.width(), box.height()
        else:
            lines = shown.split("\n")
            wide, high = max(text_width(line, size, bold) for line in lines), len(lines) * _metrics(size, bold).height()
        # A single line has empty room above and below its letters.
        if wide <= width and high <= height + (size // 4 if high < 2 * size else 1):
            return size, flags, left_to_right(shown)
    size = min(pixels, 11)
    cut = _metrics(size, bold).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, width)
    return size, 0, left_to_right(cut)


@lru_cache(maxsize=1024)
def _laid_out(text: str, pixels: int, bold: bool) -> tuple[QStaticText, int, int]:
    """Laying a line out takes longer than drawing it, and most lines are drawn again and again."""
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, text_width(text, pixels, bold), _metrics(pixels, bold).height()


class Painter(QPainter):
    """Use as `with Painter(device) as painter`."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.setRenderHint(_SMOOTH)

    def __enter__(self) -> Self:
        return self

    def use(self, fill: QColor | None, outline: QPen | None = None) -> None:
        self.setPen(outline or Qt.PenStyle.NoPen)
        self.setBrush(fill or Qt.BrushStyle.NoBrush)

    def flat(self, rect: QRectF, colour: QColor) -> None:
        # `fillRect` would have PySide load its gradient presets, which is 8 ms of the start.
        self.use(colour)
        self.setRenderHint(_SMOOTH, False)
        self.drawRect(rect)
        self.setRenderHint(_SMOOTH)

    def cover(self, rect: QRect, colour: QColor) -> None:
        """Fill to the very edge, which under fractional scaling lies within a pixel."""
        self.flat(rect.adjusted(-1, -1, 1, 1).toRectF(), colour)

    def box(
        self,
        rect: QRectF,
        fill: QColor | None,
        edge: QColor | None = None,
        radius: float = 8,
        width: float = 1,
    ) -> None:
        self.use(fill, QPen(edge, width) if edge else None)
        inset = width / 2 if edge else 0
        self.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)

    def phone(self, room: QRectF, colour: QColor) -> None:
        """The sign for what came from a phone, in the middle of `room`."""
        body = QRectF(0, 0, room.height() * 0.55, room.height() * 0.9)
        body.moveCenter(room.center())
        self.box(body, None, colour, body.width() / 4, 1.3)
        self.flat(QRectF(body.center().x() - 1, body.bottom() - body.height() / 4, 2, 1.5), colour)

    def text(
        self,
        rect: QRectF,
        text: str,
        pixels: float,
        colour: QColor,
        *,
        bold: bool = False,
        align: int = LEFT,
        wrap: bool = False,
    ) -> None:
        if text:
            size, flags, shown = fit(text, int(rect.width()), int(rect.height()), round(pixels), bold, wrap)
            self.setFont(font(size, bold))
            self.setPen(colour)
            if flags or "\n" in shown:
                self.drawText(rect, align | flags | _UNCLIPPED, shown)
                return
            line, wide, high = _laid_out(shown, size, bold)
            share = 0 if align == LEFT else 1 if align == RIGHT else 0.5
            self.drawStaticText(
                round(rect.x() + (rect.width() - wide) * share), round(rect.center().y() - high / 2), line
            )


class Canvas(QLabel):
    """A widget that paints itself. As a label, it is read out by its accessible name."""

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float, /) -> None:
        """`rect` is the whole widget, and `grown` the theme's `scale`."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            self.paint(painter, QRectF(self.rect()), colours(), scale(self))


class CanvasButton(QAbstractButton):
    """A button that paints itself as a Canvas does. Enter presses it only if it is a `command`."""

    command = False
    # None for a button that is no choice.
    _marked: bool | None = None

    def __init__(self, name: str = "", focus: Qt.FocusPolicy = Qt.FocusPolicy.TabFocus) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(focus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float, /) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with Painter(self) as painter:
            self.paint(painter, QRectF(self.rect()), colours(), scale(self))

    def mark(self, chosen: bool) -> None:
        """Tell a screen reader whether this is chosen. That is the owner's to say, not a click's."""
        if self._marked is None:
            self.setCheckable(True)
            self.toggled.connect(self._toggled)
        if chosen != self._marked:
            self._marked = chosen
            self.setChecked(chosen)

    def nextCheckState(self) -> None:
        if self._marked is None:
            super().nextCheckState()

    def _toggled(self, checked: bool) -> None:
        # A screen reader toggles without a click.
        if checked != self._marked:
            self.setChecked(not checked)
            self.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.command and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
