"""The window keeps what is half entered, and shows what another program has booked."""

import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QWidget
from shiboken6 import isValid

from scorekeeper.app.archive import Archive
from scorekeeper.app.table import Table
from scorekeeper.games.night import Score
from tests.scorekeeper.app import playing
from tests.support import first, sample, scored
from tests.ui.desktop.driving import open_table, open_window, press


@pytest.mark.parametrize(
    "leave",
    [
        lambda window: (window.go_home(), window.open_night(1)),
        lambda window: window.open_night(1),
        lambda window: window.switch_language("en"),
        lambda window: window.switch_scheme("light"),
    ],
    ids=["page", "same night", "language", "theme"],
)
def test_a_half_entered_hand_is_still_there(archive, qtbot, leave, monkeypatch):
    monkeypatch.setattr("ui.desktop.table.screen.DOUBLE_PRESS_SECONDS", 0)
    window = open_table(qtbot, archive, scored())
    press(window, "1x")
    page = window.page
    leave(window)
    qtbot.waitUntil(lambda: window.page is not page)
    press(window, "3t\n")
    assert [(entry.re, entry.re_call) for entry in window.page.table.score.night.entries] == [(("Anna", "Clara"), "re")]


def test_a_half_entered_hand_is_stored_without_the_window_being_closed(archive, qtbot):
    press(open_table(qtbot, archive, scored()), "1x")
    with Archive(archive.path) as restarted:
        qtbot.waitUntil(lambda: Table(restarted, restarted.night(1)).touched)
        window = open_window(qtbot, restarted)
        assert window.page.view.view.cards.card_of("Anna").face.mark == "Re"
        window.close()


def test_a_hand_from_another_program_shows_by_itself(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    for count in (1, 2):
        with Archive(archive.path) as other:
            playing.press(Table(other, other.night(1)), "12t\n")
        qtbot.waitUntil(lambda count=count: f"Arrived: Hand {count}" in window.toast.text())
    assert window.page.view.view.cards.card_of("Anna").face.total == "+2"


@pytest.mark.parametrize(("name", "entries"), [("topf-four", 9), ("topf-four", 99), ("bambuti", 5), ("domino-draw", 2)])
def test_a_night_that_is_left_leaves_nothing_behind(archive, qtbot, name, entries):
    def everything():
        return [one for one in gc.get_objects() if isinstance(one, QWidget | Table | Score)]

    # What earlier tests have left goes whenever their timers and threads end, so it is held here and not counted.
    earlier = {id(one): one for one in everything()}
    window = open_table(qtbot, archive, first(sample(name), entries))

    def alive():
        for _time in range(3):
            window.open_night(1)
            window.page.view.correct(1)
            window.page.view.cancel()
            window.go_home()
            window.show_season()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()
        gc.collect()
        found = [one for one in everything() if id(one) not in earlier]
        # PySide 6.8 keeps the empty wrapper of a deleted table's header.
        return sorted(type(one).__name__ for one in found if type(one) is not QHeaderView or isValid(one))

    assert (left := alive()) == alive()
    assert "Table" not in left
