import shutil

import pytest

from scorekeeper.app import kasse
from scorekeeper.app.archive import Archive
from scorekeeper.app.importing import import_nights
from scorekeeper.app.reports import load_ledger, load_settings, save_settings
from scorekeeper.app.sources import open_source
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.app.treasurer import note, play, set_rate


@pytest.fixture
def other(archive, tmp_path):
    play(archive)
    set_rate(archive, 1, mode="minus")
    note(archive, 1, "opening", 1000)
    with Archive(shutil.copyfile(archive.path, tmp_path / "other.db")) as copy:
        yield copy


def bring(archive, other):
    return import_nights(archive, [open_source(other.path).read(Choices())])


def test_an_empty_database_gets_the_whole_kasse_once(other, tmp_path):
    kasse.everyone_has_paid(other, 1, 1)
    with Archive(tmp_path / "new.db") as new:
        assert [note.split(" · ")[-1] for note in bring(new, other).notes[:3]] == ["€0.50", "€1.50", "€10.00"]
        assert not bring(new, other).changes_something
        assert load_ledger(new, 1).lines == load_ledger(other, 1).lines
        new.undo(ARCHIVE)
        assert new.store.kasse.filed() == new.players() == []


def test_what_both_have_noted_counts_once(archive, other):
    for laptop in (archive, other):
        kasse.everyone_has_paid(laptop, 1, 1)
        note(laptop, 1, "fine", 100, "Anna")
    note(other, 1, "fine", 100, "Anna")
    for one, two in [(archive, other), (other, archive)] * 2:
        bring(one, two)
        assert (load_ledger(one, 1).cash, load_ledger(one, 1).open.kasse) == (1200, {"Anna": -200})


def test_bookings_find_a_renamed_player_and_season(archive, other):
    archive.rename_player("Dora", "Doro")
    save_settings(archive, 1, load_settings(archive, 1), "Winter")
    note(other, 1, "payment", 150, "Dora")
    bring(archive, other)
    assert load_ledger(archive, 1).open.kasse == {"Clara": -50}
    assert [season.name for season in archive.seasons()] == ["Winter"]


def test_a_cancelled_booking_never_comes_back(archive, other):
    kasse.cancel(other, 1, other.store.kasse.books()[0].bookings)
    assert not bring(other, archive).changes_something
    bring(archive, other)
    assert load_ledger(archive, 1).cash == 0
