"""Dates, alone or inside a title."""

import datetime
import re
from functools import lru_cache

from dateutil import parser

NO_YEAR = 4
_DEFAULT = datetime.datetime(NO_YEAR, 1, 1)
_GERMAN = "januar jänner,februar feber febr,märz maerz marz mrz mär,,mai,juni,juli,,,oktober okt,,dezember dez"


class _Words(parser.parserinfo):
    MONTHS = [(*en, *de.split()) for en, de in zip(parser.parserinfo.MONTHS, _GERMAN.split(","), strict=True)]  # type: ignore[misc]


_PARSER = parser.parser(_Words())
MONTH = rf"(?<![^\W\d_])(?:{'|'.join(word for words in _Words.MONTHS for word in words)})(?![^\W\d_])"
_PART = r"(?:\d{4}|\d\d?)(?:st|nd|rd|th)?(?![\d:])"
# Only where the date stands among a title's other numbers. What it says is the parser's business.
_SPAN = re.compile(
    rf"(?<!\d)(?:\d{{4}}(?:(?:[-/_]|\. ?)\d\d?){{2}}(?![\d:])"
    rf"|{_PART}(?:[-/_]|\. ?)\d\d?(?:(?:[-/_]|\. ?)(?=\d\d){_PART}|\.(?!\d))"
    r"|(?:19|20)\d{6}(?!\d)"
    rf"|{_PART}[-./_ ]*(?:of )?{MONTH}(?:[-.,/_ ']*{_PART})?|{MONTH}(?:[-.,_ ]*{_PART}){{1,2}})",
    re.IGNORECASE,
)


def date_in(text: str) -> str:
    match = _SPAN.search(text[:300])
    return match[0] if match else ""


@lru_cache(maxsize=16384)
def parsed(written: str, month_first: bool = False) -> datetime.date | None:
    """A date without a year falls in NO_YEAR. With dots, the day always comes first."""
    day_first = not re.match(r"\d{4}", written) and ("." in written or not month_first)
    try:
        return _PARSER.parse(re.sub(r"[\W_]+", " ", written), _DEFAULT, dayfirst=day_first).date()
    except (ValueError, OverflowError):
        return None


def goes_on(text: str, before: str) -> bool:
    """The small hours belong to the night of a late hand `before`. A workbook gives 00:00 as a bare date."""
    days = ((find_date(text, month_first), find_date(before, month_first)) for month_first in (False, True))
    gaps = {(new - old).days for new, old in days if new and old}
    early = ":" not in text or re.search(r"(?i)[ t](0?[0-5]:(?!.*pm)|12:.*am)", text)
    return bool(early and (0 in gaps or (1 in gaps and re.search(r"(?i)[ t](2\d:|(0?[89]|1[01]):.*pm)", before))))


def year_in(titles: str) -> tuple[int, int]:
    """The first year that they name, or 0, and the month in which it begins: July for the season 2024/25."""
    year = next(map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", titles)), 0)
    return year, 7 if re.search(rf"{year}[-/_](20)?{(year + 1) % 100:02}(?![-/_]?\d)", titles) else 1


def find_date(text: str, month_first: bool = False) -> datetime.date | None:
    return parsed(date_in(text), month_first)
