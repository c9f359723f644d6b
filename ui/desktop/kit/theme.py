"""Colours and fonts, light and dark. Painted widgets ask for them each time they paint."""

from collections.abc import Iterable
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from resources import FOLDER
from ui.desktop.kit.player_colours import colour_of

_FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]


class Colours:
    def __init__(self, dark: bool) -> None:
        def pick(light_value: str, dark_value: str) -> QColor:
            return QColor(dark_value if dark else light_value)

        self.dark = dark
        self.page = pick("#f3f1ea", "#131a17")
        self.card = pick("#ffffff", "#1e2723")
        self.well = pick("#f3f1ea", "#28332e")
        self.line = pick("#d9d5c8", "#3d4a44")
        self.ink = pick("#1c2421", "#edf1ee")
        self.muted = pick("#5a645f", "#a6b2ac")
        self.felt = pick("#174a3a", "#10352a")
        self.on_felt = QColor("#ffffff")
        self.felt_muted = QColor("#b5cfc4")
        self.accent = pick("#1b6b4f", "#63cda1")
        self.on_accent = pick("#ffffff", "#0b1f17")
        self.accent_soft = pick("#e6f3ec", "#1f3b30")
        self.red = pick("#a3352b", "#f29c92")
        self.red_soft = pick("#fbeae7", "#402825")
        self.blue = pick("#0a62a0", "#8cc8f5")
        self.blue_soft = pick("#e3effa", "#1d3344")
        self.gold = QColor("#f2b632")
        self.on_gold = QColor("#2b2000")
        self.gold_soft = pick("#fdf3d7", "#3f3517")
        self.warning = pick("#7d4f00", "#f5c85e")

    def player(self, name: str, company: Iterable[str] = ()) -> QColor:
        return colour_of(name, self.dark, company)


_current = Colours(dark=False)


def colours() -> Colours:
    return _current


@cache
def _family() -> str:
    # Given a list of families, Qt looks through all of them again for every size.
    return next(filter(QFontDatabase.hasFamily, _FAMILIES), QApplication.font().family())


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(_family())
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


def scale(widget: QWidget) -> float:
    """1 on a small laptop, more in a larger window: the table is read from two metres."""
    window = widget.window()
    return max(1.0, min(window.width() / 1366, window.height() / 720, 2.5))


def apply(app: QApplication, scheme: str = "system") -> None:
    set_colours_and_font(app, scheme)
    set_style_sheet(app)


def set_colours_and_font(app: QApplication, scheme: str) -> None:
    """Widgets keep what they were made with, so this comes before them."""
    global _current
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = _current = Colours(dark=system_dark if scheme == "system" else scheme == "dark")
    palette = QPalette(c.card, c.page)
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.ink),
        ((role.Base, role.Button, role.ToolTipBase), c.card),
        ((role.AlternateBase,), c.well),
        ((role.Highlight, role.Accent, role.Link), c.accent),
        ((role.HighlightedText,), c.on_accent),
        ((role.PlaceholderText,), c.muted),
    ):
        for each in roles:
            palette.setColor(each, colour)
    app.setPalette(palette)
    app.setFont(font(14))


def set_style_sheet(app: QApplication) -> None:
    values = {name: value.name() for name, value in vars(_current).items() if isinstance(value, QColor)}
    sheet = Template((FOLDER / "theme.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(values, icons=(FOLDER / "icons").as_posix()))
