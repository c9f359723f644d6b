"""A night's hands while people and sync folders move, delete and overwrite the database."""

import os
import shutil
from contextlib import ExitStack

import pytest
from PySide6.QtWidgets import QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.records import ARCHIVE
from scorekeeper.store.backups import back_up
from tests.scorekeeper.laptops.club import asked, choose
from tests.support import first, sample
from ui.desktop.kit.context import Context
from ui.desktop.safety.actions import offer_forgotten, restore_backup
from ui.desktop.safety.opening import open_safely
from ui.desktop.shell.actions import guard

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody move a file that is open")


class Evening:
    """The window's side of a night, with lines worth 1, 2, 3 … points."""

    def __init__(self, path, window, book, stack):
        self.path, self._window, self._book, self._stack = path, window, book, stack
        self.start()

    def start(self):
        self.archive = self._stack.enter_context(open_safely(self.path, lambda opened: opened))
        self.context = Context(self.archive, self._window)
        guard(self.context)

    def begin(self):
        return self.archive.begin_night(first(sample("topf-four"), 0), "Winter").id

    def book(self, *points, night_id=1):
        def save():
            for one in points:
                with self.archive.changing() as store:
                    self._book(store, self.archive.night(night_id), one)

        return self.context.attempt(save)

    def on_disk(self, path=None):
        with Archive(path or self.path) as archive:
            nights = archive.store.nights.of_season(None)
        return [[entry.points["Anna"] for entry in stored.night.entries] for stored in nights]


@pytest.fixture
def evening(tmp_path, qtbot, book, player):
    window = QWidget()
    qtbot.addWidget(window)
    with ExitStack() as stack:
        yield Evening(tmp_path / "sync" / "doko" / "a.db", window, book, stack)


@pytest.fixture
def old(evening):
    """The file's bytes after the first of three lines."""
    evening.begin()
    evening.book(1)
    data = back_up(evening.archive.store.database, "night").read_bytes()
    evening.book(2, 3)
    return data


@posix_only
@pytest.mark.parametrize("whole_folder", [False, True])
def test_the_night_goes_on_in_the_moved_file_also_after_a_restart(evening, old, player, whole_folder):
    folder = evening.path.parent
    moved = folder.rename(folder.with_name("cards")) / "a.db" if whole_folder else evening.path.rename(folder / "b.db")
    shown = player(["Carry on there"])
    assert (evening.book(4), evening.book(4)) == (False, True)
    evening.start()
    assert str(moved) in shown[0]
    assert (evening.archive.path, evening.on_disk(moved), evening.path.exists()) == (moved, [[1, 2, 3, 4]], False)


@posix_only
def test_a_deleted_folder_is_noticed_and_saved_again_with_its_undo_history(evening, old, player, qtbot):
    shutil.rmtree(evening.path.parent)
    shown = player(["Save in the old place"])
    evening.archive.look_outside()
    qtbot.waitUntil(lambda: bool(shown))
    assert evening.on_disk() == [[1, 2, 3]]
    evening.archive.undo(1)
    assert evening.on_disk() == [[1, 2]]


@pytest.mark.parametrize("by_renaming", [False, pytest.param(True, marks=posix_only)])
def test_no_hand_is_confirmed_into_an_overwritten_file_and_all_come_back(evening, old, player, by_renaming):
    if by_renaming:
        evening.path.unlink()
    evening.path.write_bytes(old)
    shown = player(["Bring it back"])
    assert (evening.book(4), evening.book(4)) == (False, True)
    assert "2 more entries" in shown[0]
    evening.start()
    assert evening.on_disk() == [[1, 2, 3, 4]]


def test_the_next_start_brings_back_every_running_night_as_it_last_stood(evening, old, player):
    evening.archive.undo(1)
    evening.book(5, 6, night_id=evening.begin())
    evening.archive.delete_nights([evening.begin()])
    evening.archive.close()
    evening.path.write_bytes(old)
    shown = player(["Bring it back"])
    evening.start()
    evening.start()
    assert (evening.on_disk(), len(shown)) == ([[1, 2], [5, 6]], 1)
    assert [season.name for season in evening.archive.seasons()] == ["Winter"]


def test_a_newer_file_that_went_another_way_is_noticed_and_asked_about(evening, old, player, book, tmp_path):
    (tmp_path / "laptop.db").write_bytes(old)
    with Archive(tmp_path / "laptop.db") as laptop:
        book(laptop.store, laptop.night(1), 9)
    evening.path.write_bytes((tmp_path / "laptop.db").read_bytes())
    player(["Bring it back"])
    evening.book(4)
    [question] = asked(evening.archive)
    assert evening.on_disk() == [[1, 2, 3]]
    choose(evening.archive, question, "As it was here")
    assert evening.on_disk() == [[1, 9]]


def test_a_copy_that_has_everything_is_taken_without_a_question(evening, old):
    evening.path.write_bytes(evening.path.read_bytes())
    assert (evening.book(4), evening.on_disk()) == (True, [[1, 2, 3, 4]])


def test_hands_that_are_left_out_are_not_offered_again_and_can_still_be_had(evening, old, player):
    evening.archive.close()
    evening.path.write_bytes(old)
    player(["Go on without it"], ["OK"])
    evening.start()
    evening.start()
    assert (evening.on_disk(), evening.archive.has_set_aside()) == ([[1]], True)
    player(["Bring it back"])
    offer_forgotten(evening.context)
    assert (evening.on_disk(), evening.archive.has_set_aside()) == ([[1, 2, 3]], False)


@pytest.mark.parametrize("deed", ["restore", "undo elsewhere", "delete elsewhere"])
def test_what_is_given_up_on_purpose_is_not_offered(evening, old, player, deed):
    shown = player(["Restore"])
    if deed == "restore":
        restore_backup(evening.context)
    else:
        with Archive(evening.path) as other:
            other.undo(1) if deed == "undo elsewhere" else other.delete_nights([1])
    left = evening.on_disk()
    assert evening.context.attempt(evening.begin)
    evening.start()
    assert left != [[1, 2, 3]]
    assert (evening.on_disk(), len(shown)) == ([*left, []], deed == "restore")


@pytest.mark.parametrize("trouble", ["missing", "damaged"])
def test_a_backup_and_the_hands_since_take_the_place_of_a_lost_file(evening, old, player, trouble):
    evening.archive.close()
    evening.path.unlink() if trouble == "missing" else evening.path.write_bytes(old[:5000])
    shown = player(["Restore"], *[["OK"]] * (trouble == "damaged"), ["Bring it back"])
    evening.start()
    assert f"The database is {trouble}" in " ".join(shown)
    assert evening.on_disk() == [[1, 2, 3]]


def test_a_half_overwritten_file_is_mended_while_open(evening, old, player):
    evening.path.write_bytes(old[:5000])
    player(["Restore"], ["OK"], ["Bring it back"])
    evening.context.attempt(lambda: evening.archive.undo(1))
    assert (evening.book(4), evening.on_disk()) == (True, [[1, 2, 3, 4]])


def test_the_hands_outlast_the_whole_folder(evening, old, player):
    evening.archive.close()
    shutil.rmtree(evening.path.parent)
    player(["Start empty …"], ["Start empty"], ["Bring it back"])
    evening.start()
    assert evening.on_disk() == [[1, 2, 3]]


@posix_only
def test_the_second_copy_follows_a_file_that_is_moved_back(evening, old, player):
    moved = evening.path.rename(evening.path.with_name("b.db"))
    player(["Carry on there"], ["Bring it back"])
    evening.book(4)
    evening.archive.close()
    moved.rename(evening.path).write_bytes(old)
    evening.start()
    assert evening.on_disk() == [[1, 2, 3]]


@pytest.mark.parametrize("restart", [False, True])
def test_a_night_that_was_undone_does_not_come_back(evening, old, player, restart):
    evening.archive.add_paper_night(first(sample("topf-four"), 0), None)
    if restart:
        evening.start()
    evening.archive.undo(ARCHIVE)
    evening.archive.close()
    evening.path.write_bytes(old)
    player(["Bring it back"])
    evening.start()
    assert evening.on_disk() == [[1, 2, 3]]
