"""Ways of keeping a sheet in which a column or a heading is not what it first seems."""

import pytest

from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.sheets.loading import read_cells
from tests.scorekeeper.files.sheets.made_up import answers, read, totals
from tests.scorekeeper.files.sheets.test_layouts import (
    HANDS,
    NAMES,
    RUNNING,
    TOTALS,
    TWICE,
    after,
    before,
    counted,
    sheet,
    texts,
)

WIDE = "Anna;;Bernd;;Clara;;Dora;"
DAYS = ["9.1.26", "6.2.26", "6.3.26", "3.4.26"]
PAID = ["12;30;4;21", "25;3;17;8", "9;28;33;2", "31;6;5;26"]
BY_DAY = {"Anna": "40;-33", "Bernd": "-3;4", "Clara": "-17;20", "Dora": "-20;9"}


def each(rows, write):
    return [";".join(write(int(value)) for value in row.split(";")) for row in rows]


def halved(value):
    return f"{value};" if value > 0 else f";{-value}"


def turned(corner, *days):
    return [";".join([corner, *days, "Summe"]), *(f"{name};{BY_DAY[name]};{TOTALS[name]}" for name in TOTALS)]


READ = {
    "running totals in plus and minus columns": (sheet(WIDE, "+;-;" * 4, each(RUNNING, halved)), TOTALS, 1),
    "plus and minus in the names": (sheet(";".join(f"{n} +;{n} -" for n in TOTALS), each(HANDS, halved)), TOTALS, 1),
    "a party before each figure": (sheet(WIDE, each(HANDS, lambda own: f"{'KR'[own > 0]};{own}")), TOTALS, 1),
    "who won, then the totals": (
        sheet(f"{NAMES};;{NAMES}", after(after(each(HANDS, lambda own: "VG"[own > 0]), *[""] * 5), *RUNNING)),
        TOTALS,
        1,
    ),
    "a web form": (sheet(";".join(f"Punkte [{name}]" for name in TOTALS), HANDS), TOTALS, 1),
    "the value under Spiel, ending in 2 and 1": (
        sheet(f"{NAMES};Spiel", "5;5;-;-;5", "-;8;3;-;3", "13;-;-;8;8", "-;-;5;10;2", "14;9;-;-;1"),
        {"Anna": 14, "Bernd": 9, "Clara": 5, "Dora": 10},
        1,
    ),
    "running totals that begin with a solo": (
        sheet(NAMES, ";3;3;3", "2;5;;", ";;4;4", "6;;8;"),
        {"Anna": 6, "Bernd": 5, "Clara": 8, "Dora": 4},
        1,
    ),
    "a dealer called Jan under the dates": (
        sheet(turned("Datum", *DAYS[:2])[0], "Ort;Ulm;Kiel", "Geber;Jan;Jan", turned("")[1:]),
        TOTALS,
        2,
    ),
    "ditto marks": (
        sheet(NAMES, "5;5;„;„", "„;8;3;„", "13;„;„;8", "„;„;5;10", "14;9;„;„"),
        {"Anna": 14, "Bernd": 9, "Clara": 5, "Dora": 10},
        1,
    ),
    "rank and total before the months": (
        sheet(
            "Rang;Spieler;Gesamt;Jan;Feb;Mrz",
            counted(f"{name};{TOTALS[name]};{BY_DAY[name]}" for name in TOTALS),
        ),
        TOTALS,
        2,
    ),
    "a block of columns for each year": (
        sheet(turned("2025", "9.1.25", "6.2.25"), "", turned("2026", *DAYS[:2])).replace("Dora", "Emil", 1),
        TWICE | {"Dora": -11, "Emil": -11},
        4,
    ),
}


@pytest.mark.parametrize("kind", READ)
def test_it_is_read_right(kind):
    text, expected, nights = READ[kind]
    reading = read(text)
    assert (totals(reading), len(reading.nights), reading.questions) == (expected, nights, [])


def test_a_date_may_be_spread_over_three_columns():
    reading = read(sheet(f"Tag;Monat;Jahr;{NAMES}", before("9;1;2025", HANDS), before("6;2;2025", HANDS)))
    assert [str(found.score.night.date) for found in reading.nights] == ["2025-01-09", "2025-02-06"]


def test_surnames_before_a_comma_keep_the_dates_above_them():
    header, *rows = turned("Name", *DAYS[:2])
    reading = read(sheet(header, [f"Meier, {row}" for row in rows]))
    assert [str(found.score.night.date) for found in reading.nights] == ["2026-01-09", "2026-02-06"]


@pytest.mark.parametrize(
    ("header", "sign", "last"),
    [("Alle", 1, [67, 53, 72, 68]), ("Sparschwein", -1, [67, 53, 72, 68]), ("Schweinchen", 1, [1, 0, 2, 1])],
)
def test_a_sum_or_a_tally_under_an_unknown_word_is_asked_about(header, sign, last):
    rows = after(after(DAYS, *each(PAID, lambda own: str(sign * own))), *last)
    reading = read(sheet("Doppelkopf", f"Datum;{NAMES};{header}", rows), known=list(TOTALS))
    assert {name: sign * own for name, own in zip(TOTALS, (77, 67, 59, 57), strict=True)} in answers(reading)


def test_a_legend_below_the_nights_is_asked_about():
    text = sheet(f"Datum;{NAMES}", before("9.1.26", HANDS), "", "Solo;3", "Fuchs;1", "Punkt;0,05 €")
    assert answers(read(text))[0] == TOTALS


def test_results_that_change_little_are_not_taken_for_standings():
    rows = [f"{day}.1.26;{40 + day % 3};{-31 + day % 2};{20 - day % 3};{-29 - day % 2}" for day in range(1, 13)]
    assert 492 in [one["Anna"] for one in answers(read(sheet(f"Datum;{NAMES}", rows)))]


def test_two_names_with_their_points_are_no_players_called_a_and_b():
    rows = before("9.1.26", ["Anna;100;Bernd;64", "Clara;100;Anna;81", "Bernd;100;Clara;35"])
    reading = read(sheet("Datum;Spieler A;Punkte A;Spieler B;Punkte B", rows))
    assert totals(reading) == {"Anna": 181, "Bernd": 164, "Clara": 135}


def test_rounds_along_the_top_may_be_running_totals():
    text = sheet("Domino;R1;R2;R3;R4", "Al;0;15;49;49", "Bo;23;23;42;89", "Cy;41;49;49;61")
    assert {"Al": 49, "Bo": 89, "Cy": 61} in answers(read(text))


def test_a_skat_list_with_ticks_for_won_and_lost_offers_the_players_totals():
    games = [(0, 24, 24), (1, 18, 18), (2, -40, -40), (0, 48, 72), (1, -18, 0), (2, 36, -4), (1, 27, 27), (0, -44, 28)]
    rows = [f"{abs(value)};" + ";;;" * at + f"{total};{'1;' if value > 0 else ';1'}" for at, value, total in games]
    reading = read(sheet(";;Anna;;;Bernd;;;Clara", "Nr;Spielwert" + ";Punkte;gew.;verl." * 3, counted(rows)))
    assert {"Anna": 28, "Bernd": 27, "Clara": -4} in answers(reading)


LEANING = sheet(f"Datum;{NAMES}", "9.1.26;12;-4;-20;12", "6.2.26;-7;15;3;-11", "6.3.26;22;-10;-6;-6")


def test_an_answer_for_another_file_does_not_reach_a_doubt_that_is_only_reported():
    reading = read(LEANING, answers=(2,))
    assert (totals(reading)["Anna"], "not as the standings" in texts(reading)) == (27, True)


def test_remembered_standings_outweigh_their_looks():
    cells = read_cells(LEANING.encode(), "sheet")
    reading = read_sheet(cells, Choices(), habits=read(LEANING, rows="running").habits)
    assert (totals(reading)["Anna"], reading.questions) == (22, [])
