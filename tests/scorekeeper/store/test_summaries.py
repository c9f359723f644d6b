import contextlib
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.app.archive import Archive
from scorekeeper.app.importing import import_nights
from scorekeeper.app.reports import PreparedReport, load_nights, load_report
from scorekeeper.app.sources import open_source
from scorekeeper.errors import Refused, Stale
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games.entries import Manual
from scorekeeper.records import ARCHIVE
from scorekeeper.season.nights import Hands, summary
from scorekeeper.store.backups import save_copy
from scorekeeper.store.restoring import restore
from tests.support import FIVE, hand, scored

STEPS = ("book", "undo night", "rename", "merge", "delete", "leave out", "move", "undo", "redo", "restore", "import")


def folded(store):
    return [summary(stored) for stored in store.nights.of_season(None)]


def take(archive, step, at, folder):
    store = archive.store
    nights, names = store.nights.of_season(None), store.players.names()
    if step in ("undo", "redo"):
        getattr(archive, step)(ARCHIVE)
    elif step == "restore":
        restore(store, folder / "before.db")
    elif step == "import":
        import_nights(archive, [open_source(folder / "other.db").read(Choices())], prefer="file")
    elif nights:
        night, name = nights[at % len(nights)], names[at % len(names)]
        line = Manual(points={night.night.players[0]: at + 1})
        {
            "book": lambda: archive.apply(night, night.counted().with_entry(line), lambda: "Line"),
            "undo night": lambda: archive.undo(night.id),
            "rename": lambda: archive.rename_player(name, name + "x"),
            "merge": lambda: archive.merge_players(names[-1], name),
            "delete": lambda: archive.delete_nights([night.id]),
            "leave out": lambda: archive.rank_nights([night.id], False),
            "move": lambda: archive.move_nights([night.id], "Other"),
        }[step]()


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 5)), min_size=4, max_size=10))
def test_what_is_kept_equals_the_fold(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("kept")
    with Archive(folder / "a.db") as archive:
        for players in (FIVE, FIVE[:4], ["Ute", "Vera", "Willi", "Xaver"]):
            archive.begin_night(scored(hand(*players[1:3]), players=players))
        load_nights(archive, None)
        save_copy(archive.store.database, folder / "before.db")
        with Archive(shutil.copy(folder / "before.db", folder / "other.db")) as other:
            take(other, "book", 3, folder)
            other.begin_night(scored(hand("Anna", "Dora"), date="2020-02-02"))
        for step, at in steps:
            with contextlib.suppress(Refused):
                take(archive, step, at, folder)
            assert load_nights(archive, None) == folded(archive.store)
            assert not PreparedReport(archive, None).uncounted


def test_a_summary_has_each_players_hands(archive):
    score = scored(hand("Bernd", "Clara"), hand("Bernd", "Dora"), hand("Anna", "Bernd"), players=FIVE[:4])
    archive.begin_night(score.with_entry(Manual(points={"Anna": 50, "Bernd": -50})))
    [night] = load_nights(archive, None)
    own = [row.points["Anna"] for row in score.rows]
    assert night.hands["Anna"] == Hands(3, sum(own), sum(points**2 for points in own))
    assert night.totals["Anna"] == sum(own) + 50


@pytest.mark.parametrize("harm", ["DELETE FROM summaries", "UPDATE summaries SET body = '{\"id\": '", "counting"])
def test_what_is_lost_or_outdated_is_made_again(archive, store, season_id, monkeypatch, harm):
    load_report(archive, None)
    if harm == "counting":
        monkeypatch.setattr("scorekeeper.store.summaries.COUNTING", "next")
    else:
        store.database.rows(harm)
    assert len(PreparedReport(archive, None).uncounted) == 8
    assert list(load_report(archive, None).nights) == folded(store)
    assert not PreparedReport(archive, None).uncounted


def test_a_counted_season_is_ranked_without_its_entries(archive, store, season_id):
    tables = [ranking.table for ranking in load_report(archive, None).rankings]
    store.database.rows("DELETE FROM entries")
    assert [ranking.table for ranking in load_report(archive, None).rankings] == tables


def test_a_read_only_file_is_counted_and_left_alone(archive, season_id, monkeypatch):
    before = archive.path.read_bytes()
    monkeypatch.setattr("scorekeeper.store.database._writable", lambda path: False)
    with Archive(archive.path) as read_only:
        report = load_report(read_only, None)
    assert list(report.nights) == folded(archive.store)
    assert [score.totals for _night, score in report.scores()] == [night.totals for night in report.nights]
    assert archive.path.read_bytes() == before


def test_rows_are_not_given_for_totals_that_have_changed(archive, store, add, book):
    stored = add()
    report = load_report(archive, None)
    book(store, stored)
    with pytest.raises(Stale):
        list(report.scores())


def test_progress_counts_and_may_cancel(archive, season_id):
    seen = []

    def progress(done, total):
        seen.append((done, total))
        if done == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load_report(archive, None, progress)
    assert seen == [(1, 8), (2, 8)]
