"""Language and colour scheme of the running application."""

import os
import sys
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QDate, QLocale, QSize
from PySide6.QtWidgets import QApplication

from resources import FOLDER
from scorekeeper.i18n import language, locale_name, set_language
from ui.desktop.kit import theme
from ui.desktop.kit.application import Application

if TYPE_CHECKING:
    from PySide6.QtCore import QTranslator


def _app() -> QApplication:
    return cast(QApplication, QApplication.instance())


def application() -> Application:
    """Where the system scales so much that the table would not fit (200% on full HD), scale less."""
    arguments = [sys.argv[0], "-style", "Fusion"]
    app = Application(arguments)
    screen = app.primaryScreen()
    factor = fitting_factor(screen.availableSize(), screen.devicePixelRatio())
    if factor < 1:
        # Qt reads the factor only as an application is made. Programs opened from here must not inherit it.
        given = os.environ.get("QT_SCALE_FACTOR") or "1"
        os.environ["QT_SCALE_FACTOR"] = f"{factor * float(given):.2f}"
        app.shutdown()
        app = Application(arguments)
        os.environ["QT_SCALE_FACTOR"] = given
    return app


def fitting_factor(room: QSize, pixel_ratio: float) -> float:
    if room.width() >= 1240 and room.height() >= 660:
        return 1
    return max(1 / pixel_ratio, min(room.width() / 1300, room.height() / 720))


def system_language() -> str:
    return QLocale.system().uiLanguages()[0][:2]


def long_date(day: date) -> str:
    """The words of `text.long_date` from Qt, so that the window's first picture need not wait for Babel."""
    return QLocale(locale_name()).toString(QDate(day.year, day.month, day.day))


def finish() -> None:
    """What the first picture of the window can do without. PySide builds each class of Qt as it is imported."""
    from PySide6.QtGui import QIcon

    _app().setWindowIcon(QIcon(str(FOLDER / "icon.png")))
    speak(language())


def speak(code: str) -> None:
    """Our own texts, and those of Qt's file and print dialogs."""
    from PySide6.QtCore import QLibraryInfo

    set_language(code)
    QLocale.setDefault(QLocale(locale_name()))
    translator = _qt_translator()
    _app().removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != "en" and translator.load(f"qtbase_{code}", folder):
        _app().installTranslator(translator)


@cache
def _qt_translator() -> "QTranslator":
    from PySide6.QtCore import QTranslator

    return QTranslator(_app())


def dress(scheme: str) -> None:
    theme.apply(_app(), scheme)
