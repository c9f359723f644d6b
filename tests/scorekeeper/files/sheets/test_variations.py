"""The samples as other programs and people would have saved them."""

import csv
import io
import json
import re

import pytest

from tests.scorekeeper.files.sheets.made_up import SHEETS, read, totals

EXPECTED = json.loads((SHEETS / "expected.json").read_text(encoding="utf-8"))


def rows_of(name):
    text = (SHEETS / name).read_text(encoding="cp1252" if "windows" in name else "utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def each_cell(change):
    return lambda rows: saved([[change(text) for text in row] for row in rows])


VARIATIONS = {
    **{f"separator {mark!r}": lambda rows, mark=mark: saved(rows, delimiter=mark) for mark in ";\t|"},
    **{name: lambda rows, name=name: saved(rows, name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    **{f"line end {end!r}": lambda rows, end=end: saved(rows, lineterminator=end) for end in ("\n", "\r", "\r\r\n")},
    **{f"minus {sign}": each_cell(lambda text, sign=sign: text.replace("-", sign)) for sign in "−–"},
    "quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "Excel's hint": lambda rows: b"sep=;\r\n" + saved(rows, delimiter=";"),
    "upper case": each_cell(str.upper),
    "lower case": each_cell(str.lower),
    "spaces": each_cell(lambda text: f" {text}\u00a0"),
    "plus signs": each_cell(lambda text: f"+{text}" if text.isdigit() else text),
    "decimals": each_cell(lambda text: re.sub(r"^(-?\d+)$", r"\1,00", text)),
    "ISO dates": each_cell(lambda text: re.sub(r"(\d\d)\.(\d\d)\.(\d{4})", r"\3-\2-\1", text)),
    "titles": lambda rows: saved([["Unsere Runde", "", "Saison 2026"], [], *rows]),
    "empty rows": lambda rows: saved([line for row in rows for line in (row, [""] * len(row))]),
    "margins": lambda rows: saved([["", *row, "", ""] for row in rows]),
    "footer": lambda rows: saved([*rows, [], ["Stand: 1.5.2026", "Seite 1"]]),
}


@pytest.mark.parametrize("variation", VARIATIONS)
def test_an_ordinary_file_gives_the_same_as_a_clean_one(variation):
    for name in [name for name in EXPECTED if name.endswith(".csv")]:
        clean, reading = read((SHEETS / name).read_bytes()), read(VARIATIONS[variation](rows_of(name)))
        assert totals(reading) == EXPECTED[name]["totals"], name
        assert [one.score.night.date for one in reading.nights] == [one.score.night.date for one in clean.nights]
        assert len(reading.findings) == len(clean.findings), name
