import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from scorekeeper.store.backups import back_up, backups_of
from ui.desktop.safety.actions import back_up_night, restore_backup, save_copy
from ui.desktop.safety.errors import install_error_hook, log_path
from ui.desktop.safety.opening import open_safely


def test_restoring_names_what_would_be_lost(context, player, add, qtbot):
    kept = add()
    back_up_night(context)
    add("topf-five", title="<b>Birthday</b>")
    shown = player(["Restore"])
    with qtbot.waitSignal(context.changed):
        restore_backup(context)
    assert "Since this backup, and gone with it" in shown[0]
    assert "<b>Birthday</b>" in shown[0]
    assert context.archive.store.nights.of_season(None) == [kept]


def test_a_saved_copy_is_restored_from_its_file(context, player, add, tmp_path, monkeypatch):
    stored = add()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *args: (str(tmp_path / "copy"), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *args: (str(tmp_path / "copy.db"), ""))
    save_copy(context)
    context.archive.store.nights.set_deleted([stored.id], True)
    player(["Choose a file …", "Restore"])
    restore_backup(context)
    assert context.archive.store.nights.of_season(None) == [stored]


def test_a_damaged_database_is_offered_its_latest_good_backup(store, player, add):
    stored = add()
    back_up(store.database, "night")
    back_up(store.database, "night").write_bytes(b"damaged too")
    store.close()
    store.path.write_bytes(b"damaged" * 100)
    shown = player(["Cancel"], ["Restore"], ["OK"])
    assert (open_safely(store.path, lambda opened: opened), store.path.read_bytes()) == (None, b"damaged" * 100)
    with open_safely(store.path, lambda opened: opened) as opened:
        opened = opened.store
        assert opened.nights.of_season(None) == [stored]
    [kept] = store.path.parent.glob("*-damaged-*")
    assert str(kept) in shown[1]


def test_without_a_backup_one_can_start_empty(tmp_path, player):
    path = tmp_path / "a.db"
    path.write_bytes(b"damaged" * 100)
    shown = player(["Start empty …"], ["Start empty"], ["OK"])
    with open_safely(path, lambda opened: opened) as opened:
        opened = opened.store
        assert (opened.nights.of_season(None), backups_of(path)) == ([], [])
    assert "No backup yet" in shown[-1]
    assert [kept.read_bytes() for kept in tmp_path.glob("*-damaged-*")] == [b"damaged" * 100]


def test_a_newer_database_is_explained(store, player):
    store.database.rows("PRAGMA user_version = 99")
    shown = player(["OK"])
    assert open_safely(store.path, lambda opened: opened) is None
    assert "newer version" in shown[0]


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_shown_once_and_the_night_goes_on(
    context, player, add, book, qtbot, monkeypatch
):
    stored = add()
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    install_error_hook(context)
    shown = player(["Play on"])
    for _time in range(3):
        QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: bool(shown))
    assert "Something went wrong" in shown[0]
    assert log_path(context.archive.store.path).read_text().count("ZeroDivisionError") == 1
    assert book(context.archive.store, stored) == context.archive.store.nights.get(stored.id)
