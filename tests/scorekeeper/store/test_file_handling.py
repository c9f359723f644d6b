"""The database among file dialogs, copies, crashes and permissions."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec import structs

from scorekeeper.errors import Damaged, Missing, Refused, Stale
from scorekeeper.games.night import score
from scorekeeper.store import Store
from scorekeeper.store.backups import back_up, save_copy
from tests.support import ROOT, run

DATABASES = ROOT / "tests" / "fixtures" / "databases"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such thing")

LOOK_AND_BOOK = """
import os, pathlib, subprocess, sys
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import score
from scorekeeper.store import Store

store = Store(pathlib.Path(sys.argv[1]))
for points in (1, 2):
    stored = store.nights.get(1)
    store.nights.save(stored, score(stored.night).with_entry(Manual(points={"Anna": points})), lambda: "Hand")
    if points == 1:
        for path in store.path.parent.glob("*.db*"):
            path.open("rb").close()
        command = "from ui.commands.group import cli; cli()"
        subprocess.run([sys.executable, "-c", command, "standings", "--db", store.path], check=True)
os._exit(0)
"""
DIE_IN_A_COMMIT = """
import os, pathlib, sys
from scorekeeper.store import Store

database = Store(pathlib.Path(sys.argv[1])).database
database.rows("PRAGMA cache_size = 1")
database.rows("PRAGMA cache_spill = ON")
with database.writing():
    database.rows("PRAGMA user_version = 99")
    database.rows("DELETE FROM entries")
    database.rows("INSERT INTO preferences VALUES ('large', zeroblob(400000))")
    os._exit(0)
"""


def killed_first_release(folder):
    """Three lines of night 4 are only in its log."""
    for suffix in ("", "-wal"):
        shutil.copyfile(DATABASES / f"version-1-killed.db{suffix}", folder / f"a.db{suffix}")
    return folder / "a.db"


def last_points(store, night_id, count):
    return [entry.points["Anna"] for entry in store.nights.get(night_id).night.entries[-count:]]


def test_a_file_dialog_and_a_command_cost_no_hand(store, add):
    add(entries=())
    store.close()
    subprocess.run([sys.executable, "-c", LOOK_AND_BOOK, store.path], check=True, capture_output=True, cwd=ROOT)
    with Store(store.path) as again:
        assert last_points(again, 1, 2) == [1, 2]


def test_the_database_is_one_file_between_hands(store, add, book):
    book(store, add())
    assert [path.name for path in store.path.parent.iterdir()] == [store.path.name]


@pytest.mark.parametrize(("setting", "value"), [("synchronous", 3), ("fullfsync", 1)])
def test_every_connection_waits_for_the_disk(store, add, book, setting, value):
    assert store.database.rows(f"PRAGMA {setting}") == [(value,)]
    stored = add()
    os.utime(store.path, (0, 0))
    book(store, stored)
    assert store.database.rows(f"PRAGMA {setting}") == [(value,)]


def test_a_stale_save_cannot_drop_a_hand_that_it_has_not_seen(store, add, book):
    stored = add()
    booked = book(store, stored)
    with pytest.raises(Stale):
        store.nights.save(stored, score(structs.replace(stored.night, title="Late")), lambda: "Title")
    assert store.nights.get(stored.id) == booked


def test_what_the_first_release_left_in_its_log_is_there_with_its_undo_steps(tmp_path):
    with Store(killed_first_release(tmp_path)) as store:
        assert last_points(store, 4, 3) == [7, 8, 9]
        for name in ("Book 9", "Book 8", "Book 7", "Correct hand 2"):
            assert store.steps.names(4)[0] == name
            store.steps.undo(4)
        assert len(store.nights.get(4).night.entries) == 27
        assert sorted(path.name for path in tmp_path.iterdir()) == ["a.db", "a.db-backups"]


@pytest.mark.parametrize("in_wal_mode", [False, True])
def test_an_old_log_is_not_laid_over_a_copy(store, add, tmp_path, in_wal_mode):
    stored = add("topf-five")
    save_copy(store.database, tmp_path / "copy.db")
    copy = bytearray((tmp_path / "copy.db").read_bytes())
    copy[18:20] = [1 + in_wal_mode] * 2
    path = killed_first_release(tmp_path)
    path.write_bytes(copy)
    with Store(path) as opened:
        assert opened.nights.of_season(None) == [stored]
    assert len(list(tmp_path.glob("a.db-wal.stale-*"))) == 1


@pytest.mark.parametrize("replaced", [False, True])
def test_a_journal_rolls_back_its_own_database_and_no_other(store, add, book, tmp_path, replaced):
    early = add()
    save_copy(store.database, tmp_path / "copy.db")
    late = book(store, book(store, early))
    store.close()
    subprocess.run([sys.executable, "-c", DIE_IN_A_COMMIT, store.path], check=True, cwd=ROOT)
    if replaced:
        shutil.copyfile(tmp_path / "copy.db", store.path)
    with Store(store.path) as opened:
        assert opened.nights.of_season(None) == [early if replaced else late]


@pytest.fixture
def folder(add):
    """One that any user can reach. `add` has loaded what writing needs."""
    add()
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@contextmanager
def ordinary_user(folder):
    """Nothing is read-only for root."""
    if os.getuid():
        yield
        return
    for path in (folder, *folder.iterdir()):
        os.chown(path, 65534, -1)
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@posix_only
def test_a_database_that_was_read_only_does_not_stay_so(store, folder, book):
    store.close()
    path = shutil.copyfile(store.path, folder / "a.db")
    with ordinary_user(folder):
        path.chmod(0o444)
        with Store(path) as opened:
            with pytest.raises(Refused, match="read-only"):
                book(opened, opened.nights.get(1))
            path.chmod(0o644)
            book(opened, opened.nights.get(1), 5)
        with Store(path) as opened:
            book(opened, opened.nights.get(1), 6)
            assert last_points(opened, 1, 2) == [5, 6]


@posix_only
def test_read_only_logs_of_the_first_release_do_not_bar_writing(folder, book):
    path = killed_first_release(folder)
    (folder / "a.db-shm").touch(0o444)
    (folder / "a.db-wal").chmod(0o444)
    with ordinary_user(folder), Store(path) as opened:
        book(opened, opened.nights.get(4), 10)
        assert last_points(opened, 4, 4) == [7, 8, 9, 10]


@posix_only
@pytest.mark.parametrize("locked", ["a.db", "."])
def test_standings_are_read_from_a_read_only_database_of_the_first_release(folder, tmp_path, locked):
    expected = run("standings", "--db", shutil.copyfile(DATABASES / "version-1.db", tmp_path / "a.db")).output
    path = shutil.copyfile(DATABASES / "version-1.db", folder / "a.db")
    with ordinary_user(folder):
        (folder / locked).chmod(0o555)
        result = run("standings", "--db", path)
    assert (result.exit_code, result.output, list(folder.iterdir())) == (0, expected, [path])
    assert path.read_bytes() == (DATABASES / "version-1.db").read_bytes()


def test_a_missing_database_with_backups_is_not_begun_anew(store, add):
    add()
    back_up(store.database, "night")
    store.close()
    store.path.unlink()
    with pytest.raises(Missing):
        Store(store.path)
    result = run("standings", "--db", store.path)
    assert (result.exit_code, store.path.exists()) == (2, False)
    assert "scorekeeper.db-backups" in result.output


def test_a_file_that_is_emptied_while_it_is_being_opened_is_not_begun_anew(store, add, monkeypatch):
    add()
    back_up(store.database, "night")
    monkeypatch.setattr("scorekeeper.store.crash_journals.unlock_logs", lambda path: path.write_bytes(b""))
    with pytest.raises(Damaged):
        Store(store.path)
    assert store.path.read_bytes() == b""


def test_a_file_that_is_moved_while_it_is_being_opened_leaves_no_empty_one_behind(store, add, monkeypatch):
    add()
    store.close()
    store.path.with_name(store.path.name + "-journal").touch()
    monkeypatch.setattr(
        "scorekeeper.store.crash_journals.unlock_logs", lambda path: path.rename(path.with_name("moved.db"))
    )
    with pytest.raises(Refused):
        Store(store.path)
    assert not store.path.exists()
