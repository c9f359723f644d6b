import datetime
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from scorekeeper.files.found import TabSpot
from scorekeeper.files.import_session import ImportSession
from scorekeeper.games.night import score
from tests.scorekeeper.files.sheets.made_up import SHEETS
from tests.support import sample
from tests.ui.desktop.driving import answer, click
from tests.ui.desktop.importing.looking import DOUBTFUL, HANDS, click_line, offer, set_to, settled, shown_totals
from ui.desktop.importing.legend import look
from ui.desktop.kit.theme import colours


def fill_at(dialog, row, column):
    grid = dialog.page.grid
    return (
        grid.viewport()
        .grab()
        .toImage()
        .pixelColor(grid.visualRect(grid.model().index(row, column)).topLeft() + QPoint(4, 4))
    )


def test_a_clean_sheet_is_one_look_and_one_click(previewed):
    dialog = previewed(HANDS)
    assert (dialog.notices.isVisible(), dialog.page.side.isVisible()) == (False, False)
    assert (dialog.focusWidget(), dialog.confirm.text()) == (dialog.confirm, "Import 1 night")


def test_a_click_changes_a_role_its_colour_and_the_totals_and_can_be_undone(previewed):
    dialog = previewed(HANDS)
    assert fill_at(dialog, 2, 1) == look("points", colours())[0]
    click_line(dialog, 2, "Left out: not points", is_row=True)
    assert (shown_totals(dialog)["Anna"], fill_at(dialog, 2, 1)) == (-1, look("ignore", colours())[0])
    assert dialog.page.reason.text() == "A3 · Left out: not points"
    click_line(dialog, 3, "Left out: not points")
    assert list(shown_totals(dialog)) == ["Anna", "Bernd", "Clara"]
    click(dialog.undo)
    click(dialog.undo)
    assert shown_totals(dialog) == {"Anna": 2, "Bernd": 4, "Clara": 2, "Dora": -8}


def test_the_keyboard_changes_roles_and_enter_there_does_not_import(previewed):
    dialog = previewed(HANDS)
    grid = dialog.page.grid
    grid.setFocus()
    QTest.keyClick(grid, Qt.Key.Key_Down)
    QTest.keyClick(grid, Qt.Key.Key_Delete, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClick(grid, Qt.Key.Key_Space)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    assert shown_totals(dialog) == {"Bernd": 2, "Clara": 4, "Dora": -6}
    QTest.keyClick(grid, Qt.Key.Key_Return)
    assert dialog.isVisible()


def test_a_question_shows_both_results_and_blocks_until_one_is_chosen(previewed):
    dialog = previewed(DOUBTFUL)
    answers = {one.words: one for one in dialog.notices.answers}
    assert {words: one.result[:7] for words, one in answers.items()} == {
        "One hand": "Anna\xa0+8",
        "Running totals": "Anna\xa0+6",
    }
    assert not dialog.confirm.isEnabled()
    click(answers["Running totals"])
    assert (shown_totals(dialog)["Anna"], dialog.confirm.isEnabled()) == (6, True)


def test_both_answers_are_in_view_on_a_small_screen(previewed):
    dialog = previewed(DOUBTFUL)
    dialog.resize(1320, 620)
    answers = settled(dialog).notices.answers
    assert [one.visibleRegion().boundingRect() for one in answers] == [one.rect() for one in answers] != []


def test_what_was_settled_holds_for_the_next_file(previewed):
    dialog = previewed(DOUBTFUL)
    set_to(dialog, "kind", "Running totals")
    click(dialog.confirm)
    again = previewed("Anna,Bernd,Clara,Dora\n1,1,-1,-1\n4,4,-4,-4\n")
    assert (shown_totals(again)["Anna"], again.confirm.isEnabled()) == (4, True)


def test_a_question_about_another_file_brings_that_file_into_view(previewed):
    dialog = previewed(HANDS.replace("Dora", "Emil"), DOUBTFUL)
    assert (dialog.file.currentText(), dialog.confirm.isEnabled()) == ("sheet1.csv", False)


@pytest.mark.parametrize(("remedy", "anna"), [("Leave out the row", 6), ("Read as sitting out", 2)])
def test_an_unreadable_cell_is_pointed_at_with_ways_out(previewed, remedy, anna):
    dialog = previewed(HANDS.replace("-4,4,4", "-4,4o?,4"))
    assert (dialog.page.grid.cell(), fill_at(dialog, 3, 1), dialog.confirm.isEnabled()) == (
        (4, 2),
        colours().red,
        False,
    )
    offer(dialog, remedy)
    assert (shown_totals(dialog)["Anna"], dialog.confirm.isEnabled()) == (anna, True)


def test_many_unreadable_rows_are_left_out_at_once(previewed):
    dialog = previewed(HANDS + "1,1,-1,-1\n" * 40 + "#REF!,#REF!,#REF!,#REF!\n" * 5 + "1,1,-1,-1\n")
    grid = dialog.page.grid
    assert (grid.cell(), grid.viewport().rect().contains(grid.visualRect(grid.currentIndex()))) == ((46, 1), True)
    offer(dialog, "Leave out all 5 rows")
    assert (shown_totals(dialog)["Anna"], dialog.confirm.isEnabled()) == (43, True)


def test_columns_without_names_get_them(previewed):
    dialog = previewed(HANDS.split("\n", 1)[1])

    def name_all(names):
        for field, name in zip(names.fields.values(), ["Ida", "Jan", "Kai", "Lea"], strict=True):
            field.setEditText(name)
        names.accept()

    answer(name_all)
    offer(dialog, "Names …")
    assert (shown_totals(dialog), dialog.confirm.isEnabled()) == ({"Ida": 2, "Jan": 4, "Kai": 2, "Lea": -8}, True)


def test_a_hidden_tab_says_why_it_is_left_out_and_can_count(previewed):
    dialog = previewed(SHEETS / "harder" / "hidden-old-copy.xlsx")
    [hidden], before = dialog.page.session.layout.skipped_tabs, shown_totals(dialog)
    dialog.page.point_at(TabSpot(hidden))
    assert ("hidden" in dialog.page.reason.text(), dialog.page.counts.isChecked()) == (True, False)
    dialog.page.counts.click()
    assert shown_totals(dialog) != before
    dialog.page.counts.click()
    assert shown_totals(dialog) == before


def test_names_penalty_date_and_game_can_be_set(previewed, store):
    store.nights.begin(sample("topf-four"))
    dialog = previewed("Nr,Anna,Bernt,Cle,Dora\n1,3,3,0,0\n2,0,1,1,1\n3,4,0,0,4\n4,0,0,6,6\n")
    offer(dialog, "Is this Bernd?")

    def rename(names):
        names.fields["Cle"].setEditText("Cleo")
        names.accept()

    answer(rename)
    click(settled(dialog).names)
    offer(settled(dialog), "They are penalty points")
    QTest.keyClicks(dialog.date, "1.5.2026")
    set_to(dialog, "game", "Domino")
    click(dialog.confirm)
    night = max(store.nights.of_season(None), key=lambda one: one.id).night
    assert score(night).totals == {"Anna": -7, "Bernd": -4, "Cleo": -7, "Dora": -11}
    assert (night.date, night.game) == (datetime.date(2026, 5, 1), "domino")


def test_encoding_and_date_order_can_be_set(previewed):
    dialog = previewed("Doko 01/02/2026\n" + HANDS.replace("Anna", "Michał"), encoding="cp1250")
    set_to(dialog, "order", "2 January")
    set_to(dialog, "encoding", "Windows-1250")
    assert "Michał" in shown_totals(dialog)
    assert dialog.outcome.arrivals[0].score.night.date == datetime.date(2026, 1, 2)


def test_a_sheet_that_runs_sideways_is_brought_in(previewed):
    dialog = previewed("Anna;5;7;1\nBernd;3;9;12\nClara;8;2;4\n")
    set_to(dialog, "way", "To the right")
    for button in dialog.notices.answers[:1]:
        click(button)
    assert (shown_totals(dialog), dialog.confirm.isEnabled()) == ({"Anna": 13, "Bernd": 24, "Clara": 14}, True)


def test_totals_are_counted_off_the_thread_and_stale_ones_are_never_imported(previewed, monkeypatch, store):
    dialog, go_on, read = previewed(HANDS), threading.Event(), ImportSession.read

    def slowly(session, known):
        assert threading.current_thread() is not threading.main_thread()
        go_on.wait(30)
        return read(session, known)

    monkeypatch.setattr(ImportSession, "read", slowly)
    click_line(dialog, 1, "Left out: not points", is_row=True)
    click_line(dialog, 2, "Left out: not points", is_row=True)
    click(dialog.confirm)
    assert store.nights.of_season(None) == []
    go_on.set()
    click(settled(dialog).confirm)
    assert score(store.nights.latest(1)[0].night).totals["Anna"] == -3


def test_none_of_these_leads_to_the_sheet_and_blocks_until_it_is_read_otherwise(previewed):
    dialog = previewed(DOUBTFUL)
    offer(dialog, "None of these")
    assert (settled(dialog).notices.answers, dialog.confirm.isEnabled()) == ([], False)
    assert dialog.page.side.isVisible()
    click_line(dialog, 2, "Left out: not points", is_row=True)
    assert (shown_totals(dialog)["Anna"], dialog.confirm.isEnabled()) == (2, True)


def test_four_answers_are_in_view_on_a_small_screen(previewed):
    dialog = previewed("Anna;Bernd;Clara;Dora;K\n10;25;3;40;7\n30;27;9;51;8\n")
    dialog.resize(1320, 620)
    answers = settled(dialog).notices.answers
    assert [one.visibleRegion().boundingRect() == one.rect() for one in answers] == [True] * 4
