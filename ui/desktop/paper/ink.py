"""Type and ink. All measures are tenths of a millimetre, and all text is drawn as plain text."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QRawFont

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text import left_to_right

BLACK, GREY, HAIRLINE, SHADE, WHITE = "#000000", "#4a4a4a", "#b4b4b4", "#e6e6e6", "#ffffff"

Align = Literal["left", "centre", "right"]

_FAMILIES = ["Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "Noto Sans", "DejaVu Sans"]
_SERIFS = ["Palatino Linotype", "Palatino", "P052", "Georgia", "Noto Serif", "Liberation Serif", "DejaVu Serif"]


def require_font() -> None:
    """Without a font Qt would print black bars and report nothing."""
    # Qt lists stand-in families even then; they draw the same box for every letter.
    if len(set(QRawFont.fromFont(BODY.font).glyphIndexesForString("AB"))) < 2:
        raise Refused(
            _(
                "Nothing can be printed because no font is installed. "
                "Install one, on Debian or Ubuntu with: sudo apt-get install fonts-dejavu-core"
            )
        )


@cache
def _font(size: int, bold: bool, serif: bool) -> QFont:
    font = QFont(_SERIFS if serif else _FAMILIES)
    font.setStyleHint(QFont.StyleHint.Serif if serif else QFont.StyleHint.SansSerif)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature would keep a name from being found in the PDF.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@dataclass(frozen=True)
class Style:
    size: int = 34
    bold: bool = False
    colour: str = BLACK
    serif: bool = False

    @property
    def font(self) -> QFont:
        return _font(self.size, self.bold, self.serif)

    @property
    def metrics(self) -> QFontMetricsF:
        return QFontMetricsF(self.font)

    @property
    def leading(self) -> float:
        return self.size * 1.3

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text)

    def shrunk(self, text: str, room: float, smallest: int = 23) -> "Style":
        wide = self.width(text)
        return self if wide <= room else replace(self, size=max(smallest, int(self.size * room / wide)))

    def elide(self, text: str, width: float) -> str:
        return self.metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width + 1)

    def wrap(self, text: str, width: float) -> list[str]:
        """Break at spaces, and inside a word only where it is longer than a line."""
        if text.isprintable() and self.width(text) <= width + 1:
            return [text]
        lines = [""]
        for word in text.split():
            if lines[-1] and self.width(joined := f"{lines[-1]} {word}") <= width + 1:
                lines[-1] = joined
                continue
            if lines[-1]:
                lines.append("")
            for letter in word if self.width(word) > width + 1 else [word]:
                if lines[-1] and self.width(lines[-1] + letter) > width + 1:
                    lines.append("")
                lines[-1] += letter
        return lines

    def draw(self, painter: QPainter, x: float, middle: float, text: str, align: Align = "left") -> None:
        if align != "left":
            x -= self.width(text) / (2 if align == "centre" else 1)
        painter.setFont(self.font)
        painter.setPen(QColor(self.colour))
        painter.drawText(QPointF(x, middle + self.size * 0.35), left_to_right(text))

    def fill(self, painter: QPainter, box: QRectF, text: str, align: Align = "left") -> None:
        """The whole text within the box, in smaller type and on more lines as it needs."""
        style = self.shrunk(text, box.width(), int(self.size * 0.75))
        while len(lines := style.wrap(text, box.width())) * style.size * 1.1 > box.height() and style.size > 12:
            style = replace(style, size=int(style.size * 0.92))
        x = {"left": box.left(), "centre": box.center().x(), "right": box.right()}[align]
        for at, line in enumerate(lines):
            style.draw(painter, x, box.center().y() + (at - (len(lines) - 1) / 2) * style.size * 1.1, line, align)


TITLE = Style(64, bold=True)
HEADING = Style(40, bold=True)
BODY = Style()
BOLD = Style(bold=True)
QUIET = Style(colour=GREY)
SMALL = Style(29, colour=GREY)
LABEL = Style(29, bold=True)


def stroke(painter: QPainter, line: QLineF, weight: float = 1.5, colour: str = HAIRLINE) -> None:
    painter.setPen(QPen(QColor(colour), weight, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(line)
