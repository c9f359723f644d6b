"""Version 1.0 wrote the database, with every ranking and money mode, and the results beside it."""

import json
import shutil

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_named_report, load_report, save_settings
from scorekeeper.season.settings import Settings, TableRule
from tests.support import ROOT

FIXTURE = ROOT / "tests/fixtures/databases/version-1-seasons.db"


def results(report):
    tables = {}
    for ranking in report.rankings:
        tables[ranking.key] = rows = {}
        for one in ranking.standings:
            # Version 1.0 counted leading an unfinished night as a win.
            leading = sum(one.name in night.leaders for night in ranking.nights if not night.finished)
            rows[one.name] = [one.place, round(one.value, 2), one.total, one.nights, one.wins + leading]
    ledger = report.ledger
    money = {name: cents for name in ledger.names if (cents := ledger.balance(name))} if ledger else {}
    return {"tables": tables, "money": money}


def test_seasons_of_the_first_release_keep_their_tables_and_money(tmp_path):
    with Archive(shutil.copy(FIXTURE, tmp_path / "old.db")) as archive:
        # That release never counted a missed night.
        save_settings(archive, None, Settings(tables={"domino-lowest": TableRule(missed="never")}))
        for season, expected in json.loads(FIXTURE.with_suffix(".json").read_text("utf-8")).items():
            assert results(load_named_report(archive, season) if season else load_report(archive, None)) == expected
