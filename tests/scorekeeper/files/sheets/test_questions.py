"""What is asked, and what a mistyped or oddly kept sheet comes to."""

import io
import json
import re
import zipfile
from collections import Counter

import openpyxl
import pytest
import xlsxwriter

from scorekeeper.errors import Refused
from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.sheets.loading import read_cells
from tests.scorekeeper.files.sheets.made_up import SHEETS, answers, read, totals
from tests.scorekeeper.files.sheets.test_faults import workbook
from tests.scorekeeper.files.sheets.test_layouts import HANDS, NAMES, RUNNING, TOTALS, sheet, texts

FAULTS = json.loads((SHEETS / "faults" / "expected.json").read_text(encoding="utf-8"))
FIVE = f"Datum;{NAMES};Emil"


def by_night(reading):
    return {str(found.score.night.date): found.score.totals for found in reading.nights}


@pytest.mark.parametrize("name", FAULTS)
def test_each_sample_is_right_at_once_or_by_the_first_answer(name):
    expected, data = FAULTS[name], (SHEETS / "faults" / name).read_bytes()
    reading = read(data)
    if expected.get("refused"):
        assert (reading.nights, bool(reading.questions)) == ([], True)
        return
    if reading.questions and expected.get("may_ask"):
        reading = read(data, answers=(1,))
    found = {
        "nights": len(reading.nights),
        "totals": totals(reading),
        "dates": sorted(by_night(reading)),
        "by_night": by_night(reading),
        "attended": Counter(name for night in reading.nights for name in night.score.totals),
    }
    assert (reading.questions, expected | found) == ([], found | expected)


@pytest.mark.parametrize("written", ["2009-12-9", "2009/12/9", "2009.12.9", "2009-12-9 20:15"])
def test_the_year_first_needs_no_leading_zeros(written):
    assert list(by_night(read(sheet(f"Doko {written}", NAMES, HANDS)))) == ["2009-12-09"]


@pytest.mark.parametrize(("year", "reported"), [(1991, True), (2091, True), (2017, False)])
def test_a_year_far_from_the_others_is_reported(year, reported):
    reading = read(sheet(FIVE, "9.1.2019;4;2;;-5;-1", f"6.2.{year};12;-4;-3;;-5", "6.3.2019;;18;-22;3;1"))
    assert (f"{year} mistyped" in texts(reading), len(reading.findings)) == (reported, reported)


def test_a_date_on_top_holds_for_hands_that_count_down_below_it():
    rows = ["6.2.26;3;1;5;1;-7", ";2;5;1;-3;-3", ";1;2;2;-2;-2", "9.1.26;2;4;0;-2;-2", ";1;1;1;-1;-1"]
    nights = by_night(read(sheet(f"Datum;Nr;{NAMES}", rows)))
    assert {day: own["Anna"] for day, own in nights.items()} == {"2026-01-09": 4, "2026-02-06": 1}


def test_running_totals_with_the_newest_on_top_need_no_numbers():
    assert totals(read(sheet(NAMES, RUNNING[::-1]))) == TOTALS


def test_dates_that_were_prepared_with_zeros_are_no_nights():
    reading = read(sheet(FIVE, "9.1.26;4;2;;-5;-1", "6.2.26;12;-4;-3;;-5", "6.3.26;0;0;0;0;0"))
    assert (len(reading.nights), reading.findings) == (2, [])


def test_a_lone_zero_and_zeros_beside_empty_cells_are_results():
    reading = read(sheet(FIVE, "9.1.26;4;0;;-3;-1", "6.2.26;8;0;-3;;-5", "6.3.26;;0;-4;3;1"), rows="nights")
    assert ([night.score.totals["Bernd"] for night in reading.nights], reading.questions) == ([0, 0, 0], [])


def test_zeros_in_every_hand_of_a_night_are_asked_about_with_the_nights_attended():
    text = sheet(f"{NAMES};Emil", [f"{hand};0" for hand in HANDS * 2])
    assert all(part in texts(read(text)) for part in ("1. 0 means absent", "Emil 0 (1×)"))
    assert ["Emil" in totals(read(text, answers=(number,))) for number in (1, 2)] == [False, True]


@pytest.mark.parametrize("written", ["S 3", "Solo: 3", "(Solo) 3", "PS +3", "S+3", "Re 3"])
def test_a_mark_may_stand_before_the_points(written):
    reading = read(sheet(NAMES, HANDS[0], f"{written};-1;-1;-1", HANDS[2:]))
    assert (totals(reading), reading.findings) == (TOTALS, [])


@pytest.mark.parametrize(("third", "asks"), [("1;0;0;-1;-1", False), ("5;0;0;-1;-1", True)])
def test_a_column_that_the_sum_row_passes_over_is_no_player(third, asks):
    reading = read(sheet(f"Nr;Zählt;{NAMES}", "1;3;-3;0;-3;0", "2;2;-4;-2;0;-2", f"3;{third}", "Summe;;-7;-2;-4;-3"))
    assert (list(totals(reading).items()), bool(reading.questions)) == (
        list(zip(TOTALS, [-7, -2, -4, -3], strict=True)),
        asks,
    )


def test_a_ranking_with_plus_and_minus_offers_their_difference():
    reading = read(sheet("Rang;Team;Spiele;Plus;Minus", "1;Dullen;4;120;80", "2;Asse;4;100;95", "3;Neunen;4;70;110"))
    assert answers(reading)[0] == {"Dullen": 40, "Asse": 5, "Neunen": -40}


def test_no_question_shows_the_same_totals_twice():
    text = sheet(NAMES, "40;-3;-17;-20", "-26;5;23;-2", "11;-30;9;10")
    asked = texts(read(text))
    assert (asked.count("Anna +25"), "1 night: the totals of “A whole night”" in asked) == (1, True)


def test_two_doubts_are_one_question_that_holds_the_right_reading():
    text = sheet(f"{NAMES};K", "10;25;3;40;7", "30;27;9;51;8")
    assert len(read(text).questions) == 1
    assert {"Anna": 30, "Bernd": 27, "Clara": 9, "Dora": 51} in answers(read(text))


def test_an_answer_that_there_is_not_leaves_the_question():
    assert read(sheet(NAMES, "2;2;-2;-2", "6;6;-6;-6"), answers=(7,)).questions


def test_known_players_confirm_points_without_a_shape():
    text = sheet(f"Datum;{NAMES}", "9.1.26;34;21;5;45", "6.2.26;12;40;33;3", "6.3.26;47;18;22;31")
    assert (bool(read(text).questions), read(text, known=list(TOTALS)).questions) == (True, [])


def test_a_known_or_plain_name_is_not_asked_about():
    data = sheet("Arne;Voß;Birk;Cleo", HANDS).replace("\n", "\r\n").encode("mac-roman")
    assert (bool(read(data).questions), read(data, known=["Vo§"]).questions) == (True, [])
    assert not read(sheet("O’Neil;Jean-Luc;Åsa;Zoë", HANDS)).questions


def test_each_years_standings_begin_at_zero():
    def year(number, rows):
        return [f"Datum;{NAMES}", *(f"9.{month}.{number};{row}" for month, row in enumerate(rows, 1))]

    reading = read(workbook(Alt=year(2024, RUNNING), Neu=year(2025, RUNNING[:3])), rows="running")
    assert totals(reading) == {"Anna": 8, "Bernd": 6, "Clara": 4, "Dora": -18}


@pytest.mark.parametrize(("value", "text"), [("1", "1"), ("#REF!", "#REF!"), ("=B2", "=…")])
def test_an_error_or_a_formula_without_a_value_is_not_an_empty_cell(value, text):
    assert read_cells(workbook(Tab=[f"Anna;{value};2"]), "").tabs["Tab"].rows[0].at(2).text == text


def test_a_formula_without_a_value_leaves_the_saved_values_of_the_others():
    book = xlsxwriter.Workbook(data := io.BytesIO())
    tab = book.add_worksheet("Tab")
    tab.write_formula("A1", "=3+4", None, 7)
    tab.write_formula("B1", "=1+1", None, "")
    book.close()
    assert [one.text for one in read_cells(data.getvalue(), "").tabs["Tab"].rows[0].cells] == ["7", "=…"]


def with_ods_cell(markup):
    with (
        zipfile.ZipFile(SHEETS / "five-players-two-tabs.ods") as old,
        zipfile.ZipFile(data := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            first = rb'<table:table-cell [^>]*value="-\d+".*?</table:table-cell>'
            new.writestr(name, re.sub(first, markup.encode(), old.read(name), count=1))
    return data.getvalue()


def test_an_error_in_an_ods_file_stops_the_import():
    error = (
        '<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value=""'
        ' calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
    )
    assert "The cell of Clara holds an error" in read(with_ods_cell(error)).questions[0].text


def test_an_ods_formula_is_refused_without_a_saved_value_but_not_with_an_empty_one():
    with pytest.raises(Refused, match="no saved value"):
        read(with_ods_cell('<table:table-cell table:formula="of:=1+1"/>'))
    assert read(with_ods_cell('<table:table-cell table:formula="of:=T(0)"><text:p/></table:table-cell>')).nights


def test_an_error_in_an_xls_file_stops_the_import():
    [question] = read((SHEETS / "faults" / "error-cell.xls").read_bytes()).questions
    assert "Row 3: The cell of Bernd holds an error" in question.text


@pytest.mark.parametrize("bad", ["#REF!", "#N/A", "=-SUM(A2:C2)"])
def test_a_player_with_nothing_but_errors_is_not_left_out(bad):
    reading = read(workbook(Tab=[NAMES, *(f"{hand.rpartition(';')[0]};{bad}" for hand in HANDS)]))
    assert texts(reading).count("The cell of Dora holds an error") == len(HANDS)


def test_no_value_beside_a_whole_hand_is_sitting_out_and_said():
    reading = read(workbook(Tab=[f"{NAMES};Emil", *(f"{hand};#N/A" for hand in HANDS), "#N/A;1;1;-1;-1"]))
    assert (reading.questions, "“#N/A” under Anna was read as sitting out" in texts(reading)) == ([], True)


def test_a_player_called_bock_is_asked_about_and_comes_first():
    rows = ["2;2;0;0;0", "0;3;3;0;0", "0;0;1;1;0", "4;0;0;0;4", "0;2;0;2;0", "1;0;1;0;0", "0;0;0;3;3", "2;0;0;0;2"]
    text = sheet("Meyer;Bock;Schulz;Ott;Uhl", rows)
    assert read(text).questions
    assert totals(read(text, answers=(1,))) == {"Meyer": 9, "Bock": 7, "Schulz": 5, "Ott": 6, "Uhl": 9}


def test_a_games_name_alone_is_no_evidence():
    reading = read_sheet(read_cells(b"Nord;Sued;West\n12;40;7\n33;9;18\n5;22;61", "dominos-pizza"), Choices())
    assert "Nothing confirms" in reading.questions[0].text


def test_dates_and_hidden_tabs_are_the_same_beside_an_error_cell():
    def nights(note):
        book, data = openpyxl.load_workbook(SHEETS / "harder" / "money-tab.xlsx"), io.BytesIO()
        book["Punkte"]["H2"], book["Einzahlungen"].sheet_state = note, "hidden"
        book.save(data)
        reading = read_sheet(read_cells(data.getvalue(), "sheet"), Choices())
        return by_night(reading), reading.layout.skipped_tabs

    assert nights("#REF!") == nights("x") != ({}, {})


def test_a_layout_remembered_with_zeros_as_results_still_asks_and_one_with_absence_does_not():
    cells = read_cells((SHEETS / "faults" / "zero-for-absent.csv").read_bytes(), "sheet")
    habits = [read_sheet(cells, Choices(answers=(number,))).habits for number in (1, 2)]
    assert [bool(read_sheet(cells, Choices(), habits=own).questions) for own in habits] == [False, True]
