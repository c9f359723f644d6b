"""The desk through its window: keys, clicks, focus, and the way between its pages."""

import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from scorekeeper.app.desk import Drawing
from scorekeeper.files.tournament_file import read_tournament
from tests.scorekeeper.app.desk.hall import begun, hand_in, next_round, opened
from tests.ui.desktop.driving import answer, choose, click, key, open_window, press

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def at(qtbot, archive):
    def open_desk(desk):
        window = open_window(qtbot, archive)
        window.open_night(desk.id)
        QApplication.processEvents()
        return window

    return open_desk


def totals(desk, table, round_number=1):
    return list(desk.table(round_number, table).totals.values())


def tap(widget, rect):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=rect.center().toPoint())
    QApplication.processEvents()


def test_from_the_start_page_to_the_first_round_by_keys(qtbot, archive):
    window = open_window(qtbot, archive)
    click(window.page.tournament)
    press(window, "Cup\nAnna\nBernd\nanna\nClara\nSlip\n")
    key(window, Key.Key_Z, CTRL)
    press(window, "Dora\n")
    key(window, Key.Key_F5)
    key(window, Key.Key_F5)
    desk = window.page.desk
    assert (desk.title, desk.tournament.players, desk.round) == ("Cup", ("Anna", "Bernd", "Clara", "Dora"), 1)
    assert window.page.tables.bar.number.hasFocus()


def test_a_list_pasted_into_the_name_field_is_shown_first(archive, at):
    window = at(desk := opened(archive, 1))
    QApplication.clipboard().setText("1. Anna\n2. Bernd\n")
    answer(lambda dialog: QTest.keyClick(dialog, Key.Key_Return))
    key(window, Key.Key_V, CTRL)
    assert desk.tournament.players[1:] == ("Anna", "Bernd")


def test_a_tile_checks_out_and_takes_the_startgeld(archive, at):
    tile = at(desk := opened(archive, 5, fee=500)).page.sign_up.grid.tiles[0]
    tap(tile, tile.purse)
    tap(tile, tile.tick)
    assert (desk.register.paid, desk.settings.away) == ((tile.name,), (tile.name,))


def test_two_clicks_swap_two_players_of_a_draw(archive, at):
    window = at(desk := opened(archive, 8))
    key(window, Key.Key_F5)
    one, other = (table[0] for table in desk.rounds.seating(1))
    for tile, name in zip(window.page.tables.grid.tiles, (one, other), strict=True):
        tile.repaint()
        tap(tile, tile.lines[name])
    assert [table[0] for table in desk.rounds.seating(1)] == [other, one]


@pytest.mark.parametrize("keys", ["2\n18\n12\n-4\n-26\n", "2\n+18 12,4-\n26-\n", "2\n18\n21\n\b\b\b18\n12\n-4\n-26\n"])
def test_a_sheet_is_typed_blind(archive, at, keys):
    window = at(desk := begun(archive, 12))
    press(window, keys + "1\n1\n2\n3\n-6\n")
    assert (totals(desk, 2), totals(desk, 1)) == ([18, 12, -4, -26], [1, 2, 3, -6])
    assert window.page.side.lines.lines[0].figure == "+18"


def test_a_wrong_sum_waits_for_its_fix_or_for_overruling(archive, at):
    window = at(desk := begun(archive, 12))
    press(window, "1\n18\n12\n-4\n10\n")
    assert "minus missing" in window.page.tables.bar.message.text()
    assert not desk.table(1, 1).finished
    press(window, "\n2\n18\n12\n-4\n10\n")
    key(window, Key.Key_Return, CTRL)
    assert (totals(desk, 1), totals(desk, 2)) == ([-18, 12, -4, 10], [18, 12, -4, 10])


def test_a_mistyped_table_number_replaces_nothing_unasked(archive, at):
    window = at(desk := begun(archive, 12))
    press(window, "9\n1\n1\n2\n3\n-6\n1\n5\n5\n5\n-15\n")
    assert totals(desk, 1) == [1, 2, 3, -6]
    press(window, "\n")
    assert totals(desk, 1) == [5, 5, 5, -15]


def test_a_result_from_elsewhere_leaves_a_half_typed_sheet(archive, at):
    window = at(desk := begun(archive, 12))
    press(window, "1\n7\n-")
    desk.results.enter(1, 2, [1, 2, 3, -6])
    press(window, "7\n0\n0\n")
    assert totals(desk, 1) == [7, -7, 0, 0]


def test_an_enter_too_many_does_not_begin_the_next_round(archive, at):
    window = at(desk := begun(archive, 4))
    press(window, "1\n1\n2\n3\n-6\n\n\n")
    assert (desk.round, window.page.shown) == (1, 2)


def test_the_search_leads_to_an_earlier_result(archive, at):
    hand_in(desk := begun(archive, 12))
    window = at(next_round(desk))
    key(window, Key.Key_F, CTRL)
    press(window, "07")
    page, seat = window.page, desk.people.person("Player 07").seats[0]
    assert [tile.face.marked for tile in page.tables.grid.tiles if tile.face.marked] == ["Player 07"]
    page.side.seat_picked.emit(seat)
    assert (page.shown, page.tables.bar.card.table) == (1, seat.table)
    assert window.focusWidget().accessibleName() == "Player 07"


def test_a_latecomer_is_seated_as_the_dialog_says_and_pays(archive, at):
    window, said = at(desk := begun(archive, 8, fee=500)), []

    def seat(dialog):
        dialog.now.click()
        assert dialog.paid.isVisible()
        dialog.paid.click()
        said.append(dialog.outcome.text())
        QTest.keyClick(dialog, Key.Key_Return)

    answer(seat)
    window.page.acts.admit("Paula")
    paula = desk.people.person("Paula")
    assert (said, paula.seats[0].round, paula.paid) == ([f"Paula sits down at table {paula.seats[0].table}."], 1, True)


@pytest.mark.parametrize(("playing", "other"), [(2, 3), (3, 2)])
def test_nobody_is_moved_from_a_table_that_is_marked_as_begun(archive, at, playing, other):
    window = at(desk := begun(archive, 14))
    before = desk.rounds.seating(1)

    def mark(dialog):
        click(dialog.tables[playing])
        QTest.keyClick(dialog, Key.Key_Return)

    answer(mark)
    window.page.acts.come_or_go(before[0][0], coming=False)
    after = desk.rounds.seating(1)
    assert (len(after[0]), after[playing - 1], len(after[other - 1])) == (4, before[playing - 1], 4)


def test_in_the_last_round_a_latecomer_sits_down_at_once(archive, at):
    window = at(desk := begun(archive, 8, rounds=1))
    answer(lambda dialog: QTest.keyClick(dialog, Key.Key_Return))
    window.page.acts.admit("Paula")
    assert "Paula" in desk.standings.ranks


def test_a_menu_of_the_green_bar_does_not_stay_lit(archive, at):
    window = at(begun(archive, 4))
    chip = window.header.menus["print"]
    chip.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    window.output_menu.aboutToHide.emit()
    assert not chip.underMouse()


def test_the_keys_return_to_the_typing_when_their_button_is_gone(archive, at):
    window = at(desk := opened(archive, 8, fee=500))
    window.page.sign_up.all_paid.setFocus()
    click(window.page.sign_up.all_paid)
    assert window.page.sign_up.name.hasFocus()
    next_round(desk)
    window.page.side.pick("Player 01")
    QApplication.processEvents()
    [penalty] = [one for one in window.page.side.findChildren(QPushButton) if one.text().startswith("Penalty")]
    penalty.setFocus()
    answer(lambda dialog: QTest.keyClick(dialog, Key.Key_Return))
    click(penalty)
    assert window.focusWidget() is window.page.tables.bar.number


def test_a_time_and_a_startgeld_are_typed_over_what_stands_there(qtbot, archive):
    window = open_window(qtbot, archive)
    click(window.page.tournament)
    click(window.page.unfold)
    press(window, "90")
    window.page.more.fee.setFocus()
    click(window.page.more.fee)
    press(window, "12\n")
    assert (window.page.desk.settings.minutes, window.page.desk.settings.fee) == (90, 1200)


def test_an_earlier_round_with_a_wrong_sum_is_marked_and_esc_leads_back_from_it(archive, at):
    desk = begun(archive, 4)
    desk.results.enter(1, 1, [1, 2, 3, 4], overrule=True)
    window = at(next_round(desk))
    assert window.page.phases()[1][0] == "! Round 1"
    key(window, Key.Key_PageUp, CTRL)
    press(window, "1\n\x1b")
    assert window.page.shown == 1
    press(window, "\x1b1\n5\n-5\n0\n0\n")
    assert totals(desk, 1, 2) == [5, -5, 0, 0]


def test_the_seats_stay_listed_until_there_is_something_to_rank(archive, at):
    side = at(desk := begun(archive, 8)).page.side
    assert side.heading.text() == "Who sits where?"
    desk.results.enter(1, 1, [1, 2, 3, -6])
    assert side.heading.text() == "Standings so far"


@pytest.mark.parametrize("closed", [False, True])
def test_a_projector_that_was_left_open_comes_back_with_its_desk(archive, at, closed):
    window = at(desk := begun(archive, 8))
    key(window, Key.Key_F9)
    if closed:
        choose(window.projector_menu, "Close")
    window.page.projector_owner.projector.close()
    window.open_night(opened(archive, 4).id)
    window.open_night(desk.id)
    QApplication.processEvents()
    projector = window.page.projector_owner.projector
    assert bool(projector and projector.isVisible()) != closed
    if projector:
        projector.close()


def test_a_table_leads_back_to_its_round_and_the_projector_stays(archive, at):
    hand_in(desk := begun(archive, 8))
    window = at(next_round(desk))
    key(window, Key.Key_PageUp, CTRL)
    window.page.projector_owner.open_projector()
    projector = window.page.projector_owner.projector
    window.page.projector_owner.open_projector()
    press(window, "2")
    window.page.tables.bar.open_table()
    assert window.header.title.text() == "Round 1, table 2"
    assert not window.page.view.closing.rematch.isVisible()
    click(window.header.home)
    assert (window.page.shown, window.page.projector_owner.projector, projector.isVisible()) == (1, projector, True)
    choose(window.projector_menu, "Close")
    assert not projector.isVisible()


@pytest.mark.parametrize(("players", "scrolls"), [(63, False), (120, True)])
def test_fifteen_tables_fit_a_small_laptop(archive, at, players, scrolls):
    grid = at(begun(archive, players, rounds=1)).page.tables.grid
    assert (grid.verticalScrollBar().maximum() > 0) == scrolls


def test_saving_deleting_and_restarting(qtbot, archive, at, tmp_path, monkeypatch):
    at(desk := begun(archive, 5, "bambuti")).close()
    window = open_window(qtbot, archive)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "cup.json"), ""))
    key(window, Key.Key_S, CTRL)
    assert read_tournament(tmp_path / "cup.json").tournament == desk.tournament
    choose(window.tournament_menu, "Delete")
    assert window.page.nights == []


def test_a_cancelled_draw_stores_nothing(archive, at, monkeypatch):
    def endless(_drawing, progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    monkeypatch.setattr(Drawing, "__call__", endless)
    window = at(desk := opened(archive, 8))
    answer(lambda dialog: dialog.reject())
    key(window, Key.Key_F5)
    assert (desk.rounds.plan, window.page.shown) == ((), 0)


def test_the_strip_leads_to_the_round_that_is_clicked_among_many(archive, at):
    window = at(begun(archive, 4, rounds=30))
    for _turn in range(3):
        window.header.phases.repaint()
        tap(window.header.phases, window.header.phases.pills[-2])
    assert window.page.shown == 9
    assert [name for name, now in window.page.phases() if now] == ["Round 9"]
