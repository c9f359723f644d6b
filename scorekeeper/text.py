"""Numbers, dates and names as a player reads them. Babel is loaded with the first text that needs it."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from datetime import date
from functools import lru_cache

from scorekeeper.i18n import _, locale_name

DOT = " · "

# The blocks that Unicode sets aside for scripts written from right to left.
_RTL = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RTL_WORDS = rf"\u200e?({_RTL}+(?:[ \xa0'’…\u200c\u200d-]+{_RTL}+)*)\u200e?"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def decimal(value: float, places: int = 1) -> str:
    if not places:
        return number(round(value))
    from babel.numbers import format_decimal

    return format_decimal(round(value, places) + 0.0, "0." + "0" * places, locale_name()).replace("-", "−")


def euros(cents: int) -> str:
    from babel.numbers import format_currency

    return format_currency(cents / 100, "EUR", locale=locale_name()).replace("-", "−")


def listed(words: Iterable[str]) -> str:
    """'Anna, Bernd and Clara'."""
    words = tuple(words)
    return "".join(words) if len(words) < 2 else _listed(words, locale_name())


@lru_cache(maxsize=1024)
def _listed(words: tuple[str, ...], locale: str) -> str:
    from babel.lists import format_list

    return format_list(words, locale=locale)


def date_pattern() -> str:
    """Babel and Qt read it alike."""
    return _("yyyy-MM-dd")


def short_date(day: date | None) -> str:
    return _date(day, date_pattern())


def long_date(day: date | None) -> str:
    return _date(day, "full")


def _date(day: date | None, pattern: str) -> str:
    from babel.dates import format_date

    return format_date(day, pattern, locale_name()) if day else _("no date")


def aligned(rows: Sequence[Sequence[str]], left: Container[int]) -> list[str]:
    """Columns for a terminal. Those not in `left` are set to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    forms = [f"{'<' if at in left else '>'}{width}" for at, width in enumerate(widths)]
    return ["  ".join(map(format, row, forms)).rstrip() for row in rows]


def left_to_right(text: str) -> str:
    """For showing only: invisible marks keep a Hebrew or Arabic name from turning round what stands beside it."""
    if text.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, text)):
        return unbroken(text)
    return re.sub(_RTL_WORDS, "\u200e\\1\u200e", unbroken(text))


def unbroken(text: str) -> str:
    """For showing only: Unicode's own line ends, which come with a pasted name, are spaces."""
    return text.replace("\u2028", " ").replace("\u2029", " ").replace("\x85", " ")


def shortened(title: str, letters: int) -> str:
    """Cut after a word, unless that leaves too little."""
    if len(title) <= letters:
        return title
    words = title[:letters].rpartition(" ")[0].rstrip(" ,:;-–")
    return f"{words} …" if 2 * len(words) > letters else f"{title[: letters - 1]}…"


def short_names(names: Sequence[str], letters: int) -> dict[str, str]:
    """Names cut to about `letters`, so that none could be taken for another of them."""
    letters = max(letters, 3)
    short = {name: _short_name(name, [other for other in names if other != name], letters) for name in names}
    clashing = [name for name in names if list(short.values()).count(short[name]) > 1 and len(name) > letters]
    return short | {name: f"{name[: letters - 2]}{names.index(name) + 1}" for name in clashing}


def _short_name(name: str, others: Sequence[str], letters: int) -> str:
    if len(name) <= letters:
        return name
    shared = max((_shared_letters(name, other) for other in others), default=0)
    if len((cut := _cut(name, letters - 1)).removesuffix(".")) > shared:
        return cut
    # “H. Meyer” and “H. Meier”, or else the place where they differ.
    if (initial := _with_initial(name, letters)) and not any(
        f"{other[0]}. {other.partition(' ')[2]}".startswith(initial.removesuffix(".")) for other in others
    ):
        return initial
    tail = name[min(shared, len(name) - 1) :].lstrip(" -(")[: max(1, letters // 3)].rstrip(" )")
    return f"{name[: letters - 1 - len(tail)].rstrip()}…{tail}"


def _with_initial(name: str, letters: int) -> str:
    surname = name.partition(" ")[2]
    if not surname or letters < 7:
        return ""
    return f"{name[0]}. {surname if len(surname) + 3 <= letters else _cut(surname, letters - 4)}"


def _cut(name: str, letters: int) -> str:
    """Only a word that is broken off gets a full stop."""
    head = name[:letters].rstrip(" -")
    return head if head and name[len(head)] in " -" else head + "."


def _shared_letters(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
