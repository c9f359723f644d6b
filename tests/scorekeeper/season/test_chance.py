import math
from statistics import stdev

import pytest

from scorekeeper.season.chance import Mean, gap, student
from tests.benchmarks.luck import CLUBS, simulate


def nightly(*points):
    return Mean({at: (one, 1) for at, one in enumerate(points)})


@pytest.mark.parametrize(
    ("risk", "freedom", "printed"),
    [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 3, 3.182), (0.05, 10, 2.228), (0.01, 7, 3.499), (0.001, 120, 3.373)],
)
def test_students_t_is_that_of_the_tables(risk, freedom, printed):
    assert student(risk, freedom) == pytest.approx(printed, abs=0.001)


def test_equal_nights_give_the_textbook_interval_and_paired_test():
    one, other = (12, -3, 7, 20, -9), (-2, 5, -11, -6, 1)
    assert nightly(*one).margin == pytest.approx(2.7764 * stdev(one) / math.sqrt(5), rel=1e-4)
    apart = gap(nightly(*one), nightly(*other))
    differences = [a - b for a, b in zip(one, other, strict=True)]
    assert (apart.size, apart.margin) == pytest.approx((8, 2.7764 * stdev(differences) / math.sqrt(5)), rel=1e-4)


def test_few_or_equal_results_have_no_margin():
    assert nightly(5, -3, 8).margin is None
    assert nightly(5, 5, 5, 5).margin is None
    assert gap(nightly(5, -3, 8), nightly(1, 2, 3, 4)) is None


def test_nights_that_are_alike_by_accident_do_not_shrink_the_margin():
    assert Mean(dict.fromkeys(range(4), (25, 25)), spread=16).margin == pytest.approx(3.182 * 0.4, rel=1e-3)


@pytest.mark.parametrize("club", CLUBS)
def test_equal_players_are_seldom_told_apart_and_the_margin_holds(club):
    covered, told_apart = simulate(CLUBS[club], nights=12, seasons=120)
    assert 0.925 <= covered <= 0.995
    assert told_apart <= 0.08


def test_a_stronger_player_is_found():
    assert simulate(CLUBS["independent hands"], nights=40, seasons=20, edge=1.2)[1] >= 0.9
