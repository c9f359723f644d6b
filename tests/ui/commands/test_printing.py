import os
import subprocess
import sys

import pytest

from scorekeeper.app.reports import load_report, save_settings
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from scorekeeper.season.statement import balances
from scorekeeper.tables import table_texts
from tests.support import NIGHTS, ROOT, run, scored

NIGHT = NIGHTS / "topf-four.json"
pytestmark = pytest.mark.usefixtures("qapp")


def lines_of(table):
    return {" ".join(" ".join(cells).split()) for cells in table_texts(table)}


def print_in_a_process(out, **variables):
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key} | variables
    command = [sys.executable, "-m", "ui.cli", "print", out, "--night", NIGHT]
    return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, check=False)


def test_the_season_pdf_agrees_with_the_report(archive, store, season_id, tmp_path, read_pdf):
    save_settings(archive, season_id, Settings(money=MoneySettings(mode="settle")))
    report = load_report(archive, season_id)
    assert run("print", tmp_path / "out.pdf", "--db", store.path).exit_code == 0
    pages = read_pdf(tmp_path / "out.pdf")
    assert len(report.rankings) == 4
    for ranking, page in zip(report.rankings, pages, strict=False):
        assert {ranking.title, ranking.description, *lines_of(ranking.table)} <= set(page)
    assert not any("€" in line for page in pages for line in page)
    assert run("print", tmp_path / "out.pdf", "--db", store.path, "--money").exit_code == 0
    assert lines_of(balances(report.ledger)) <= {line for page in read_pdf(tmp_path / "out.pdf") for line in page}


def test_details_hold_every_player_however_many(store, tmp_path, read_pdf):
    points = {f"Somebody{seat:02}": 1000 + seat for seat in range(30)}
    store.nights.begin(scored({"type": "manual", "points": points}, {"type": "end"}, players=[*points]))
    assert run("print", tmp_path / "out.pdf", "--db", store.path, "--details").exit_code == 0
    lines = [line for page in read_pdf(tmp_path / "out.pdf") for line in page]
    assert {word for line in lines if line.startswith("Night ") for word in line.split()} >= set(points)


def test_an_empty_database_prints(store, tmp_path, read_pdf):
    assert run("print", tmp_path / "out.pdf", "--db", store.path).exit_code == 0
    assert "No night counts here yet." in read_pdf(tmp_path / "out.pdf")[0]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("old.pdf", ["--season", "1999"], "no season “1999”"),
        ("old.pdf", ["--night", NIGHTS / "none.json"], "none.json"),
        ("old.pdf", ["--night", NIGHT, "--season", "1999"], "not both"),
        ("gone/out.pdf", ["--night", NIGHT], "does not exist"),
        ("night.json", ["--night", NIGHT], "must end in .pdf"),
    ],
)
def test_bad_input_is_named_and_changes_no_file(store, tmp_path, name, options, cause):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "old.pdf").write_text("old")
    result = run("print", folder / name, "--db", store.path, *options)
    assert result.exit_code == 2 and cause in result.stderr
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


def test_it_needs_no_screen_and_writes_a4(tmp_path):
    result = print_in_a_process(tmp_path / "out.pdf", QT_QPA_PLATFORM="xcb")
    assert result.returncode == 0, result.stderr
    assert b"/MediaBox [0 0 595.000000 842.000000]" in (tmp_path / "out.pdf").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_without_a_font_it_says_so(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    result = print_in_a_process(tmp_path / "out.pdf", FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    assert result.returncode == 2 and "no font is installed" in result.stderr
    assert not (tmp_path / "out.pdf").exists()


def test_all_time_is_printed(store, tmp_path, read_pdf):
    for year, points in ((2020, 7), (2021, 30)):
        entries = {"type": "manual", "points": {"Anna": points, "Bernd": -points}}, {"type": "end"}
        store.nights.begin(scored(*entries, date=f"{year}-03-01"), str(year))
    arguments = "print", tmp_path / "out.pdf", "--db", store.path, "--all-time"
    assert run(*arguments).exit_code == 0
    assert any(line.startswith("1 Anna 37") for line in read_pdf(tmp_path / "out.pdf")[0])
    assert run(*arguments, "--season", "2020").exit_code == 2
