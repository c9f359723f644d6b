"""A tournament that arrives from a file or from another database."""

import uuid

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.importing import Plan, import_nights
from scorekeeper.app.sources import open_source
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.sheets.layout import Choices
from tests.scorekeeper.app.desk.hall import begun, hand_in

UID = str(uuid.UUID(int=7))


@pytest.fixture
def desk(archive):
    desk = begun(archive, 8)
    hand_in(desk, but=[2])
    return desk


@pytest.fixture
def other(tmp_path):
    with Archive(tmp_path / "other.db") as opened:
        yield opened


def file_of(desk, uid):
    return [Reading([FoundNight(desk.standings, uid=uid)])]


def fate(plan):
    [arrival] = plan.arrivals
    return arrival.fate


@pytest.mark.parametrize(("uid", "corrected"), [(UID, "differs"), (None, "similar")])
def test_the_fates_of_a_file(desk, other, uid, corrected):
    assert fate(import_nights(other, file_of(desk, uid))) == "new"
    [again] = Plan(other, file_of(desk, uid)).arrivals
    assert (again.fate, again.target.now.id) == ("known", other.latest_nights(1)[0].id)
    hand_in(desk)
    assert fate(import_nights(other, file_of(desk, uid))) == "continued"
    desk.results.enter(1, 1, [1, 2, 3, -6])
    assert fate(Plan(other, file_of(desk, uid))) == corrected


def test_another_database_does_not_bring_back_what_was_deleted(archive, desk, other):
    theirs = [open_source(archive.path).read(Choices())]
    import_nights(other, theirs)
    other.delete_nights([other.latest_nights(1)[0].id])
    assert (import_nights(other, theirs).changes_something, other.latest_nights(1)) == (False, [])
