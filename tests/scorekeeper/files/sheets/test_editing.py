from collections import Counter

import pytest

from scorekeeper.files.sheets import editing
from scorekeeper.files.sheets.layout import SheetLayout, TableLayout
from scorekeeper.files.sheets.loading import read_cells
from scorekeeper.files.sheets.reader import read
from scorekeeper.files.sheets.roles import RowOrColumn, TabRoles, role_words, roles_for


def blank(text):
    return read_cells(text.encode(), "sheet"), SheetLayout(tables=(TableLayout(),))


def with_role(sheet, layout, number, is_row, role):
    return editing.with_role(sheet, layout, editing.alike(layout, layout.tables[0]), RowOrColumn(number, is_row), role)


def result(sheet, layout):
    reading, totals = read(sheet, layout), Counter()
    assert reading.questions == []
    for night in reading.nights:
        totals.update(night.score.totals)
    return len(reading.nights), dict(totals)


@pytest.mark.parametrize(
    ("text", "header"),
    [("Our evening\nNr;Anna;Bernd\n1;3;5\n2;4;1\nSumme;7;6\n", 2), ("3;5\n4;1\nAnna;Bernd\n", 3)],
)
def test_one_click_on_the_names_gives_a_blank_table_its_roles(text, header):
    sheet, layout = blank(text)
    assert result(sheet, with_role(sheet, layout, header, True, "header")) == (1, {"Anna": 7, "Bernd": 6})


def test_a_turned_table_is_edited_by_the_rows_and_columns_of_the_tab():
    sheet, layout = blank("Anna;5;7;1\nBernd;3;9;12\nClara;8;2;4\n")
    layout = editing.with_direction(sheet, layout, layout.tables, turned=True, upwards=False)
    layout = with_role(sheet, with_role(sheet, layout, 3, True, "ignore"), 2, False, "ignore")
    assert result(sheet, layout) == (1, {"Anna": 8, "Bernd": 21})
    assert [TabRoles(layout, "").role(2, column) for column in (1, 2, 3)] == ["header", "ignore", "player"]


def test_a_list_of_players_gets_a_column_of_names():
    sheet, layout = blank("Tag;Wer;Punkte\n9.1.2026;Anna;5\n9.1.2026;Bernd;-5\n16.1.2026;Anna;2\n16.1.2026;Bernd;1\n")
    listed = editing.with_kind(sheet, layout, layout.tables, "players", False)
    assert result(sheet, listed) == (2, {"Anna": 7, "Bernd": -4})


def test_tables_are_cut_left_out_and_a_column_changes_in_all_by_its_header():
    sheet, layout = blank("Anna;Bernd;Bier\n1;2;9\nBier;Anna;Clara\n9;3;4\n")
    layout = with_role(sheet, layout, 1, True, "header")
    layout = with_role(sheet, editing.with_new_table(sheet, layout, layout.tables[0], 3), 3, False, "ignore")
    assert result(sheet, layout) == (2, {"Anna": 4, "Bernd": 2, "Clara": 4})
    less = editing.with_tables(layout, layout.tables[:1], columns={})
    assert (result(sheet, less), TabRoles(less, "").role(2, 1)) == ((1, {"Anna": 3, "Clara": 4}), "ignore")


def test_two_columns_with_one_name_are_told_apart_by_their_letters():
    sheet, layout = blank("Anna;Jan;Jan\n1;2;3\n")
    layout = with_role(sheet, layout, 1, True, "header")
    named = editing.with_names(layout, {editing.name_key(sheet, layout.tables[0], 3): "Jan B."})
    assert result(sheet, named) == (1, {"Anna": 1, "Jan": 2, "Jan B.": 3})


@pytest.mark.parametrize("kind", ["hands", "players"])
@pytest.mark.parametrize("is_row", [True, False])
def test_every_role_on_offer_has_words_and_is_taken(kind, is_row):
    sheet, _layout = blank("Anna;Bernd\n1;2\n3;4\n")
    table = TableLayout(kind=kind, header=1, columns={2: "player"})
    for role in roles_for(table, is_row):
        layout = with_role(sheet, SheetLayout(tables=(table,)), 2, is_row, role)
        taken = TabRoles(layout, "").role(2, 2)
        assert taken == ("player" if is_row and role in ("points", "start", "anew") else role)
        assert taken in role_words()
