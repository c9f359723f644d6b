"""Not playing never wins."""

from scorekeeper.files.report import as_data
from tests.support import FIVE, first, hand, sample, scored

LEAVES = {"type": "leave", "player": "Emil"}
HANDS = hand("Anna", "Bernd", value=1), hand("Clara", "Dora", value=3)


def losers_only(*entries):
    return scored(*entries, players=FIVE, preset="kneipe", writing="minus")


def test_who_left_before_the_first_hand_does_not_win_but_is_still_listed():
    night = losers_only(LEAVES, *HANDS)
    assert (night.absent, night.winners) == ({"Emil"}, ["Clara", "Dora"])
    assert night.best_first == ["Clara", "Dora", "Anna", "Bernd", "Emil"]
    assert night.places == {"Anna": 3, "Bernd": 3, "Clara": 1, "Dora": 1}
    assert as_data(night)["totals"]["Emil"] == 0


def test_a_draw_among_those_who_played_is_a_draw():
    assert losers_only(LEAVES, HANDS[0], hand("Clara", "Dora", value=1)).winners == []


def test_points_or_a_hand_make_someone_attend():
    assert losers_only(LEAVES, *HANDS, {"type": "manual", "points": {"Emil": -1}}).absent == set()
    assert losers_only(hand("Emil", "Bernd")).absent == {"Anna"}


def test_nobody_is_absent_from_a_night_without_hands():
    assert losers_only({"type": "manual", "points": {"Anna": -1}}, {"type": "end"}).absent == set()


def test_both_take_part_in_a_bambuti_play_that_scores_nothing():
    night = first(sample("bambuti"), 2)
    assert (set(night.totals.values()), night.absent) == ({0}, set())
