"""A tournament that arrives from a file, from another database or from its spares."""

import uuid

import pytest
from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.importing import Plan, import_nights
from scorekeeper.app.sources import open_source
from scorekeeper.app.tournament_spares import assembled
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.night_file import encode_night
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.tournament_file import TournamentFile, encode_tournament
from scorekeeper.store.spares import Spare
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
    assert (again.fate, again.held.now.id) == ("known", other.latest_nights(1)[0].id)
    hand_in(desk)
    assert fate(import_nights(other, file_of(desk, uid))) == "continued"
    desk.results.enter(1, 1, [1, 2, 3, -6])
    assert fate(Plan(other, file_of(desk, uid))) == corrected


@pytest.mark.parametrize("by_database", [False, True])
def test_another_database_does_not_bring_back_what_was_deleted(archive, desk, other, by_database):
    theirs = [open_source(archive.path).read(Choices())]
    import_nights(other, theirs if by_database else file_of(desk, None))
    other.delete_nights([other.latest_nights(1)[0].id])
    assert (fate(import_nights(other, theirs)), other.latest_nights(1)) == ("deleted", [])


@pytest.mark.parametrize(
    ("place", "revision", "taken"),
    [
        ((UID, 1, 2), 6, True),
        ((UID, 1, 2), 5, False),
        ((UID, 1, 3), 6, False),
        ((UID, 2, 1), 6, False),
        (("", 1, 2), 6, False),
    ],
)
def test_only_a_newer_spare_of_one_of_its_tables_is_taken(desk, place, revision, taken):
    before = desk.tournament
    whole = Spare("laptop", 1, 5, True, encode_tournament(TournamentFile(before, UID, "2026")))
    hand_in(desk)
    table = structs.replace(whole, revision=revision, night_file=encode_night(desk.table(1, 2).night), table=place)
    file, used = assembled(whole, [whole, table])
    assert (file.tournament, used) == ((desk.tournament, [whole, table]) if taken else (before, [whole]))
