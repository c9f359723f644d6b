"""Every way to see the standings shows the same table, under each ranking."""

import datetime
import json
from decimal import ROUND_HALF_UP, Decimal

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import save_settings
from scorekeeper.app.seasons import close_season, give_points
from scorekeeper.season.settings import Settings, TableRule
from tests.scorekeeper.files.workbook.calc import recalculated, stored_values
from tests.scorekeeper.season.helpers import paper
from tests.support import FIVE, hand, run, scored
from ui.desktop.season.page import SeasonPage

DAY = datetime.date(2026, 3, 1)
RULES = {
    "total": TableRule(),
    "mean": TableRule(method="mean", min_nights=2),
    "hand": TableRule(method="hand"),
    "places": TableRule(method="places", place_points=(5, 3, 1)),
    "best": TableRule(best=2),
    "drop": TableRule(method="places", drop=1, missed="points"),
    "missed": TableRule(missed="worst", rank_guests=True),
    "mean of the best": TableRule(method="mean", best=2, missed="points", missed_points=-5),
    "ties": TableRule(method="places", place_points=(1,), tie_breaks=("best", "nights")),
    "halves": TableRule(method="hand"),
    "closed": TableRule(drop=1),
}


def fill(archive, rule):
    for score in (
        paper({"Anna": 31, "Bernd": -4, "Clara": -20, "Oma": -7}, date="2026-01-09"),
        scored(hand("Bernd", "Clara"), hand("Clara", "Dora"), {"type": "end"}, players=FIVE, date="2026-01-16"),
        paper({"Anna": -40, "Bernd": 15, "Dora": 12, "Emil": 13}, date="2026-01-23"),
        scored(hand("Anna", "Dora"), date="2026-01-30"),
    ):
        archive.begin_night(score)
    if rule == "halves":
        # Emil's mean becomes 0.125, which everyone has to round the same way.
        hands = [hand("Emil", "Anna", value=value) for value in (4, 0, 0, 0, 0, 0)]
        archive.begin_night(scored(*hands, players=["Anna", "Bernd", "Clara", "Emil"], date="2026-02-06"))
    archive.mark_player("Oma", guest=True, retired=False)
    give_points(archive, 1, "doppelkopf", "Emil", -2, DAY, "Late")
    save_settings(archive, 1, Settings(tables={"doppelkopf": RULES[rule]}))
    if rule == "closed":
        close_season(archive, 1, DAY)


@pytest.fixture(params=RULES)
def rule(request):
    return request.param


@pytest.fixture
def ranked(archive, rule):
    fill(archive, rule)
    return archive.path


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    """For each rule, the workbook with its stored values, and as LibreOffice calculates it."""
    folder = tmp_path_factory.mktemp("workbooks")
    for rule in RULES:
        with Archive(folder / f"{rule}.db") as archive:
            fill(archive, rule)
        assert run("export", folder / f"{rule}.xlsx", "--db", archive.path, "--lang", "en").exit_code == 0
    anew = recalculated(folder)
    return {rule: (stored_values(folder / f"{rule}.xlsx"), anew[rule]) for rule in RULES}


@pytest.fixture
def on_screen(qtbot, context, ranked):
    """The window's table: its header, and its rows as text."""
    page = SeasonPage(context)
    qtbot.addWidget(page)
    page.refresh()
    return page.view.figures.table.header, page.view.figures.texts()


def test_window_and_json_agree(ranked, on_screen):
    header, rows = on_screen
    data = json.loads(run("standings", "--db", ranked, "--json").output)
    assert list(data) == ["nights", "totals", "ranks"]
    assert data["ranks"] == {name: int(place) for place, name, *_figures in rows if place}
    assert data["totals"] == {row[1]: int(row[header.index("Points")].replace("−", "-")) for row in rows}


def as_shown(cell):
    if cell.value is None or isinstance(cell.value, str) or (not cell.value and cell.number_format.count(";") == 2):
        return cell.value or ""
    places = Decimal("0.01" if cell.number_format.startswith("0.00") else "1")
    return str(Decimal(str(cell.value)).quantize(places, ROUND_HALF_UP)).replace("-", "−")


def test_window_and_workbook_agree(rule, on_screen, workbooks):
    header, rows = on_screen
    for book in workbooks[rule]:
        lines = [[as_shown(cell) for cell in row[: len(header)]] for row in book["Standings"].rows]
        expected = [[text.strip("()") for text in row] for row in rows]
        assert lines[lines.index(list(header)) + 1 :][: len(rows)] == expected


def test_window_and_pdf_agree(ranked, on_screen, read_pdf, tmp_path):
    assert run("print", tmp_path / "out.pdf", "--db", ranked).exit_code == 0
    lines = read_pdf(tmp_path / "out.pdf")[0]
    expected = [" ".join(filter(None, row)) for row in on_screen[1]]
    assert lines[lines.index(expected[0]) :][: len(expected)] == expected
