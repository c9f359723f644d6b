"""Drawing for widgets that paint themselves. Text shrinks to its box, so no name is ever clipped."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QWidget

from scorekeeper.text import DOT
from ui.theme import font

LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_WORDS = int(Qt.TextFlag.TextWordWrap)
_ANYWHERE = int(Qt.TextFlag.TextWrapAnywhere)
_SMALLEST = 9


def painter_for(widget: QWidget) -> QPainter:
    """Use as `with painter_for(self) as painter`."""
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def draw_box(
    painter: QPainter,
    rect: QRectF,
    fill: QColor | None,
    edge: QColor | None = None,
    radius: float = 8,
    width: float = 1,
) -> None:
    painter.setPen(QPen(edge, width) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetrics:
    return QFontMetrics(font(pixels, bold))


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int, bold: bool = False) -> int:
    return _metrics(pixels, bold).horizontalAdvance(text)


@lru_cache(maxsize=4096)
def fit(text: str, width: int, height: int, pixels: int, bold: bool, wrap: bool) -> tuple[int, int, str]:
    """The font size and flags at which a text fits, and the text: cut only if it fits at no size."""
    sizes = range(pixels, _SMALLEST - 1, -1)
    tries = [(size, _WORDS if wrap else 0, text) for size in sizes]
    if wrap:
        # Best broken between the parts of a sentence, then between words, and a word only if nothing else fits.
        whole_parts = " ".join(part.replace(" ", "\xa0") for part in text.replace(DOT, " ·\n").split("\n"))
        parted = [(size, _WORDS, whole_parts) for size in sizes if size >= pixels * 0.72]
        tries = [
            *(parted if DOT in text and "\n" not in text else []),
            *(one for one in tries if one[0] >= min(pixels, 10)),
            *((size, _ANYWHERE, text) for size in sizes if size <= 15),
        ]
    for size, flags, shown in tries:
        needed = _metrics(size, bold).boundingRect(QRect(0, 0, width, 10_000), flags, shown)
        if needed.width() <= width and needed.height() <= height + (size // 4 if needed.height() < 2 * size else 1):
            return size, flags, shown
    size = min(pixels, 11)
    return (
        size,
        0,
        _metrics(size, bold).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, width),
    )


def draw_text(
    painter: QPainter,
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
        painter.setFont(font(size, bold))
        painter.setPen(colour)
        painter.drawText(rect, align | flags | int(Qt.TextFlag.TextDontClip), shown)
