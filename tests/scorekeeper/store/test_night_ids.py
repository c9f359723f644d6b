"""The ids that the first release's nights get. That release wrote both databases, the second on a copy of the first."""

import shutil

from scorekeeper.records import ARCHIVE
from scorekeeper.store import Store
from tests.support import ROOT


def opened(tmp_path, name):
    return Store(
        shutil.copy(ROOT / "tests" / "fixtures" / "databases" / f"version-1-laptop-{name}.db", tmp_path / name)
    )


def test_copies_agree_on_a_corrected_night_and_not_on_the_nights_played_apart(tmp_path):
    with opened(tmp_path, "a") as a, opened(tmp_path, "b") as b:
        shared, apart = ((a.nights.get(id_), b.nights.get(id_)) for id_ in (1, 2))
    assert shared[0].night.date != shared[1].night.date
    assert shared[0].night.entries[0] != shared[1].night.entries[0]
    assert (shared[0].uid == shared[1].uid, apart[0].uid == apart[1].uid) == (True, False)


def test_an_import_undone_in_the_first_release_is_redone_with_an_id(tmp_path):
    with opened(tmp_path, "a") as store:
        store.steps.redo(ARCHIVE)
        uid = store.nights.get(3).uid
        store.steps.undo(ARCHIVE)
        assert store.nights.get(3) is None
        store.steps.redo(ARCHIVE)
        assert (len(uid), store.nights.get(3).uid) == (36, uid)
