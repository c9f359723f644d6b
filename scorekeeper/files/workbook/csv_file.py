"""CSV that Excel opens by double click: UTF-8 with a mark, and German Excel's semicolons unless commas are wanted."""

import csv
import datetime
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

from scorekeeper.files.workbook.cells import Plain, Rows, Value, plain
from scorekeeper.season.report import Progress

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MONTH = (
    "jan(?:uary?)?|jän(?:ner)?|feb(?:ruary?)?|m[aä]r(?:ch|z)?|mrz|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(?:ust)?"
    "|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?"
)
# What a spreadsheet would read as a number, time, date, truth value or error: 120:120, 007, 1. Mai, 1e5, WAHR, #NV.
_CONVERTED = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/()%€$£+-]|{_MONTH}|(?<=\d)[et](?=[\d+-])|[ap]m?$)+|true|false|wahr|falsch|#[a-z/0]+[!?]?",
    re.IGNORECASE,
)
# As a number, it still reads the same.
_HARMLESS = re.compile("0|[1-9][0-9]{0,9}")


def write_csv(header: Sequence[str], rows: Rows, path: Path, progress: Progress, commas: bool) -> None:
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter="," if commas else ";")
        for done, row in enumerate(chain[Sequence[Value]]([header], rows)):
            writer.writerow([_field(plain(value), commas) for value in row])
            progress(done, len(rows))


@lru_cache(maxsize=1000)
def _text(value: str) -> str:
    text = " ".join(value.replace("\0", " ").splitlines())
    bare = text.strip()
    is_converted = _CONVERTED.fullmatch(bare) and not _HARMLESS.fullmatch(text)
    return f"'{text}" if is_converted or bare.startswith(_FORMULA_STARTS) or text.startswith("\t") else text


def _field(value: Plain, commas: bool) -> Plain:
    if isinstance(value, str):
        return _text(value)
    if commas:
        # A decimal point, and year-month-day, which British and American Excel read alike.
        return value
    if isinstance(value, float):
        return str(value).replace(".", ",")
    if isinstance(value, datetime.date):
        return f"{value.day:02}.{value.month:02}.{value.year:04}"
    return value
