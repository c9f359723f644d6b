from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from scorekeeper.app.archive import Archive
from scorekeeper.app.table import Table
from tests.scorekeeper.app import playing
from tests.support import first, hand, sample, scored
from tests.ui.desktop.driving import answer, choose, click, key, open_table, press


def texts(dialog):
    return [label.text() for label in dialog.findChildren(QLabel) if label.isVisibleTo(dialog)]


def accept(dialog):
    click(dialog.confirm)


def test_a_row_tells_where_its_bock_came_from(archive, qtbot):
    table = open_table(qtbot, archive, first(sample("topf-four"), 11)).page.view
    QTest.mouseClick(table.sheet.viewport(), Qt.MouseButton.LeftButton, pos=table.sheet.row_rect(10).center().toPoint())
    assert "Bock from hand 7." in table.detail.words.text()


def test_inserting_and_deleting_in_a_finished_night(archive, qtbot):
    window = open_table(qtbot, archive, scored(hand("Anna", "Bernd"), {"type": "end"}))
    table = window.page.view
    table.select(1)
    click(table.detail.insert)
    answer(accept)
    press(window, "34r\n")
    assert window.page.table.score.totals == {"Anna": -1, "Bernd": -1, "Clara": 1, "Dora": 1}
    assert window.page.table.stored.earlier == {1: (None,)}
    table.select(0)
    answer(accept)
    key(window, Qt.Key.Key_Delete)
    assert window.page.table.score.totals["Anna"] == -2
    assert window.page.table.stored.earlier == {0: (None,)}
    assert table.closing.isVisible()


def test_a_correction_that_makes_a_later_entry_impossible_names_it(archive, qtbot, store):
    before = scored({"type": "join", "player": "Emil", "after": "Anna"}, hand("Emil", "Bernd"))
    window = open_table(qtbot, archive, before)
    told = []
    answer(lambda dialog: (told.extend(texts(dialog)), dialog.accept()))
    window.page.view.delete(0)
    assert any("“Hand 1” impossible" in text and "Emil" in text for text in told)
    assert store.nights.get(1).night == before.night


def test_changing_a_running_nights_rules_is_previewed(archive, qtbot, store, monkeypatch):
    night = scored(hand("Anna", "Bernd", re_call="re"))
    window = open_table(qtbot, archive, night)
    monkeypatch.setattr(
        "ui.desktop.rules.editor.edit_rules", lambda *asked: structs.replace(night.night.rules, calls="add")
    )
    shown = []
    answer(lambda dialog: (shown.extend(texts(dialog)), accept(dialog)))
    window.page.change_rules()
    assert "Anna and Bernd win 3 each" in shown
    assert store.nights.get(1).night.rules.calls == "add"


def test_the_table_menu_leaves_a_correction_and_adds_to_the_end(archive, qtbot, store):
    window = open_table(qtbot, archive, scored(hand("Anna", "Bernd")))
    window.page.view.correct(0)
    choose(window.table_menu, "End the night")
    press(window, "\n")
    assert [type(entry).__name__ for entry in store.nights.get(1).night.entries] == ["Hand", "End"]


def test_a_hand_about_to_be_booked_outlasts_a_correction(archive, qtbot, store, monkeypatch):
    monkeypatch.setattr("ui.desktop.table.screen.DOUBLE_PRESS_SECONDS", 1e12)
    window = open_table(qtbot, archive, scored(hand("Anna", "Bernd")))
    press(window, "34r")
    key(window, Qt.Key.Key_F2)
    answer(accept)
    press(window, "e\n\n")
    assert len(store.nights.get(1).night.entries) == 1
    monkeypatch.setattr("ui.desktop.table.screen.DOUBLE_PRESS_SECONDS", 0)
    press(window, "\n")
    assert [entry.result for entry in store.nights.get(1).night.entries] == ["re_60", "re_90"]


def test_undo_clears_a_half_entered_hand_before_it_touches_the_sheet(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    press(window, "12t\n3")
    window.undo()
    assert (window.page.table.touched, window.page.table.score.state.played) == (False, 1)
    window.undo()
    assert window.page.table.score.state.played == 0


def test_undo_never_takes_back_what_another_window_booked_unseen(archive, qtbot, store):
    window = open_table(qtbot, archive, scored())
    press(window, "12t\n")
    with Archive(store.path) as other:
        playing.press(Table(other, other.night(1)), "12t\n")
    window.undo()
    assert window.page.table.score.state.played == len(store.nights.get(1).night.entries) == 2


def test_nothing_is_booked_into_a_deleted_night(archive, qtbot, store):
    window = open_table(qtbot, archive, scored())
    store.nights.set_deleted([1], True)
    press(window, "12t\n")
    assert "deleted" in window.page.view.preview.arithmetic.text()
    assert store.nights.get(1).night.entries == ()


def test_a_step_that_cannot_be_undone_does_not_bar_the_earlier_ones(archive, qtbot, store):
    window = open_table(qtbot, archive, scored())
    press(window, "12t\n")
    store.players.rename("Anna", "Ann", scope=1)
    store.players.rename("Ann", "Anne")
    window._refresh()
    answer(lambda dialog: dialog.accept())
    window.undo()
    window.undo()
    assert window.page.table.score.totals == {"Anne": 0, "Bernd": 0, "Clara": 0, "Dora": 0}


def test_keep_as_played_is_the_default_and_the_earlier_version_stays_in_sight(archive, qtbot):
    window = open_table(qtbot, archive, first(sample("topf-four"), 16))
    for _row in range(11):
        key(window, Qt.Key.Key_Up)
    key(window, Qt.Key.Key_F2)

    def decide(dialog):
        assert dialog.keep.isChecked()
        dialog.recompute.setChecked(True)
        qtbot.wait(1)
        assert "15" in texts(dialog)
        accept(dialog)

    answer(decide)
    press(window, "CC\n")
    window.page.view.select(5)
    assert window.page.table.score.totals["Anna"] == 15
    assert "1 won − 1 Fuchs = 0" in window.page.view.detail.earlier.text()
