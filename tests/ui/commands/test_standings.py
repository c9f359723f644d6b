import json
import subprocess
import sys

import pytest

from tests.scorekeeper.season.helpers import LOWEST, paper
from tests.support import ROOT, hand, run, scored


@pytest.fixture
def db(store):
    for score in (
        scored(hand("Anna", "Bernd"), date="2026-01-09"),
        scored(hand("Anna", "Clara"), date="2026-01-16"),
        paper({"Anna": 50, "Bernd": 20}, date="2026-02-01", **LOWEST),
        paper({"Emil": 9, "Anna": -9}, date="2025-03-01"),
    ):
        store.nights.begin(score)
    return store.path


def standings(db, *options):
    return json.loads(run("standings", "--db", db, "--json", *options).output)


def test_the_latest_season_and_its_most_played_game(db):
    assert standings(db) == {
        "nights": 2,
        "totals": {"Anna": 2, "Bernd": 0, "Clara": 0, "Dora": -2},
        "ranks": {"Anna": 1, "Bernd": 2, "Clara": 2, "Dora": 4},
    }


def test_choosing_season_and_game(db):
    assert standings(db, "--season", "2025")["totals"] == {"Emil": 9, "Anna": -9}
    for game in ("domino", "domino-lowest"):
        assert standings(db, "--game", game)["ranks"] == {"Bernd": 1, "Anna": 2}


def test_nothing_to_rank_is_no_error(db, tmp_path):
    assert (
        standings(db, "--game", "bambuti") == standings(tmp_path / "new.db") == {"nights": 0, "totals": {}, "ranks": {}}
    )


def test_the_text_says_how_it_is_ranked(db):
    lines = run("standings", "--db", db).output.splitlines()
    assert lines[0] == "2026 · Doppelkopf"
    assert lines[3].split() == ["1", "Anna", "2", "1.00", "2", "0"]
    assert lines[-1] == "Ranked by total points. 2 nights count. Provisional: 2 nights are not finished."


@pytest.mark.parametrize("option", ["--season", "--game"])
def test_an_unknown_name_is_refused(db, option):
    result = run("standings", "--db", db, option, "skat")
    assert result.exit_code == 2
    assert "“skat”" in result.stderr


def test_qt_is_never_loaded(db):
    code = (
        "import sys; from ui.commands.group import cli; cli(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-Xutf8", "-c", code, "standings", "--db", db], cwd=ROOT)
    assert b"Anna" in output
    assert b"PySide6" not in output
