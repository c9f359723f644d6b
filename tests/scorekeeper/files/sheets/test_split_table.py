from collections import Counter

from scorekeeper.files.import_session import ImportSession
from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets import editing
from scorekeeper.files.sheets.layout import Choices, SheetLayout, TableLayout
from scorekeeper.files.sheets.loading import read_cells
from scorekeeper.files.sheets.roles import RowOrColumn

UNEVEN = """9.1.2026;;;;;6.2.2026
Nr;Anna;Bernd;Clara;Dora;Nr;Bernd;Clara;Dora;Emil
1;2;2;-2;-2;1;1;1;-1;-1
2;3;-1;-1;-1;2;-4;4;4;-4
3;-4;4;4;-4;3;3;-1;-1;-1
Summe;1;5;1;-7;4;2;-2;2;-2
;;;;;;2;2;4;-8
"""
TOTALS = {"Anna": 1, "Bernd": 7, "Clara": 3, "Dora": -3, "Emil": -8}


def session_of(text, *tables):
    return ImportSession.of(
        read_sheet(read_cells(text.encode(), "sheet"), Choices(), layout=SheetLayout(tables=tables))
    )


def split(text, column, **table):
    session = session_of(text, TableLayout(**table))
    return session.split(session.layout.tables[0], column)


def result(session):
    (reading, question), totals = session.read(), Counter()
    assert (reading.questions, question) == ([], None)
    for night in reading.nights:
        totals.update(night.score.totals)
    return [str(night.score.night.date) for night in reading.nights], dict(totals)


def test_each_part_has_its_own_date_length_and_sum_row():
    assert result(split(UNEVEN, 6)) == (["2026-01-09", "2026-02-06"], TOTALS)


def test_a_doubt_about_one_part_is_asked_and_its_answer_leaves_the_other_alone():
    text = "Anna;Bernd;Clara;Dora;Emil;Fritz;Gerd;Hanna\n2;2;-2;-2;2;2;-2;-2\n3;-1;-1;-1;6;6;-6;-6\n-4;4;4;-4\n"
    session = split(text, 5)
    question = session.read()[1]
    assert {(one.totals["Anna"], one.totals["Emil"]) for one in question.answers} == {(1, 8), (1, 6)}
    running = next(one for one in question.answers if one.totals["Emil"] == 6)
    assert result(session.answered(question, running))[1]["Hanna"] == -6


def test_a_turned_table_is_parted_at_a_row_of_the_tab():
    text = "Anna;2;3;-4\nBernd;2;-1;4\nClara;-2;-1;4\nDora;-2;-1;-4\n"
    days, totals = result(split(text + text.replace("Dora", "Emil"), 5, turned=True))
    assert (len(days), totals) == (2, {"Anna": 2, "Bernd": 10, "Clara": 2, "Dora": -7, "Emil": -7})


def test_a_table_that_was_left_out_comes_back_by_its_names():
    session = split(UNEVEN, 6)
    less = editing.with_tables(session.layout, session.layout.tables[:1], columns={})
    assert "Anna" not in result(session.edited(less))[1]
    again = editing.with_role(session.sheet, less, less.tables, RowOrColumn(2, True), "header")
    assert result(session.edited(again))[1] == TOTALS


def test_two_tables_below_each_other_are_joined_into_one_night():
    columns = {1: "player", 2: "player"}
    upper, lower = TableLayout(header=1, last=2, columns=columns), TableLayout(first=3, header=4, columns=columns)
    session = session_of("Anna;Bernd\n1;2\nPage 2\nBernd;Anna\n5;7\n", upper, lower)
    assert editing.table_before(session.layout, lower, beside=False) == upper
    whole = session.edited(editing.joined(session.sheet, session.layout, upper, lower))
    assert result(whole) == (["None"], {"Anna": 8, "Bernd": 7})


def test_cutting_a_table_keeps_the_unlabelled_sum_row_below_the_cut():
    table = TableLayout(header=1, columns={1: "player", 2: "player"}, rows={6: "sum"})
    session = session_of("Anna;Bernd\n1;2\nAnna;Bernd\n5;7\n1;1\n6;8\n", table)
    cut = session.edited(editing.with_new_table(session.sheet, session.layout, table, 3))
    assert result(cut)[1] == {"Anna": 7, "Bernd": 10}
