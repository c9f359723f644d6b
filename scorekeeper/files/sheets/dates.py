"""Dates in any usual spelling, alone or inside a title."""

import datetime
import re
from collections.abc import Iterable

from msgspec import Struct

_MONTHS = (
    "januar january jänner jan",
    "februar february feber febr feb",
    "märz maerz marz march mrz mär mar",
    "april apr",
    "mai may",
    "juni june jun",
    "juli july jul",
    "august aug",
    "september sept sep",
    "oktober october okt oct",
    "november nov",
    "dezember december dez dec",
)
_NUMBER_OF = {word: number for number, words in enumerate(_MONTHS, 1) for word in words.split()}
_NAME = rf"(?<![^\W\d_])(?P<m>{'|'.join(_NUMBER_OF)})(?![^\W\d_])\.?"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_ANY_YEAR = r"'?(?P<y>(?:19|20)?\d\d)(?![\d:])"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_SPELLINGS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        rf"{_YEAR}(?P<mark>[-./_ ])(?P<m>\d\d?)(?P=mark)(?P<d>\d\d?)",
        rf"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\. ?{_ANY_YEAR}",
        rf"(?P<d>\d\d?)(?P<swap>[-/_ ])(?P<m>\d\d?)(?P=swap){_YEAR}",
        rf"(?P<d>\d\d?)(?P<swap>[-/_])(?P<m>\d\d?)(?P=swap){_ANY_YEAR}",
        rf"{_DAY}[-./_ ]*(?:of )?{_NAME}[-,/_ ]*{_ANY_YEAR}",
        rf"{_NAME}[-_ ]*{_DAY}[-,_ ]+{_YEAR}",
        rf"{_YEAR}[-_ ]{_NAME}[-_ ]{_DAY}",
        rf"{_YEAR}(?P<m>[01]\d)(?P<d>[0-3]\d)",
        rf"(?P<d>[0-3]\d)(?P<m>[01]\d){_YEAR}",
        rf"{_DAY}[-. ]*{_NAME}",
        rf"{_NAME}[-_ ]*{_YEAR}",
        r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.",
        rf"{_NAME} {_DAY}",
    )
]
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d[-./_ ] ?\d\d?[-./_ ]|(?<![\d.,])\d{8}(?!\d)")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)


class Written(Struct, frozen=True):
    """A date as it stands. `swappable` is 01/02/2026: day and month may be the other way round."""

    year: int | None
    month: int
    day: int | None
    swappable: bool = False
    small_hours: bool = False

    @property
    def is_ambiguous(self) -> bool:
        return self.swappable and self.day != self.month and max(self.month, self.day or 0) <= 12

    def resolved(self, month_first: bool, year: int | None) -> datetime.date | None:
        month, day = self.month, self.day or 1
        if self.swappable and (month > 12 or (month_first and day <= 12)):
            month, day = day, month
        try:
            return datetime.date(self.year or year or 0, month, day)
        except ValueError:
            return None


def find_date(text: str) -> Written | None:
    text = text[:300].lower()
    has_month = not _NUMBER_OF.keys().isdisjoint(_WORD.findall(text))
    if not has_month and not _DIGITS.search(text):
        return None
    for spelling in _SPELLINGS:
        for match in spelling.finditer(text):
            parts = match.groupdict()
            year = int(parts["y"]) if parts.get("y") else None
            if year is not None and year < 100:
                year += 2000 if year < 70 else 1900
            written = Written(
                year,
                _NUMBER_OF.get(parts["m"]) or int(parts["m"]),
                int(parts["d"]) if parts.get("d") else None,
                bool(parts.get("swap")),
                bool(re.match(r"[ t,]+0?[0-5]:\d\d(?<!00:00)(?!.*pm)", text[match.end() :])),
            )
            if written.day != 0 and written.resolved(False, 2000):
                return written
    return None


def in_date_column(text: str) -> Written | None:
    """Under a header that says "date", a bare 9.1 and Excel's count of days are dates too."""
    if match := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", text):
        day = _EXCEL_EPOCH + datetime.timedelta(int(match[1]))
        return Written(day.year, day.month, day.day)
    if re.fullmatch(r"\d\d?[./]\d\d?", text):
        return find_date(text.replace("/", ".") + ".")
    return find_date(text)


def find_year(texts: Iterable[str]) -> int | None:
    matches = (re.search(rf"(?<!\d){_YEAR}(?!\d)", text) for text in texts)
    return next((int(match[0]) for match in matches if match), None)


def month_comes_first(dates: Iterable[Written]) -> bool | None:
    """What a date such as 01/25/2026 tells about the file's other dates; None if none tells."""
    for date in dates:
        if date.swappable and max(date.month, date.day or 0) > 12:
            return date.month > 12
    return None
