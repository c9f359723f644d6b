"""Sums that look like the other rows, seasons across New Year, and lists beside the points."""

import pytest

from tests.scorekeeper.files.sheets.made_up import answers, read, totals
from tests.scorekeeper.files.sheets.test_faults import workbook
from tests.scorekeeper.files.sheets.test_layouts import HANDS, NAMES, SUM, TOTALS, after, before, counted, sheet, texts

DATED, NUMBERED = f"Datum;{NAMES}", f"Nr;{NAMES}"
NIGHTS = ["12;-4;-20;12", "-27;15;23;-11", "22;-30;-6;14", "-9;31;-25;3", "30;-18;19;-31"]
YEAR = [f"9.{month}.26;{row}" for month, row in enumerate(NIGHTS, 1)]
OF_YEAR = {"Anna": 28, "Bernd": -6, "Clara": -9, "Dora": -13}
TWO = [("2026-01-09", TOTALS), ("2026-02-06", TOTALS)]


def nights(reading):
    assert reading.questions == []
    return [(one.score.head.date and str(one.score.head.date), one.score.totals) for one in reading.nights]


def two(write):
    return [row for day in ("9.1.26", "6.2.26") for row in write(day)]


FORMS = {
    "a numbered sum": (sheet(NUMBERED, counted([*HANDS, SUM])), [(None, TOTALS)]),
    "the count of hands before the sum": (sheet(NUMBERED, counted(HANDS), f"5;{SUM}"), [(None, TOTALS)]),
    "a sum dated like its hands": (sheet(DATED, two(lambda day: before(day, [*HANDS, SUM]))), TWO),
    "a date by the sum alone": (sheet(DATED, two(lambda day: [*before("", HANDS), f"{day};{SUM}"])), TWO),
    "a date in the sum's label": (sheet(NUMBERED, two(lambda day: [*counted(HANDS), f"Summe {day};{SUM}"])), TWO),
    "a date by the last hand": (sheet(f"{NAMES};Datum", two(lambda day: after(HANDS, "", "", "", "", day))), TWO),
    "a field below": (sheet(NUMBERED, counted(HANDS), "", "Datum:;9.1.26"), TWO[:1]),
    "a field beside": (sheet(NAMES, after(HANDS, "", "", ";Datum;9.1.26", "", "")), TWO[:1]),
    "names under seats": (
        sheet("Spiel;Spieler 1;Spieler 2;Spieler 3;Spieler 4", f";{NAMES}", counted(HANDS)),
        [(None, TOTALS)],
    ),
    "numbers that begin again": (
        sheet(NUMBERED, counted(HANDS * 2), counted(HANDS)),
        [(None, {name: 2 * own for name, own in TOTALS.items()}), (None, TOTALS)],
    ),
}


@pytest.mark.parametrize(("text", "expected"), FORMS.values(), ids=FORMS)
def test_sums_and_dates_find_their_night(text, expected):
    assert nights(read(text)) == expected


def test_the_years_sum_with_a_date_is_no_night():
    reading = read(sheet(DATED, YEAR, "31.12.26;28;-6;-9;-13"))
    assert (len(nights(reading)), totals(reading)) == (5, OF_YEAR)


@pytest.mark.parametrize(
    ("title", "written", "dates"),
    [
        ("Saison 2024/25", "15.11. 13.12. 10.1.", "2024-11-15 2024-12-13 2025-01-10"),
        ("Saison 2024-2025", "10.1. 13.12. 15.11.", "2024-11-15 2024-12-13 2025-01-10"),
        ("Doppelkopf", "15.11.24 10.1. 13.6. 17.10.", "2024-11-15 2025-01-10 2025-06-13 2025-10-17"),
        ("Feier am 19.12.2025", "10.1. 7.2. 17.10.", "2025-01-10 2025-02-07 2025-10-17"),
        ("Doppelkopf 2025", "16.5. 7.2. 17.10.", "2025-02-07 2025-05-16 2025-10-17"),
    ],
)
def test_dates_without_a_year(title, written, dates):
    reading = read(sheet(title, DATED, [row for day in written.split() for row in before(day, HANDS)]))
    assert sorted(day for day, _totals in nights(reading)) == dates.split()


def test_a_new_year_that_only_the_order_shows_is_reported():
    reading = read(sheet("Doppelkopf 2024", DATED, before("13.12.", HANDS), before("10.1.", HANDS)))
    assert (nights(reading)[1][0], "has no year, and was read as" in texts(reading)) == ("2025-01-10", True)


def test_a_player_who_is_mostly_away_keeps_his_points():
    rows = after(YEAR, "auf Kur", "auf Kur", "e", "auf Kur", "Spätschicht")
    reading = read(sheet(f"{DATED};Emil", rows, "9.6.26;-20;5;-8;-2;25"))
    assert (len(nights(reading)), totals(reading)["Emil"]) == (6, 25)


def test_a_list_of_fines_is_asked_about_and_left_out_first():
    fines = [f"1{at}.3.26;{name};zu spät;{at + 2}" for at, name in enumerate([*TOTALS, "Anna"])]
    reading = read(workbook(Punkte=[DATED, *YEAR], Strafen=["Datum;Name;Grund;Höhe", *fines]))
    assert answers(reading)[0] == OF_YEAR


def test_counts_under_the_same_names_are_not_the_points():
    solos = ["2;0;1;1", "0;1;0;0", "1;0;0;1", "0;0;2;0", "0;1;1;0"]
    reading = read(sheet(";Punkte;;;;Soli", f"{DATED};{NAMES}", after(YEAR, *solos)))
    assert (len(nights(reading)), totals(reading)) == (5, OF_YEAR)


def test_a_hands_value_is_not_its_first_winners_points():
    seats = ["Anna;Bernd;Clara;Dora", "Bernd;Dora;Anna;Clara", "Clara;Anna;Dora;Bernd", "Dora;Clara;Bernd;Anna"]
    reading = read(sheet("Datum;Gewinner;Partner;Gegner;Gegner;Punkte", before("9.1.26", after(seats, *"2222"))))
    assert (reading.nights, "No points were found" in texts(reading)) == ([], True)


def test_years_along_the_top():
    columns = zip(TOTALS, *(row.split(";") for row in NIGHTS), strict=True)
    reading = read(sheet("Name;2021;2022;2023;2024;2025", [";".join(one) for one in columns]))
    assert OF_YEAR in (answers(reading) or [totals(reading)])
