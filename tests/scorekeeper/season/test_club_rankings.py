import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.season.settings import Settings, TableRule
from scorekeeper.tables import table_texts
from tests.scorekeeper.season.helpers import LOWEST, paper, report_of
from tests.support import FIVE, hand, scored

NIGHTS = (
    paper({"Anna": 10, "Bernd": 4, "Clara": -14}),
    paper({"Anna": -20, "Bernd": 5, "Clara": 15}),
    paper({"Anna": 6, "Bernd": -6}),
)


def values(*nights, **settings):
    return {one.name: one.value for one in report_of(*nights, **settings).ranking().standings}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"best": 1}, {"Clara": 15, "Anna": 10, "Bernd": 5}),
        ({"drop": 1}, {"Anna": 16, "Bernd": 9, "Clara": 1}),
        ({"drop": 9}, {"Clara": 15, "Anna": 10, "Bernd": 5}),
        ({"missed": "worst"}, {"Bernd": 3, "Anna": -4, "Clara": -5}),
        ({"missed": "points", "missed_points": -3}, {"Bernd": 3, "Clara": -2, "Anna": -4}),
        ({"missed": "points", "drop": 1}, {"Anna": 16, "Clara": 15, "Bernd": 9}),
        ({"method": "mean", "best": 2}, {"Anna": 8, "Bernd": 4.5, "Clara": 0.5}),
        ({"method": "places", "drop": 1, "missed": "worst"}, {"Anna": 8, "Clara": 7, "Bernd": 6}),
    ],
)
def test_the_figure_that_ranks(settings, expected):
    assert list(values(*NIGHTS, **settings).items()) == list(expected.items())


def test_dropped_results_are_marked_and_the_totals_keep_them():
    ranking = report_of(*NIGHTS, drop=1).ranking()
    assert [row[1:] for row in table_texts(ranking.results_table())] == [
        ["10", "4", "−14"],
        ["(−20)", "5", "15"],
        ["6", "(−6)", ""],
    ]
    assert [row[-1] for row in table_texts(ranking.table)] == ["(−20)", "(−6)", ""]
    assert ranking.results_table(latest=2).struck == {(1, 1), (0, 2)}
    assert ranking.totals == {"Anna": -4, "Bernd": 3, "Clara": 1}
    assert "worst night is dropped. Missed nights are dropped first." in ranking.description


@given(
    st.lists(st.dictionaries(st.sampled_from(FIVE), st.integers(-5, 5), min_size=2), min_size=1, max_size=8),
    st.sampled_from([{"best": 1}, {"best": 3}, {"drop": 1}, {"drop": 3}]),
    st.booleans(),
)
def test_the_course_is_the_sum_of_the_best_after_each_night(nights, limit, lowest):
    tables = dict.fromkeys(["doppelkopf", "domino-lowest"], TableRule(missed="never", **limit))
    ranking = report_of(*(paper(one, **LOWEST if lowest else {}) for one in nights), tables=tables).ranking()
    for name, course in ranking.course.items():
        for held, value in enumerate(course, 1):
            own = sorted((one[name] for one in nights[:held] if name in one), reverse=not lowest)
            assert value == (sum(own[: limit.get("best") or max(1, held - limit["drop"])]) if own else None)


def test_the_mean_per_hand_leaves_out_paper_and_hands_sat_out():
    night = scored(hand("Bernd", "Clara"), hand("Clara", "Dora"), players=FIVE)
    ranking = report_of(night, paper({"Anna": 99, "Oma": -99}), method="hand", drop=1).ranking()
    found = {one.name: one.value for one in ranking.standings if one.place}
    assert found == {name: total / (1 if name in ("Anna", "Bernd") else 2) for name, total in night.totals.items()}
    assert "dropped" not in ranking.description
    assert "1 night counts." in ranking.description


@pytest.mark.parametrize(
    ("breaks", "ranks"),
    [
        ((), [1, 1, 1]),
        (("wins",), [1, 2, 3]),
        (("best",), [2, 1, 3]),
        (("nights",), [1, 3, 1]),
        (("nights", "wins"), [1, 3, 2]),
    ],
)
def test_tie_breaks(breaks, ranks):
    nights = paper({"Anna": 3, "Clara": 2}), paper({"Anna": 3, "Clara": 2}), paper({"Anna": 0, "Bernd": 6, "Clara": 2})
    found = report_of(*nights, tie_breaks=breaks).ranking().ranks
    assert [found[name] for name in ("Anna", "Bernd", "Clara")] == ranks


def test_each_table_has_its_own_rule():
    settings = Settings(method="mean", tables={"domino": TableRule(best=2)})
    assert Settings.read(settings.as_data()) == settings
    report = report_of(NIGHTS[0], paper({"Anna": 1, "Bernd": 2}, game="domino"), method="mean", tables=settings.tables)
    assert (report.ranking("doppelkopf").rule, report.ranking("domino").rule) == (
        TableRule(method="mean", missed="never"),
        TableRule(best=2),
    )


def test_an_unfinished_night_counts_but_is_not_won():
    ranking = report_of(scored(hand("Anna", "Bernd"))).ranking()
    assert ranking.ranks["Anna"] == 1
    assert not any(one.wins for one in ranking.standings)
    assert ranking.description.endswith("Provisional: 1 night is not finished.")


def test_level_players_stand_in_alphabetical_order():
    names = report_of(paper(dict.fromkeys(["Zoe", "Änne", "bernd", "Anna", "Özlem", "Paul"], 1))).ranking().names
    assert names == ["Anna", "Änne", "bernd", "Özlem", "Paul", "Zoe"]
