"""Numbers, dates and names as a player reads them."""

from collections.abc import Iterable, Sequence
from datetime import date

from scorekeeper.i18n import _

DOT = " · "


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def decimal(value: float, places: int = 1) -> str:
    text = f"{round(value, places) + 0.0:.{places}f}".replace("-", "−")
    return _("{whole}.{fraction}").format(whole=text[: -places - 1], fraction=text[-places:]) if places else text


def listed(words: Iterable[str]) -> str:
    """'Anna, Bernd and Clara'."""
    *first, last = list(words) or [""]
    return _("{first} and {last}").format(first=", ".join(first), last=last) if first else last


def short_date(day: date | None) -> str:
    if day is None:
        return _("no date")
    return _("{year}-{month:02}-{day:02}").format(year=day.year, month=day.month, day=day.day)


def long_date(day: date | None) -> str:
    if day is None:
        return _("no date")
    weekdays = _("Monday Tuesday Wednesday Thursday Friday Saturday Sunday").split()
    months = _("January February March April May June July August September October November December").split()
    return _("{weekday}, {day} {month} {year}").format(
        weekday=weekdays[day.weekday()], day=day.day, month=months[day.month - 1], year=day.year
    )


def short_names(names: Sequence[str], letters: int) -> dict[str, str]:
    """Names cut to about `letters`, keeping the place where two of them differ."""
    letters = max(letters, 3)
    short = {name: name if len(name) <= letters else name[: letters - 1].rstrip() + "." for name in names}
    for name in [name for name in names if list(short.values()).count(short[name]) > 1 and len(name) > letters]:
        shared = max(_shared_letters(name, other) for other in names if other != name)
        tail = name[min(shared, len(name) - 1) :][: max(1, letters // 3)]
        short[name] = f"{name[: letters - 1 - len(tail)]}…{tail}"
    clashing = [name for name in names if list(short.values()).count(short[name]) > 1]
    return short | {name: f"{name[: letters - 2]}{names.index(name) + 1}" for name in clashing}


def _shared_letters(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
