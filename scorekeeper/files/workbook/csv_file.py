"""CSV as German Excel opens it by double click: UTF-8 with a mark, semicolons, decimal commas, day.month.year."""

import csv
import datetime
from pathlib import Path

from scorekeeper.files.workbook.worksheet import Value, Worksheet
from scorekeeper.season.report import Progress

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write_csv(worksheet: Worksheet, path: Path, progress: Progress) -> None:
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        for done, row in enumerate(row for band in worksheet.bands for row in band.rows):
            writer.writerow(map(_field, row))
            progress(done, worksheet.height)


def _field(value: Value) -> Value:
    if isinstance(value, str):
        text = " ".join(value.replace("\0", " ").splitlines())
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith("\t") else text
    if isinstance(value, float):
        return str(value).replace(".", ",")
    if isinstance(value, datetime.date):
        return f"{value.day:02}.{value.month:02}.{value.year:04}"
    return value
