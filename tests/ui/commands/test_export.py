import json
import subprocess
import sys

import pytest
from python_calamine import CalamineWorkbook

from scorekeeper.app.archive import Archive
from tests.scorekeeper.app.treasurer import play, set_rate
from tests.support import NIGHTS, ROOT, run
from tests.tournaments import names, tournament_data


@pytest.fixture
def db(archive):
    play(archive, {"Emil": 9, "Anna": -9}, date="2019-05-01")
    set_rate(archive, play(archive).season_id, mode="minus", cents=10)
    return archive.path


def exported(out, *options):
    result = run("export", out, *options)
    assert result.exit_code == 0, result.output
    return out.read_text("utf-8")


@pytest.mark.parametrize("name", ["out.html", "out.txt", "OUT.HTM"])
def test_money_is_shown_only_on_request(db, tmp_path, name):
    cup = tmp_path / "cup.json"
    cup.write_text(json.dumps(tournament_data(names(8), fee=500, prizes=[50])), "utf-8")
    for source, amount in ((("--db", db), "€3.00"), (("--night", cup), "€20.00")):
        plain = exported(tmp_path / name, *source)
        assert "Anna" in plain and "€" not in plain
        assert amount in exported(tmp_path / name, *source, "--money")


@pytest.mark.parametrize("name", ["out.html", "out.txt"])
def test_a_season_all_time_or_a_night(db, tmp_path, name):
    def players(*options):
        text = exported(tmp_path / name, "--db", db, *options)
        return {one for one in ("Emil", "Dora") if one in text}

    assert players() == {"Dora"}
    assert players("--season", "2019") == {"Emil"}
    assert players("--all-time") == {"Emil", "Dora"}
    assert "Anna wins with 60" in exported(tmp_path / name, "--night", NIGHTS / "topf-four.json")
    assert "No night counts here yet." in exported(tmp_path / name, "--db", tmp_path / "new.db")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out.doc"], ".html or .txt"),
        (["gone/out.html"], "does not exist"),
        (["out.html", "--season", "1999"], "“1999”"),
        (["out.html", "--season", "2019", "--all-time"], "--all-time"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(db, tmp_path, arguments, cause):
    result = run("export", tmp_path / arguments[0], "--db", db, *arguments[1:])
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (tmp_path / arguments[0]).exists()


def test_workbook_and_standings_say_that_they_are_provisional(db, tmp_path, monkeypatch):
    def saying_so():
        run("export", tmp_path / "out.xlsx", "--db", db)
        first_tab = (
            CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
        )
        texts = str(first_tab), run("standings", "--db", db).stdout, exported(tmp_path / "out.txt", "--db", db)
        beside_csv = run("export", tmp_path / "out.csv", "--db", db).stderr
        return ["These figures are provisional" in text for text in (*texts, beside_csv)]

    assert saying_so() == [False] * 4
    monkeypatch.setattr(Archive, "is_provisional", lambda archive: True)
    assert saying_so() == [True] * 4


def test_the_page_needs_no_qt(db, tmp_path):
    code = "import sys; sys.modules['PySide6'] = None; from ui.cli import main; main()"
    subprocess.run([sys.executable, "-c", code, "export", tmp_path / "out.html", "--db", db], cwd=ROOT, check=True)
    assert "Anna" in (tmp_path / "out.html").read_text("utf-8")
