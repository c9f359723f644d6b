import datetime
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.app.safety import look_into
from scorekeeper.errors import Damaged, Refused
from scorekeeper.store import Store, backups
from scorekeeper.store.backups import Backup, back_up, backups_of, save_copy, surplus
from scorekeeper.store.restoring import latest_good, recover, restore
from tests.support import ROOT


def garble(store):
    with store.database.writing():
        store.database.rows("UPDATE entries SET body = '{garbled' WHERE position = 3")


def test_one_file_moves_everything_even_while_the_database_is_open(store, add, book, tmp_path):
    stored = book(store, add(), 5)
    store.preferences.set("language", "de")
    stick = tmp_path / "stick ä #1 100%"
    stick.mkdir()
    save_copy(store.database, stick / "all.db")
    with Store(tmp_path / "other" / "new.db") as other:
        restore(other, stick / "all.db")
        assert other.nights.of_season(None) == [stored]
        assert (other.preferences.get("language"), other.steps.names(stored.id)[0]) == ("de", "Book 5")
    assert [path.name for path in stick.iterdir()] == ["all.db"]


def test_a_copy_never_replaces_the_database(store, add):
    stored = add()
    with pytest.raises(Refused, match="in use"):
        save_copy(store.database, store.path)
    assert store.nights.get(stored.id) == stored


def test_a_backup_that_cannot_be_written_is_said_plainly(store):
    backups.folder_of(store.path).write_text("in the way")
    with pytest.raises(Refused, match="backups"):
        back_up(store.database, "night")


def test_imports_do_not_push_out_the_backups_of_nights(store, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_PER_REASON", 2)
    monkeypatch.setattr(backups, "KEPT_MONTHS", 0)
    for reason in ["night", *["import"] * 4]:
        back_up(store.database, reason)
    assert [(one.number, one.reason) for one in backups_of(store.path)] == [(5, "import"), (4, "import"), (1, "night")]


def test_a_backup_of_each_of_the_last_twelve_months_stays():
    start = datetime.datetime(2024, 1, 5)
    weekly = [Backup(Path(str(n)), n, start + datetime.timedelta(weeks=n), "night") for n in reversed(range(104))]
    kept = [one for one in weekly if one not in surplus(weekly)]
    assert kept[:10] == weekly[:10]
    assert {(one.made.year, one.made.month) for one in kept} == {(2025, month) for month in range(1, 13)}
    assert len(kept) < 22


def test_restoring_is_previewed_reaches_other_windows_and_can_be_taken_back(archive, store, add, book):
    early, untouched = add(), add("topf-five")
    backup = back_up(store.database, "night")
    late = book(store, early)
    assert [line.split(" · ")[-1] for line in look_into(backup, archive).gone] == ["1 more entry"]
    with Store(store.path) as second:
        before = restore(store, backup)
        assert (second.nights.get(early.id), second.nights.get(untouched.id)) == (early, untouched)
    assert book(store, early, 9) == store.nights.get(early.id)
    restore(store, before)
    assert store.nights.get(early.id) == late


def test_the_oldest_backup_can_be_restored_though_it_rotates_away(store, add, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_PER_REASON", 1)
    oldest = back_up(store.database, "restore")
    add()
    restore(store, oldest)
    assert store.nights.of_season(None) == []


def test_restoring_gives_up_while_another_program_writes(store, add):
    backup = back_up(store.database, "night")
    stored = add()
    store.database.rows("PRAGMA busy_timeout = 0")
    with Store(store.path) as second, second.database.writing(), pytest.raises(Refused, match="Another program"):
        restore(store, backup)
    assert store.nights.get(stored.id) == stored


@pytest.mark.parametrize("kind", ["damaged", "empty", "another program", "does not exist"])
def test_a_bad_file_is_not_restored(store, add, tmp_path, kind):
    stored, path = add(), tmp_path / "chosen.db"
    if kind == "another program":
        with closing(sqlite3.connect(path)) as conn:
            conn.execute("CREATE TABLE recipes (text)")
    elif kind != "does not exist":
        path.write_text("" if kind == "empty" else "Anna;Bernd\n" * 50)
    with pytest.raises(Refused, match=kind) as refusal:
        restore(store, path)
    assert (refusal.value.file, store.nights.get(stored.id), backups_of(store.path)) == (path, stored, [])


def test_a_damaged_database_is_kept_and_the_latest_good_backup_takes_its_place(store, add):
    stored = add()
    good = back_up(store.database, "night")
    garble(store)
    back_up(store.database, "night")
    store.close()
    damaged = store.path.read_bytes()[:20_000]
    store.path.write_bytes(damaged)
    backup = latest_good(store.path)
    assert (backup.path, look_into(backup.path).contents.nights) == (good, (stored.night,))
    assert recover(store.path, backup.path).read_bytes() == damaged
    with Store(store.path) as again:
        assert again.nights.get(stored.id) == stored


def test_damage_found_in_an_open_database_is_mended_without_a_restart(store, add, book):
    stored = add()
    good = back_up(store.database, "night")
    garble(store)
    with pytest.raises(Damaged):
        store.nights.get(stored.id)
    kept = restore(store, good)
    assert book(store, stored) == store.nights.get(stored.id)
    with closing(sqlite3.connect(kept)) as conn:
        assert conn.execute("SELECT body FROM entries WHERE position = 3").fetchall() == [("{garbled",)]


def test_a_mutated_backup_is_read_or_refused(tmp_path):
    whole = (ROOT / "tests" / "fixtures" / "databases" / "version-1.db").read_bytes()
    chance, refused = random.Random(6), 0
    for _round in range(20):
        data = bytearray(whole)
        for _byte in range(chance.choice([1, 5, 40])):
            data[chance.randrange(len(data))] = chance.randrange(256)
        (tmp_path / "a.db").write_bytes(data)
        try:
            look_into(tmp_path / "a.db")
        except Refused:
            refused += 1
    assert 0 < refused < 20
