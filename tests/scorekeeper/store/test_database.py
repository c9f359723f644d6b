import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from msgspec import structs

from scorekeeper.errors import Damaged, Refused, Stale
from scorekeeper.games import GAMES
from scorekeeper.games.night import score
from scorekeeper.records import ARCHIVE
from scorekeeper.store import Store, database
from scorekeeper.store.backups import back_up, backups_of
from scorekeeper.store.crash_journals import beside
from scorekeeper.store.database import APPLICATION_ID, VERSION
from tests.benchmarks import kill
from tests.support import ROOT, sample

VERSION_1 = ROOT / "tests" / "fixtures" / "databases" / "version-1.db"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such thing")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


def test_a_database_of_version_1_opens_whole(tmp_path):
    with Store(shutil.copy(VERSION_1, tmp_path / "old.db")) as store:
        played = sample("topf-four").night.renamed({"Dora": "Dörte"})
        stored = store.nights.get(4)
        assert store.nights.get(1).night == sample("topf-five").night.renamed({"Dora": "Dörte"})
        assert {one.night.game for one in store.nights.of_season(None)} == {"doppelkopf", "bambuti"}
        assert [one.night.game for one in store.nights.deleted()] == ["domino"]
        assert (stored.night.entries[1].result, stored.earlier) == ("kontra_60", {1: (played.entries[1],)})
        assert store.preferences.default_rules(GAMES["doppelkopf"]).pot == 60
        assert (store.seasons.named(None).name, store.steps.names(ARCHIVE)[0]) == ("Winter", "Delete night")

        assert (store.steps.names(4)[0], store.steps.names(4)[1]) == ("Correct hand 2", "Penalty")
        store.steps.redo(4)
        assert score(store.nights.get(4).night).totals["Anna"] == score(stored.night).totals["Anna"] - 3
        store.steps.undo(4)
        store.steps.undo(4)
        assert store.nights.get(4).night == played
        for _entry in played.entries:
            store.steps.undo(4)
        assert store.nights.get(4).night == structs.replace(played, entries=())


def test_a_migration_is_preceded_by_a_backup(tmp_path, monkeypatch):
    path = shutil.copy(VERSION_1, tmp_path / "old.db")
    monkeypatch.setattr(database, "VERSION", VERSION + 1)
    Store(path).close()
    with Store(path) as store:
        assert store.database.rows("PRAGMA user_version") == [(VERSION + 1,)]
    [backup] = backups_of(path)
    with closing(sqlite3.connect(backup.path)) as conn:
        assert (backup.reason, conn.execute("PRAGMA user_version").fetchone()) == ("migration", (1,))


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("crashed", [False, True])
@pytest.mark.parametrize(("owner", "cause"), [(0, "another program"), (7, "another"), (APPLICATION_ID, "newer")])
def test_a_foreign_or_newer_database_is_refused_unchanged(tmp_path, journal, crashed, owner, cause):
    made, found = tmp_path / "made", tmp_path / "found"
    made.mkdir()
    with closing(sqlite3.connect(made / "a.db", isolation_level=None)) as conn:
        conn.executescript(
            f"""PRAGMA synchronous = OFF; PRAGMA journal_mode = {journal}; PRAGMA application_id = {owner};
            PRAGMA user_version = {VERSION + 1 if owner else 0}; CREATE TABLE recipes (text); PRAGMA cache_size = 1;
            BEGIN; INSERT INTO recipes VALUES (zeroblob(200000));"""
        )
        if crashed:
            shutil.copytree(made, found, ignore=shutil.ignore_patterns("*-shm"))
    folder = found if crashed else made
    before = files(folder)
    with pytest.raises(Refused, match=cause):
        Store(folder / "a.db")
    assert files(folder) == before


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"no database" + data[11:],
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + bytes(4096) + data[12288:],
        lambda data: data[:200] + b"\xff" * 3800 + data[4000:],
        lambda data: data.replace(b'{"type":"hand"', b'{"type";"hand"'),
        lambda data: data.replace(b'language"de"', b'language"de '),
    ],
    ids=["header", "cut off", "page", "schema", "hand", "preference"],
)
def test_damage_is_noticed_on_opening_and_the_file_left_alone(tmp_path, harm):
    path = tmp_path / "a.db"
    path.write_bytes(harm(VERSION_1.read_bytes()))
    before = files(tmp_path)
    with pytest.raises(Damaged):
        Store(path)
    assert files(tmp_path) == before


def test_the_short_check_of_a_large_file_notices_damage_too(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "FULL_CHECK_BYTES", 0)
    path = shutil.copy(VERSION_1, tmp_path / "a.db")
    with Store(path) as store:
        [(page,)] = store.database.rows("SELECT rootpage FROM sqlite_master WHERE name = 'nights'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(Damaged):
        Store(path)


def test_an_emptied_file_with_backups_is_damaged_and_not_new(store, add):
    add()
    back_up(store.database, "night")
    store.close()
    store.path.write_bytes(b"")
    with pytest.raises(Damaged):
        Store(store.path)


def test_a_folder_is_no_database(tmp_path):
    with pytest.raises(Refused, match="folder, not a file"):
        Store(tmp_path)


def test_a_full_disk_is_said_plainly_and_loses_nothing(store, add, book):
    stored = add()
    store.database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(Refused, match="disk is full"):
        for points in range(200):
            stored = book(store, stored, points)
    assert store.nights.get(stored.id) == stored
    store.database.rows("PRAGMA max_page_count = 100000")
    assert book(store, stored) == store.nights.get(stored.id) != stored


def test_read_only_is_said_plainly(store, add, book):
    stored = add()
    store.database.rows("PRAGMA query_only = ON")
    with pytest.raises(Refused, match="read-only"):
        book(store, stored)
    assert store.nights.get(stored.id) == stored


@posix_only
def test_nothing_is_booked_into_a_file_that_is_gone(store, add, book):
    stored = add()
    store.path.rename(beside(store.path, ".moved"))
    with pytest.raises(Refused, match="moved or replaced"):
        book(store, stored)


def test_a_second_window_cannot_overwrite_the_first(store, add, book):
    stored = add()
    with Store(store.path) as second:
        booked = book(store, stored, 1)
        with pytest.raises(Stale):
            book(second, stored, 2)
        assert second.nights.get(stored.id) == booked


def test_a_locked_database_is_said_plainly(store, add, book):
    stored = add()
    store.database.rows("PRAGMA busy_timeout = 0")
    with Store(store.path) as second, second.database.writing(), pytest.raises(Refused, match="Another program"):
        book(store, stored)


def test_racing_writers_lose_no_confirmed_line(store, add, book):
    night_id = add(entries=()).id

    def write(first):
        confirmed = []
        with Store(store.path) as own:
            for points in range(first, first + 15):
                with suppress(Stale):
                    book(own, own.nights.get(night_id), points)
                    confirmed.append(points)
        return confirmed

    with ThreadPoolExecutor(2) as pool:
        confirmed = [points for some in pool.map(write, [0, 100]) for points in some]
    assert confirmed
    assert sorted(entry.points["Anna"] for entry in store.nights.get(night_id).night.entries) == confirmed


def test_two_programs_may_create_the_database_at_once(tmp_path):
    def start(_number):
        with Store(tmp_path / "new.db") as store:
            return store.nights.latest(1)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(start, range(3))) == [[], [], []]


def test_opening_and_reading_load_nothing_heavy(store, add):
    add()
    code = (
        "import sys, pathlib; from scorekeeper.store import Store; Store(pathlib.Path(sys.argv[1])).nights.latest(5);"
        "print({'sqlite_utils', 'scorekeeper.store.backups', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, store.path], text=True).strip() == "set()"


def test_a_few_kills_lose_nothing(tmp_path):
    faults, moments, _confirmed = kill.run(tmp_path, kills=4, kills_a_database=4)
    assert (faults, moments.total()) == ([], 4)
