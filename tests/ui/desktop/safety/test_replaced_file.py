"""The table on screen while another file takes the database's place."""

import pytest
from PySide6.QtCore import Qt

from scorekeeper.app import safety
from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.app.table import Table
from scorekeeper.errors import Displaced
from tests.scorekeeper.app import playing
from tests.scorekeeper.laptops.club import take
from tests.support import hand, scored
from tests.ui.desktop.driving import open_table, press
from ui.desktop.home.start import StartPage
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.safety.opening import open_safely


@pytest.fixture
def archive(tmp_path):
    with open_guarded(tmp_path / "ours.db") as opened:
        yield opened


@pytest.fixture
def window(qtbot, archive):
    return open_table(qtbot, archive, scored())


def overwrite(window, data):
    path = window.context.archive.path
    path.write_bytes(data)
    window.context.refused(Displaced("replaced", file=path))


def laptop_with(path, night):
    with Archive(path) as laptop:
        laptop.begin_night(night)
    return path


OTHER_NIGHTS = [scored(game="domino", players=["Anna", "Bernd"]), scored(hand("Anna", "Dora"))]


@pytest.mark.parametrize("other", OTHER_NIGHTS)
def test_the_night_comes_back_beside_another_that_has_its_number(window, archive, player, tmp_path, other):
    press(window, "13t\n")
    player(["Bring it back"])
    overwrite(window, laptop_with(tmp_path / "laptop.db", other).read_bytes())
    press(window, "12t\n")
    assert archive.night(1).night == other.night
    assert [entry.re for entry in archive.night(2).night.entries] == [("Anna", "Clara"), ("Anna", "Bernd")]


@pytest.mark.parametrize("other", OTHER_NIGHTS)
def test_the_table_is_left_when_a_restored_file_lacks_its_night(window, archive, tmp_path, other):
    safety.restore(archive, laptop_with(tmp_path / "laptop.db", other))
    assert isinstance(window.page, StartPage)


def test_the_table_follows_its_night_to_another_number(window, archive, tmp_path):
    with Archive(laptop_with(tmp_path / "laptop.db", OTHER_NIGHTS[0])) as laptop:
        take(laptop, archive.path)
    safety.restore(archive, tmp_path / "laptop.db")
    press(window, "13t\n")
    assert (window.page.scope, len(archive.night(2).night.entries)) == (2, 1)


def test_the_table_shows_the_files_version_when_its_own_is_left_out(window, archive, player, tmp_path):
    safety.save_copy(archive, tmp_path / "laptop.db")
    with Archive(tmp_path / "laptop.db") as laptop:
        playing.press(Table(laptop, laptop.night(1)), "14t\n")
    press(window, "13t\n")
    player(["Go on without it"], ["OK"])
    overwrite(window, (tmp_path / "laptop.db").read_bytes())
    assert [entry.re for entry in window.page.table.score.night.entries] == [("Anna", "Dora")]


def test_a_half_entered_hand_stays_although_a_hand_that_comes_back_says_the_same(window, archive, player):
    old = archive.path.read_bytes()
    press(window, "13t\n13t")
    player(["Bring it back"])
    overwrite(window, old)
    assert window.page.table.preview().row.entry.re == ("Anna", "Clara")
    assert len(window.page.table.score.rows) == 1


def test_what_was_half_entered_in_the_copy_does_not_come_back(archive, player):
    table = playing.sit_down(archive, scored())
    playing.press(table, "13t")
    table.keep()
    old = archive.path.read_bytes()
    playing.press(table, "x\n")
    archive.close()
    archive.path.write_bytes(old)
    player(["Bring it back"])
    with open_safely(archive.path, lambda opened: opened) as again:
        table = Table(again, again.night(1))
    assert (len(table.score.rows), table.touched) == (1, False)


def test_escape_does_not_leave_the_hands_out(window, archive, qtbot, monkeypatch):
    def run(dialog):
        dialog.show()
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
        if dialog.isVisible():
            qtbot.keyClick(dialog, Qt.Key.Key_Return)
        return bool(dialog.result())

    old = archive.path.read_bytes()
    press(window, "13t\n")
    monkeypatch.setattr(Dialog, "run", run)
    overwrite(window, old)
    assert len(archive.night(1).night.entries) == 1
