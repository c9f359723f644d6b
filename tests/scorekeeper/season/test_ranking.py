import pytest

from scorekeeper.errors import Refused
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.paper_night import kinds, paper_night, read_points
from scorekeeper.season.settings import Settings, read_place_points
from tests.scorekeeper.season.helpers import LOWEST, paper, report_of
from tests.support import FIVE, hand, scored

NIGHTS = (
    paper({"Anna": 10, "Bernd": 4, "Clara": -14}),
    paper({"Anna": -2, "Bernd": 4, "Dora": -2}),
    paper({"Anna": 0, "Bernd": 0, "Emil": 7}),
)


def titles(ranking):
    return {title.name: title.holder for title in ranking.statistics.titles}


def test_equal_totals_share_a_place():
    ranking = report_of(*NIGHTS).ranking()
    assert ranking.totals == {"Anna": 8, "Bernd": 8, "Emil": 7, "Dora": -2, "Clara": -14}
    assert ranking.ranks == {"Anna": 1, "Bernd": 1, "Emil": 3, "Dora": 4, "Clara": 5}
    assert ranking.table.note == "Ranked by total points. 3 nights count."


def test_absent_is_not_zero():
    ranking = report_of(*NIGHTS, method="mean").ranking()
    assert ranking.table.rows[0] == (1, "Emil", 7.0, 7, 1, 1)
    assert ranking.nights_table.rows[0][1:] == (None, 10, 4, None, -14)
    assert ranking.course["Dora"] == [None, -2, -2]
    assert ranking.course["Anna"] == [10, 4, 2.67]


def test_too_few_nights_get_no_place_and_stand_last():
    ranking = report_of(*NIGHTS, method="mean", min_nights=2).ranking()
    assert ranking.ranks == {"Anna": 1, "Bernd": 1}
    assert ranking.names == ["Anna", "Bernd", "Emil", "Dora", "Clara"]
    assert "at least 2 nights" in ranking.description


def test_place_points_are_shared_on_a_tie_and_end_with_the_list():
    ranking = report_of(*NIGHTS, method="places", place_points=(5, 2)).ranking()
    points = {one.name: one.place_points for one in ranking.standings}
    assert points == {"Anna": 9, "Bernd": 9, "Emil": 5, "Dora": 2, "Clara": 0}
    assert "5, 2" in ranking.description


def test_a_night_that_was_only_begun_is_not_said_to_count():
    assert "3 nights count." in report_of(*NIGHTS, scored()).ranking().description
    assert "3 nights were played." in report_of(*NIGHTS, scored(), drop=1).ranking().description


def test_a_night_without_points_gives_no_wins_or_place_points():
    ranking = report_of(scored(), method="places").ranking()
    assert {(one.wins, one.place_points) for one in ranking.standings} == {(0, 0)}
    assert titles(ranking) == {}


@pytest.mark.parametrize("method", ["total", "mean", "places"])
def test_the_lowest_total_leads_by_every_method(method):
    ranking = report_of(paper({"Anna": 90, "Bernd": 12}, **LOWEST), method=method).ranking()
    assert ranking.ranks == {"Bernd": 1, "Anna": 2}
    assert titles(ranking)["Best night"] == "Bernd"


def test_games_are_never_added_and_the_most_played_is_first():
    totals = {"Anna": 5, "Bernd": 1}
    report = report_of(paper(totals), paper(totals, game="domino"), *[paper(totals, **LOWEST)] * 2)
    found = [(one.key, one.totals["Anna"]) for one in report.rankings]
    assert found == [("domino-lowest", 10), ("domino", 5), ("doppelkopf", 5)]
    assert report.ranking("domino").key == "domino"
    assert report.ranking("bambuti") is None
    assert report_of(paper(totals, **LOWEST)).ranking("domino").lowest_wins


def test_guests_get_a_place_only_if_the_season_says_so():
    assert report_of(*NIGHTS, guests=["Anna"]).ranking().ranks == {"Bernd": 1, "Emil": 2, "Dora": 3, "Clara": 4}
    assert report_of(*NIGHTS, guests=["Anna"], rank_guests=True).ranking().ranks["Anna"] == 1


def test_a_night_left_out_is_listed_but_not_ranked():
    report = report_of(*NIGHTS, left_out=[0])
    assert len(report.nights) == 3
    assert report.ranking().totals == {"Emil": 7, "Bernd": 4, "Anna": -2, "Dora": -2}


def test_sitting_out_is_not_a_hand_played():
    ranking = report_of(scored(hand("Bernd", "Clara"), hand("Clara", "Dora"), players=FIVE)).ranking()
    assert {one.name: one.played for one in ranking.standings if one.played != 2} == {"Anna": 1, "Bernd": 1}


def test_no_title_on_a_tie():
    assert titles(report_of(*NIGHTS).ranking()) == {"Best night": "Anna"}
    assert titles(report_of(*NIGHTS, NIGHTS[1]).ranking())["Most nights won"] == "Bernd"


def test_settings_survive_storing_and_nonsense():
    settings = Settings(method="places", place_points=(3, 1), money=MoneySettings(mode="gap", cap=300))
    assert Settings.read(settings.as_data()) == settings
    assert Settings.read({"method": "dice", "min_nights": 3, "new": 1}) == Settings(min_nights=3)
    assert Settings.read([1]) == Settings()


@pytest.mark.parametrize("text", ["", "4, x", "-1", "1000", "²"])
def test_bad_place_points_are_refused(text):
    with pytest.raises(Refused, match="whole numbers"):
        read_place_points(text)


def test_totals_as_people_type_them():
    assert [read_points(text) for text in ("−12", "+ 7", "0")] == [-12, 7, 0]
    assert {read_points(text) for text in ("1,5", "-", "²", "1000001", "9" * 5000)} == {None}


def test_a_paper_night_counts_for_the_ranking_chosen():
    for kind in kinds():
        score = paper_night(kind, None, "", [(" Anna ", "3"), ("Bernd", "0"), ("Clara", " ")])
        assert score.night.from_paper
        assert score.totals == {"Anna": 3, "Bernd": 0}
        assert report_of(score).ranking().key == kind.key
    assert "domino-lowest" in [kind.key for kind in kinds()]


@pytest.mark.parametrize(
    ("second", "cause"),
    [(("Anna", "2"), "twice"), (("", "2"), "empty"), (("Bernd", "x"), "no total"), (("Bernd", ""), "at least two")],
)
def test_a_bad_paper_night_is_refused(second, cause):
    with pytest.raises(Refused, match=cause):
        paper_night(kinds()[0], None, "", [("Anna", "1"), second])


def test_a_night_that_was_never_played_leaves_the_mean_alone():
    ranking = report_of(paper({"Anna": 10, "Bernd": -10}), scored(), method="mean").ranking()
    assert [(one.name, one.mean, one.nights) for one in ranking.standings[:2]] == [("Anna", 10, 1), ("Bernd", -10, 1)]
    assert ranking.ranks == {"Anna": 1, "Bernd": 2}
    assert ranking.course["Anna"] == [10, 10]
