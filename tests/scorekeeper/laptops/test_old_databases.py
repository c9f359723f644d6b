"""Databases and spares of formats 1 and 6, which had no history."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.app import safety
from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.import_outcomes import Unsettled
from scorekeeper.app.open_with_recovery import lacking, open_guarded
from scorekeeper.records import ARCHIVE, StoredNight
from scorekeeper.store.backups import backups_of
from scorekeeper.store.second_copy import SecondCopy
from tests.scorekeeper.laptops.club import asked, cash, choose, level, nights, shown, take
from tests.support import ROOT

DATABASES = ROOT / "tests" / "fixtures" / "databases"


@pytest.fixture
def old(laptop, tmp_path):
    def open_copy(name):
        (tmp_path / name).mkdir()
        shutil.copyfile(DATABASES / f"version-{name}.db", tmp_path / name / "scorekeeper.db")
        return laptop(name)

    return open_copy


def sheets(archive):
    plain = [one.night for one in nights(archive) if isinstance(one, StoredNight)]
    return [(one.players[:2], [max(entry.points.values()) for entry in one.entries]) for one in plain]


def test_two_that_have_diverged_merge_and_ask_only_about_what_differs(old, folder):
    a, b = old("6-laptop-a"), old("6-laptop-b")
    with pytest.raises(Unsettled) as unsettled:
        take(a, DATABASES / "version-6-laptop-b.db")
    assert [question.about[:10] for question in unsettled.value.questions] == ["2025-03-02"]
    take(a, DATABASES / "version-6-laptop-b.db", prefer="file")
    level(folder, a, b)
    assert (shown(a), asked(b)) == (shown(b), [])
    renamed = ("Annette", "Bernhard")
    assert sheets(b) == [
        (renamed, [1, 2, 5]),
        (renamed, [9, 4]),
        (("Anna", "Bernhard"), [20]),
        (("Clara", "Bernhard"), [30]),
        (renamed, [100]),
    ]
    assert cash(b) == 700 + 1100
    assert [card.sheet for card in Desk(b, 3).results.cards(1)] == [(3, -3, 0, 0), (4, -4, 0, 0)]


def test_startgeld_ticked_on_both_can_be_kept_from_both(laptop, folder, tmp_path):
    for name, paid in (("a", 0), ("b", 1)):
        (tmp_path / name).mkdir()
        path = shutil.copyfile(DATABASES / "version-6-laptop-a.db", tmp_path / name / "scorekeeper.db")
        with closing(sqlite3.connect(path)) as conn, conn:
            conn.execute(
                """UPDATE nights SET tournament = json_set(tournament, '$.settings.fee', 500,
                '$.register.paid', json_array(json_extract(players, ?))) WHERE tournament NOT NULL""",
                [f"$[{paid}]"],
            )
    a, b = laptop("a"), laptop("b")
    level(folder, a, b)
    [question] = asked(a)
    assert [one.title for one in question.answers if one.holds] == ["Some of each"]
    choose(a, question, "Some of each")
    level(folder, a, b)
    assert (set(Desk(b, 3).register.paid), asked(b)) == (set(Desk(b, 3).tournament.players[:2]), [])


def test_the_undo_steps_come_along(old):
    a = old("6-laptop-a")
    last = nights(a)[-1].id
    a.redo(last)
    a.undo(ARCHIVE)
    assert sheets(a)[-1] == (("Klara", "Bernhard"), [30, 40])
    assert a.steps(ARCHIVE) == ("Rename Anna to Annette", "Merge Klara into Clara")
    a.undo(1)
    Desk(a, 3).undo()
    assert sheets(a)[0][1] == [1, 2]
    assert [card.state for card in Desk(a, 3).results.cards(1)] == ["missing", "missing"]


@pytest.mark.parametrize("name", ["1", "1-seasons", "6", "6-laptop-a"])
def test_the_backup_from_before_the_upgrade_brings_nothing_new(old, name):
    archive = old(name)
    [backup] = backups_of(archive.path)
    before = shown(archive)
    assert not take(archive, backup.path).changes_something
    archive.store.history.rebuild()
    assert shown(archive) == before


def test_the_hands_in_old_spares_are_offered(tmp_path):
    path = shutil.copyfile(DATABASES / "version-6-overwritten.db", tmp_path / "club.db")
    shutil.copytree(DATABASES / "version-6-spares", SecondCopy(path).path)
    open_guarded(path).close()
    with open_guarded(path) as archive:
        assert [points for _players, points in sheets(archive)] == [[1]]
        safety.bring_back(archive, lacking(archive).own)
        assert [points for _players, points in sheets(archive)] == [[1, 2, 3], [7]]
        desk = Desk(archive, 2)
        assert (desk.register.paid, max(desk.standings.totals.values()), asked(archive)) == (("Emil",), 6, [])


def test_an_upgrade_leaves_no_old_table_behind(tmp_path):
    with Archive(shutil.copyfile(DATABASES / "version-6.db", tmp_path / "old.db")) as archive:
        rows = archive.store.database.rows
        assert rows("SELECT name FROM sqlite_master WHERE sql LIKE '%old~_%' ESCAPE '~'") == []
        assert rows("PRAGMA foreign_key_check") == []
