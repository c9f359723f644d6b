"""Window, paper, web page, recalculated workbook and `standings --json` agree under each ranking."""

import json

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_report
from scorekeeper.files.workbook import write_season
from scorekeeper.tables import cell_text, hundredths
from tests.scorekeeper.app.evenings import at_tables, configure, three_evenings
from tests.scorekeeper.files.workbook.calc import figures, recalculated, stored_values
from tests.scorekeeper.season.helpers import LOWEST
from tests.support import hand, run, scored
from tests.ui.desktop.driving import open_window
from tests.ui.desktop.paper.test_every_medium import PageText

RANKINGS = {
    "total": {},
    "places": {"method": "places", "drop": 1},
    "hand": {"method": "hand"},
    "mean": {"method": "mean", "fill": 5},
    "round": {"method": "round", "min_nights": 3},
    "round filled": {"method": "round", "fill": 6, "drop": 2, "tie_breaks": ("best",)},
    "round best": {"method": "round", "best": 3, "missed": "mean"},
    "lowest round": {"method": "round", "fill": 4},
    "lowest mean": {"method": "mean", "fill": 3},
}


@pytest.fixture(scope="module")
def clubs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rankings")
    for name, rule in RANKINGS.items():
        with Archive(folder / f"{name}.db") as archive:
            if name.startswith("lowest"):
                at_tables(archive, "2020-01-10", "A+5 B+30 | C+12 D+0", "A+44 C+3 B+9", options=LOWEST)
                at_tables(archive, "2020-01-17", "A+7 E+21 | B+2 C+19", options=LOWEST)
            else:
                three_evenings(archive)
                archive.begin_night(
                    scored(hand("Anna", "Dora"), hand("Anna", "Bernd"), {"type": "end"}, date="2020-03-13")
                )
            configure(archive, 1, **rule)
            write_season(load_report(archive, 1), folder / f"{name}.xlsx")
    return folder, recalculated(folder)


@pytest.mark.parametrize("name", RANKINGS)
def test_every_medium_has_the_same_table(name, clubs, qtbot, read_pdf, tmp_path):
    folder, books = clubs
    database = folder / f"{name}.db"
    with Archive(database) as archive:
        main = open_window(qtbot, archive)
        main.show_season()
        page = main.page
        window = [list(row) for row in page.view.figures.texts()]
        points = page.view.figures.table.header.index("Points")
        main.close()
    assert len(window) >= 5
    rows = [" ".join(filter(None, row)) for row in window]

    run("print", tmp_path / "out.pdf", "--db", database)
    paper = read_pdf(tmp_path / "out.pdf")[0]
    assert [line for line in paper if line in rows] == rows

    run("export", tmp_path / "out.html", "--db", database)
    words = " ".join(PageText((tmp_path / "out.html").read_text("utf-8")).texts).split()
    assert " ".join(rows) in " ".join(word for word in words if word != "–")

    assert figures(books[name]) == figures(stored_values(folder / f"{name}.xlsx"))
    cells = [row[:3] for row in books[name].worksheets[0].values]
    start = next(at for at, row in enumerate(cells) if row[0] == "Place") + 1
    for (place, player, figure), shown in zip(cells[start:], window, strict=False):
        figure = float(figure) if "." in shown[2] else figure
        assert [cell_text(place), player, cell_text(figure and hundredths(figure))] == shown[:3]

    printed = json.loads(run("standings", "--json", "--db", database).output)
    assert printed["ranks"] == {row[1]: int(row[0]) for row in window if row[0].isdigit()}
    assert {player: cell_text(total) for player, total in printed["totals"].items()} == {
        row[1]: row[points] for row in window
    }
