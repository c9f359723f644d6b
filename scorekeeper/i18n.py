"""One gettext catalogue for the window, the command line and paper. Source texts are English."""

import gettext
import locale
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from resources import FOLDER

LANGUAGES = {"de": "Deutsch", "en": "English"}

_language = "en"
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            # LANGUAGE lists several, the dearest first.
            return next((code for one in value.lower().split(":") if (code := one[:2]) in LANGUAGES), "en")
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        name = locale.getlocale()[0] or ""
    return "de" if name.startswith("de") else "en"


@cache
def _load(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (FOLDER / "locale" / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def set_language(code: str) -> None:
    global _language
    _language = code if code in LANGUAGES else "en"


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for this thread or task alone."""
    token = _borrowed.set(code)
    try:
        yield
    finally:
        _borrowed.reset(token)


def in_every_language(words: Callable[[], str]) -> dict[str, str]:
    texts = {}
    for code in LANGUAGES:
        with speaking(code):
            texts[code] = words()
    return texts


def language() -> str:
    return _borrowed.get() or _language


def locale_name() -> str:
    """Whose way of writing numbers, dates and lists goes with the language."""
    return "de_DE" if language() == "de" else "en_GB"


def _(message: str) -> str:
    return _load(language()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _load(language()).ngettext(one, many, count)


def plural(one: str, many: str, count: int) -> str:
    """For a text whose only field is `{count}`."""
    return ngettext(one, many, count).format(count=count)


def pgettext(context: str, message: str) -> str:
    return _load(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a text for the catalogue; `_()` translates it when it is shown."""
    return message
