"""The window and another laptop."""

import pytest
from PySide6.QtWidgets import QFileDialog

from scorekeeper.app import laptops
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.app.sources import open_source
from scorekeeper.demo import generate_season
from scorekeeper.files.sheets.layout import Choices
from tests.scorekeeper.laptops.club import asked, level, line, nights, points_of
from tests.support import scored
from tests.ui.desktop.driving import open_table, press
from ui.desktop.importing.conflict import import_asking
from ui.desktop.laptops import actions


@pytest.fixture
def archive(tmp_path):
    with open_guarded(tmp_path / "ours" / "a.db") as opened:
        yield opened


@pytest.fixture
def other(tmp_path):
    with open_guarded(tmp_path / "theirs" / "a.db") as opened:
        yield opened


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "shared").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_arguments: str(tmp_path / "shared"))
    monkeypatch.setattr(actions, "_LOOK_MS", 20)
    return tmp_path / "shared"


@pytest.fixture
def window(qtbot, archive):
    opened = open_table(qtbot, archive, scored())
    yield opened
    opened.close()


def share(window, folder):
    laptops.share_through(window.context.archive, folder)
    actions.resume(window.context)


def test_one_laptop_sees_no_banner(window):
    press(window, "13t\n")
    assert window.banner is None


def test_choosing_a_folder_says_what_comes_in_and_who_can_read(window, other, folder, player, qtbot):
    other.begin_night(scored(date="2025-03-07"))
    level(folder, other)
    shown = player(["Choose a folder …"], ["Use the folder"])
    actions.show_folder(window.context)
    assert all(words in shown[0] for words in ("2025-03-07", "another group's", "can read everything"))
    qtbot.waitUntil(lambda: len(nights(window.context.archive)) == 2)


def test_hands_go_both_ways_and_a_half_entered_one_stays(window, archive, other, folder, qtbot):
    share(window, folder)
    qtbot.waitUntil(lambda: bool(laptops.exchange(other, folder).received))
    press(window, "13t")
    line(other, archive.night(1), 5)
    laptops.exchange(other, folder)
    qtbot.waitUntil(lambda: len(window.page.table.score.rows) == 1)
    qtbot.waitUntil(lambda: press(window, "\n") or len(window.page.table.score.rows) == 2)

    window.close()
    laptops.exchange(other, folder)
    assert [type(entry).__name__ for entry in nights(other)[0].night.entries] == ["Manual", "Hand"]


def test_a_question_shows_in_a_banner_and_does_not_block_the_table(window, archive, other, folder, player, qtbot):
    night = archive.night(1)
    level(folder, archive, other)
    line(archive, night, 1), line(other, night, 2)
    level(folder, other)
    share(window, folder)
    qtbot.waitUntil(lambda: window.banner is not None)
    press(window, "13t\n")
    assert ("provisional" in window.banner.text.text(), len(window.page.table.score.rows)) == (True, 2)
    player(["This is right"])
    window.banner.action.click()
    assert (window.banner.isVisible(), asked(archive), points_of(archive, night)) == (False, [], [1])


def test_a_missing_folder_is_said_quietly_and_tried_again(window, folder, qtbot):
    folder.rmdir()
    share(window, folder)
    qtbot.waitUntil(lambda: window.banner is not None)
    assert window.banner.text.text() == "The shared folder is not there."
    folder.mkdir()
    qtbot.waitUntil(lambda: not window.banner.isVisible())
    assert any(folder.iterdir())


def test_a_large_change_waits_until_no_night_is_on_show(window, archive, other, folder, qtbot):
    level(folder, archive, other)
    other.store.nights.add_all([generate_season(20)])
    level(folder, other)
    share(window, folder)
    qtbot.waitUntil(lambda: any("once no night" in one for one in actions.Exchanger.of(window.context).state))
    assert len(nights(archive)) == 1
    window.go_home()
    qtbot.waitUntil(lambda: len(nights(archive)) == 21)


@pytest.mark.parametrize("pressed", ["Cancel", "This is right"])
def test_a_dropped_database_asks_before_it_stores(window, archive, other, folder, player, pressed):
    night = archive.night(1)
    level(folder, archive, other)
    line(archive, night, 1), line(other, night, 2), other.begin_night(scored(date="2025-03-07"))
    player([pressed])
    import_asking(window, archive, [open_source(other.path).read(Choices())], None)
    assert (points_of(archive, night), len(nights(archive)), asked(archive)) == ([1], 1 + (pressed != "Cancel"), [])
