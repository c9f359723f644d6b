"""Where one night ends, and which date the next one has."""

import datetime

import pytest

from tests.scorekeeper.files.sheets.made_up import read, totals
from tests.scorekeeper.files.sheets.test_layouts import HANDS, NAMES, RUNNING, SUM, TWICE, after, before, counted, sheet

ONWARD = ["9;3;1;-13", "12;2;0;-14", "8;6;4;-18", "9;7;1;-17", "14;2;6;-22"]
EVENINGS = [datetime.datetime(2026, 1, 9, 23, 40), datetime.datetime(2026, 2, 6, 23, 40)]
SPELLINGS = {
    "German": lambda time: f"{time:%d.%m.%Y %H:%M}",
    "ISO": datetime.datetime.isoformat,
    "American": lambda time: f"{time:%b %d, %Y %I:%M %p}",
    "as a workbook gives it": lambda time: time.isoformat(" ", "minutes").removesuffix(" 00:00"),
    "Unix": lambda time: int(time.timestamp()),
    "Unix, in milliseconds": lambda time: int(time.timestamp()) * 1000,
}


def nights(reading):
    assert (totals(reading), reading.questions) == (TWICE, [])
    return [(str(found.score.night.date), len(found.score.night.entries) - 1) for found in reading.nights]


@pytest.mark.parametrize("rows", [HANDS * 2, RUNNING * 2, RUNNING + ONWARD])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_night_goes_on_through_midnight(spelling, rows):
    times = [start + datetime.timedelta(minutes=later) for start in EVENINGS for later in (0, 10, 20, 20, 30)]
    text = sheet(f"Zeit;{NAMES}", after(map(SPELLINGS[spelling], times), *rows))
    assert nights(read(text)) == [("2026-01-09", 5), ("2026-02-06", 5)]


@pytest.mark.parametrize("first", ["9.1.26 00:00", "9.1.26 19:30", "9.1.26"])
def test_a_bare_date_written_with_00_00_begins_its_own_night(first):
    text = sheet(f"Datum;{NAMES}", before(first, HANDS), before("10.1.26 00:00", HANDS))
    assert nights(read(text)) == [("2026-01-09", 5), ("2026-01-10", 5)]


@pytest.mark.parametrize("first", ["9.1.26 23:30", "5.2.26 01:00"])
def test_a_night_may_begin_in_the_small_hours(first):
    text = sheet(f"Datum;{NAMES}", before(first, RUNNING), before("6.2.26 01:00", ONWARD))
    assert nights(read(text))[1] == ("2026-02-06", 5)


def test_an_id_is_no_unix_time():
    rows = after(range(1_400_000_000, 1_410_000_000, 1_000_000), *HANDS * 2)
    assert nights(read(sheet(f"game_id;{NAMES}", rows))) == [("None", 10)]


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("Jahr;Datum", "2023;9.1.", "2025;9.1."),
        ("Date;Year", "Jan 9;2023", "Jan 9;2025"),
        ("Tag;Monat;Jahr", "9;Januar;2023", "9;Januar;2025"),
    ],
)
def test_the_year_may_have_its_own_column(header, first, second):
    text = sheet(f"{header};{NAMES}", before(first, HANDS), before(second, HANDS))
    assert nights(read(text)) == [("2023-01-09", 5), ("2025-01-09", 5)]


@pytest.mark.parametrize(
    ("first", "second"), [(HANDS, HANDS), (RUNNING, RUNNING), (RUNNING, ONWARD), ([*HANDS, SUM], [*HANDS, SUM])]
)
def test_empty_rows_may_part_two_nights(first, second):
    text = sheet(NAMES, first, "", second)
    assert "empty rows" in read(text).question.text
    assert nights(read(text, answers=(1,))) == [("None", 5), ("None", 5)]
    assert nights(read(text, answers=(2,))) == [("None", 10)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (sheet("9.1.2026", NAMES, HANDS, "", HANDS), "sheet"),
        (sheet(NAMES, HANDS, "", HANDS), "doko 2026-01-09"),
        (sheet(f"Nr;{NAMES}", counted(HANDS), "", counted(HANDS, 6)), "sheet"),
        (sheet(NAMES, HANDS * 2).replace("\n", "\n\n"), "sheet"),
    ],
)
def test_empty_rows_part_nothing_under_one_date_among_numbered_hands_or_after_every_row(text, name):
    assert len(nights(read(text, name))) == 1


def test_a_row_of_averages_without_a_label_is_asked_about():
    assert read(sheet(NAMES, HANDS, SUM, "1,4;0,2;0,6;-2,2")).questions


def test_every_last_hand_that_happens_to_be_its_nights_sum_can_count():
    night = ["2;2;-2;-2", "1;-1;1;-1", "-1;1;-1;1", "3;3;-3;-3", "5;5;-5;-5"]
    text = sheet(f"Datum;{NAMES}", *([f"{day}.1.26;{row}" for row in night] for day in (9, 16, 23)))
    assert read(text).questions
    assert [totals(read(text, answers=(answer,)))["Anna"] for answer in (1, 2)] == [15, 30]
