"""The mean per round, and filling up."""

import pytest

from scorekeeper.app.reports import load_report, tables_without_hands
from tests.scorekeeper.app.evenings import at_tables, configure
from tests.scorekeeper.app.treasurer import play
from tests.scorekeeper.season.helpers import LOWEST, paper, report_of


def figures(ranking):
    return {one.name: one.value for one in ranking.standings}


@pytest.mark.parametrize(
    ("rule", "anna", "clara", "placed"),
    [
        ({}, 8, 30, True),
        ({"fill": 4}, 8, 7.5, True),
        ({"drop": 1}, 12, 30, True),
        ({"best": 2}, 15, 30, True),
        ({"drop": 1, "fill": 4}, 9, 7.5, True),
        ({"min_nights": 4}, 8, 30, False),
        ({"missed": "worst"}, 8, (30 - 4 - 6 - 10) / 4, True),
    ],
)
def test_each_round_sat_in_is_one_result(archive, rule, anna, clara, placed):
    at_tables(archive, "2020-01-10", "A+20 C+30 B-25 D-25", "A-4 E+4 B+0 D+0")
    at_tables(archive, "2020-01-17", "A+6 B-6 D+0 E+0", "A+10 B-10 D+0 E+0")
    configure(archive, 1, method="round", **rule)
    ranking = load_report(archive, 1).ranking()
    assert (figures(ranking)["Anna"], figures(ranking)["Clara"], "Clara" in ranking.ranks) == (anna, clara, placed)
    assert (ranking.course["Anna"][-1], ranking.totals["Anna"], "Anna" in ranking.ranks) == (anna, 32, True)


def test_a_night_at_one_table_is_one_round(archive):
    at_tables(archive, "2020-01-10", "A+20 B-20 C+0 D+0", "A-4 B+4 C+0 D+0")
    play(archive, {"Anna": 5, "Bernd": -5}, "2020-01-17")
    configure(archive, 1, method="round")
    table = load_report(archive, 1).ranking().table
    assert dict(zip(table.header, table.rows[0], strict=True)) == {
        **{"Place": 1, "Player": "Anna", "Mean per round": 7, "Points": 21},
        **{"Rounds": 3, "Nights": 2, "Wins": 2},
    }


@pytest.mark.parametrize(
    ("nights", "options", "means"),
    [
        ([{"A": 8, "B": -8}], {}, {"A": 2, "B": -8}),
        ([{"A": -2, "B": -6}, {"B": -10, "C": 0}], {}, {"A": -8, "B": -9, "C": -7.5}),
        ([{"A": 2, "B": 6}, {"B": 10, "C": 0}], LOWEST, {"A": 8, "B": 9, "C": 7.5}),
    ],
)
def test_filling_up_never_improves_a_mean(nights, options, means):
    assert figures(report_of(*(paper(one, **options) for one in nights), method="mean", fill=4).ranking()) == means


def test_without_hands_there_is_no_mean_per_hand(archive):
    at_tables(archive, "2020-01-10", "A+20 B-20 C+0 D+0")
    configure(archive, 1, method="hand")
    ranking = load_report(archive, 1).ranking()
    assert (tables_without_hands(archive, 1), {row[2] for row in ranking.table.rows}) == ({"doppelkopf"}, {None})
    assert "No hands were recorded" in ranking.description
