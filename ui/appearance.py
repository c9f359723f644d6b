"""Language and colour scheme of the running application."""

from typing import cast

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from scorekeeper.i18n import set_language
from ui import theme


def _app() -> QApplication:
    return cast(QApplication, QApplication.instance())


def speak(code: str) -> None:
    """Our own texts, and those of Qt's file and print dialogs."""
    set_language(code)
    QLocale.setDefault(QLocale("de_DE" if code == "de" else "en_GB"))
    for old in _app().findChildren(QTranslator):
        _app().removeTranslator(old)
        old.deleteLater()
    translator = QTranslator(_app())
    if code != "en" and translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        _app().installTranslator(translator)


def dress(scheme: str) -> None:
    theme.apply(_app(), scheme)
