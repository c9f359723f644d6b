"""Sheets that need more than a change of roles."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit

from scorekeeper.files.found import TabSpot
from scorekeeper.files.sheets.cells import cell
from scorekeeper.i18n import set_language
from scorekeeper.records import ARCHIVE
from tests.ui.desktop.driving import answer, click
from tests.ui.desktop.importing.looking import DOUBTFUL, HANDS, click_line, offer, set_to, settled, shown_totals
from ui.desktop.importing.legend import shown

TWO_TABLES = "Anna,Bernd,Clara,Dora,Emil,Fritz,Gerd,Hanna\n" + "".join(f"{row},{row}\n" for row in HANDS.split()[1:])


def typed(text):
    def reply(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), text)
        dialog.accept()

    answer(reply)


def test_tables_side_by_side_are_parted_and_joined_by_clicks(previewed):
    dialog = previewed(TWO_TABLES)
    click_line(dialog, 4, "A new table begins here")
    assert [list(one.score.totals) for one in settled(dialog).outcome.arrivals] == [
        ["Anna", "Bernd", "Clara", "Dora"],
        ["Emil", "Fritz", "Gerd", "Hanna"],
    ]
    click_line(dialog, 5, "Join to the table before")
    assert (len(shown_totals(dialog)), len(dialog.outcome.arrivals)) == (8, 1)


def test_tables_side_by_side_lose_no_player_in_the_next_file(previewed):
    dialog = previewed(TWO_TABLES)
    click_line(dialog, 4, "A new table begins here")
    click(settled(dialog).confirm)
    assert dialog.imported.count == 2
    assert len(shown_totals(previewed(TWO_TABLES.replace("2", "5")))) == 8


def test_an_unreadable_cell_is_corrected_for_this_file_alone(previewed):
    dialog = previewed(HANDS.replace("-4,4,4", "-4,4o?,4"))
    assert dialog.confirm.text() == "Settle what is red first"
    typed("4")
    offer(dialog, "Correct …")
    assert (shown_totals(dialog)["Bernd"], dialog.page.grid.cell()) == (4, (4, 2))
    click(dialog.confirm)
    assert shown_totals(previewed(HANDS.replace("4", "6")))["Bernd"] == 6


def test_f2_corrects_the_current_cell_and_undo_takes_it_back(previewed):
    dialog = previewed(HANDS)
    dialog.page.point_at(TabSpot("", 2, 1))
    typed("12")
    QTest.keyClick(dialog.page.grid, Qt.Key.Key_F2)
    assert shown_totals(dialog)["Anna"] == 12
    click(dialog.undo)
    assert (shown_totals(dialog)["Anna"], dialog.page.grid.currentIndex().data()) == (2, "2")


@pytest.mark.parametrize(
    ("text", "verdict"), [("Name,Town\nAnna,Celle\n", "Nothing to import"), (DOUBTFUL, "Settle the question first")]
)
def test_the_button_speaks_of_a_question_only_if_there_is_one(previewed, text, verdict):
    assert previewed(text).confirm.text() == verdict


def test_columns_without_names_are_one_notice(previewed):
    dialog = previewed(HANDS.partition("\n")[2])
    said = [one.text() for one in dialog.notices.findChildren(QLabel) if one.isVisible()]
    assert [text for text in said if "no name" in text] == ["4 players have points but no name."]


def test_a_remembered_layout_can_be_dropped(previewed):
    dialog = previewed(HANDS)
    click_line(dialog, 3, "Left out: not points")
    click(settled(dialog).confirm)
    again = previewed(HANDS.replace("4", "6"))
    assert "Dora" not in shown_totals(again)
    again.page.open_settings()
    click(again.page.settings.afresh)
    assert shown_totals(again)["Dora"] == -10


def test_an_undone_import_is_not_remembered_until_it_is_redone(previewed, context):
    dialog = previewed(HANDS)
    click_line(dialog, 3, "Left out: not points")
    click(settled(dialog).confirm)
    context.archive.undo(ARCHIVE)
    assert "Dora" in shown_totals(previewed(HANDS))
    context.archive.redo(ARCHIVE)
    assert "Dora" not in shown_totals(previewed(HANDS.replace("4", "6")))


def test_a_word_for_sitting_out_is_remembered(previewed):
    text = HANDS.replace("-4,4,4", "-4,am Grill,4")
    dialog = previewed(text)
    offer(dialog, "Read as sitting out")
    click(settled(dialog).confirm)
    assert previewed(text + "1,1,-1,-1\n").confirm.isEnabled()


def test_declining_a_question_about_columns_leaves_them_in_view(previewed):
    dialog = previewed("Anna;Bernd;Clara;Dora;K\n10;25;3;40;7\n30;27;9;51;8\n")
    offer(dialog, "None of these")
    assert (settled(dialog).notices.answers, dialog.page.side.isVisible()) == ([], False)


def test_game_and_days_stand_above_the_totals(previewed):
    dialog = previewed("Datum,Anna,Bernd,Clara,Dora\n9.1.2026,2,2,-2,-2\n6.2.2026,3,-1,-1,-1\n")
    set_to(dialog, "game", "Domino")
    assert dialog.played.text() == "Domino · 2026-01-09 – 2026-02-06"


def test_a_workbooks_dates_and_fractions_look_as_in_excel():
    set_language("de")
    texts = ["3.300000", "0.125000", "2019-01-22", "2019-01-22 19:30", "2019-13-45", "1.000", "9.1."]
    expected = ["3,30", "0,125", "22.01.2019", "22.01.2019 19:30", "2019-13-45", "1.000", "9.1."]
    assert [shown(cell(text)) for text in texts] == expected


def test_a_click_in_the_margin_means_the_table_of_the_current_cell(previewed):
    dialog = previewed(TWO_TABLES)
    click_line(dialog, 4, "A new table begins here")
    settled(dialog).page.point_at(TabSpot("", 4, 6))
    click_line(dialog, 2, "Left out: not points", is_row=True)
    totals = shown_totals(dialog)
    assert (totals["Anna"], totals["Emil"]) == (2, -1)
    click_line(dialog, 7, "Left out: not points")
    assert dialog.page.grid.cell() == (3, 8)
