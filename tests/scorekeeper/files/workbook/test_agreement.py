"""Window, PDF, workbook and `standings --json` say the same as the nights themselves."""

import json
import shutil
import subprocess
from collections import Counter, defaultdict

import openpyxl
import pytest
from PySide6.QtWidgets import QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.demo import generate_season
from scorekeeper.games.night import ranks
from tests.support import run
from ui.desktop.kit.context import Context
from ui.desktop.season.page import SeasonPage

NAMES = ("=1+1", "#N/A", "<b>Jörg</b>", "O'Neil", "A&B", "Dora")
TITLES = {
    "doppelkopf": "Doppelkopf",
    "bambuti": "Bambuti",
    "domino": "Domino",
    "domino-lowest": "Domino (lowest wins)",
}


@pytest.fixture(scope="module")
def nights():
    return list(generate_season(16, seed=7, players=NAMES))


@pytest.fixture(scope="module")
def database(nights, tmp_path_factory):
    path = tmp_path_factory.mktemp("season") / "season.db"
    with Archive(path) as archive:
        archive.store.nights.add_all([nights], "Winter")
    return path


@pytest.fixture(scope="module")
def expected(nights):
    """Each table's (place, name, points), added up here from the nights' totals."""
    totals = defaultdict(Counter)
    for night in nights:
        totals[night.night.game + "-lowest" * night.lowest_wins].update(night.totals)
    assert set(totals) == set(TITLES)
    return {
        key: {(place, name, points[name]) for name, place in ranks(points, key.endswith("-lowest")).items()}
        for key, points in totals.items()
    }


def read_line(place, name, points, *_others):
    return int(place), name, int(points.replace("−", "-"))


def test_json(database, expected):
    for key, table in expected.items():
        data = json.loads(run("standings", "--json", "--game", key, "--db", database).stdout)
        assert {(data["ranks"][name], name, points) for name, points in data["totals"].items()} == table


def test_workbook(database, expected, tmp_path):
    run("export", tmp_path / "season.xlsx", "--db", database)
    book = openpyxl.load_workbook(tmp_path / "season.xlsx")
    for key, table in expected.items():
        assert {row[:3] for row in book[TITLES[key]].values if isinstance(row[0], int)} == table


def test_window(qtbot, database, expected):
    window = QWidget()
    qtbot.addWidget(window)
    with Archive(database) as archive:
        page = SeasonPage(Context(archive, window))
        page.setParent(window)
        page.refresh()
        qtbot.waitUntil(lambda: page.report is not None)
        for key, table in expected.items():
            page.show_game(key)
            assert {read_line(*cells) for cells in page.view.figures.texts()} == table


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="reading a PDF needs poppler's pdftotext")
def test_pdf(qapp, database, expected, tmp_path):
    run("print", tmp_path / "season.pdf", "--db", database)
    command = ["pdftotext", "-layout", "-enc", "UTF-8", tmp_path / "season.pdf", "-"]
    found, title = defaultdict(set), None
    for line in subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout.splitlines():
        words = line.split()
        if " ".join(words) in TITLES.values():
            title = " ".join(words)
        elif len(words) == 6 and words[0].isdigit() and words[1] in NAMES:
            found[title].add(read_line(*words))
    assert found == {TITLES[key]: table for key, table in expected.items()}
