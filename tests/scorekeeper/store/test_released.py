"""Version 1 is in test_database.py. No release wrote the versions in between."""

import shutil

from scorekeeper.app import laptops
from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.phones.codes import codes_of
from scorekeeper.app.reports import load_ledger, load_report
from scorekeeper.store.database import VERSION
from tests.scorekeeper.laptops.club import asked, cash, nights, points_of, shown
from tests.support import ROOT, sample

DATABASES = ROOT / "tests" / "fixtures" / "databases"


def test_todays_version_has_a_fixture():
    assert (DATABASES / f"version-{VERSION}.db").exists()


def test_a_database_of_version_6_opens_whole(tmp_path):
    with Archive(shutil.copyfile(DATABASES / "version-6.db", tmp_path / "old.db")) as archive:
        assert [archive.night(at).night for at in (1, 2, 3)] == [
            sample(name).night for name in ("topf-four", "bambuti", "domino-draw")
        ]
        summer, winter = archive.seasons()
        assert (summer.name, winter.name, str(winter.closed)) == ("Summer", "Winter", "2026-03-31")
        [table] = [one for one in load_report(archive, winter.id).rankings if one.key == "doppelkopf"]
        assert [(one.name, one.total) for one in table.standings[:2]] == [("Clara", 40 + 25), ("Anna", 60)]
        ledger = load_ledger(archive, summer.id)
        # 92 points at 5 cents, three dues and a payment are carried over, and he is one point down in the cup.
        assert (ledger.balance("Bernd"), ledger.cash) == (-460 - 300 + 300 - 5, 300)

        desk = Desk(archive, 4)
        assert [one.total for one in desk.standings.ranking] == [18, 12, 1, 1, -1, -1, -4, -26]
        assert [card.by_phone for card in desk.results.cards(1)] == [False, True]
        assert codes_of(archive, 4, 2)[2] == "vKD5pOorxmC0E--JuE-9lQ"
        desk.undo()
        assert [card.state for card in desk.results.cards(1)] == ["missing", "playing"]


def test_a_database_of_version_7_and_its_shared_folder_open_whole(tmp_path):
    folder = shutil.copytree(DATABASES / "shared-folder-1", tmp_path / "shared")
    with (
        Archive(shutil.copyfile(DATABASES / "version-7.db", tmp_path / "old.db")) as old,
        Archive(tmp_path / "b.db") as new,
    ):
        assert [laptops.exchange(one, folder).received for one in (old, new)] == [0, 5]
        assert (shown(new), cash(new), len(asked(new)), len(nights(new))) == (shown(old), 1800, 1, 6)
        old.undo(1)
        assert points_of(old, nights(old)[0]) == [0, 0, 0, 6]
