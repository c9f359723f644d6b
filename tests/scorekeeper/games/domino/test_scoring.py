import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.files.night_file import decode_night, encode_night
from scorekeeper.files.report import as_data
from scorekeeper.games.domino.tiles import whole_set
from scorekeeper.games.night import score
from tests.support import FOUR, sample, scored


def domino(*entries, players=FOUR, **rules):
    return scored(*entries, game="domino", players=players, **rules)


def round_(out=None, **left):
    return {"type": "round", "out": out, "left": left}


def ends(player, ends, **fields):
    return {"type": "ends", "player": player, "ends": ends, **fields}


OUT = round_("Anna", Bernd=[[6, 4], [0, 0]], Clara=3, Dora=8)
BLOCKED = round_(Anna=4, Bernd=10, Clara=3, Dora=8)


@pytest.mark.parametrize(
    ("entry", "rules", "totals", "starter"),
    [
        (OUT, {}, [21, 0, 0, 0], "Anna"),
        (OUT, {"double_blank": 25}, [46, 0, 0, 0], "Anna"),
        (OUT, {"teams": True}, [18, 0, 18, 0], "Anna"),
        (OUT, {"teams": True, "award": "all"}, [21, 0, 21, 0], "Anna"),
        (OUT, {"preset": "all_fives"}, [20, 0, 0, 0], "Anna"),
        (OUT, {"preset": "all_fives", "teams": True}, [20, 0, 20, 0], "Anna"),
        (OUT, {"preset": "mexican_train"}, [0, 10, 3, 8], None),
        (OUT, {"preset": "chicken_foot"}, [0, 60, 3, 8], None),
        (BLOCKED, {}, [0, 0, 19, 0], "Clara"),
        (BLOCKED, {"award": "all"}, [0, 0, 19, 0], "Clara"),
        (BLOCKED, {"blocked": "sum"}, [0, 0, 22, 0], "Clara"),
        (BLOCKED, {"blocked": "sum", "award": "all"}, [0, 0, 25, 0], "Clara"),
        (BLOCKED, {"teams": True}, [11, 0, 11, 0], "Clara"),
        (round_(Anna=4, Bernd=9, Clara=4, Dora=1), {"teams": True}, [2, 0, 2, 0], "Anna"),
        (round_(Anna=4, Bernd=9, Clara=4, Dora=7), {}, [0, 0, 0, 0], None),
    ],
)
def test_a_round(entry, rules, totals, starter):
    night = domino(entry, **rules)
    assert list(night.rows[0].points.values()) == totals
    assert as_data(night)["next"]["starter"] == starter


def test_a_tie_hands_the_opening_back_to_the_highest_double():
    night = domino(OUT, round_(Anna=4, Bernd=4, Clara=9, Dora=9))
    assert night.game.words.headline(night.rows[0].after) == "Anna opens with any tile"
    assert night.game.words.headline(night.state) == "The highest double opens"


@pytest.mark.parametrize(
    ("open_ends", "count", "points"), [([[5, 5], 3, 2], 15, 15), ([[0, 0], 5], 5, 5), ([6, 3], 9, 0), (20, 20, 20)]
)
def test_open_ends(open_ends, count, points):
    row = as_data(domino(ends("Anna", open_ends), preset="all_fives", double_blank=50))["rows"][0]
    assert (row["count"], row["points"]) == (count, {"Anna": points})


def test_muggins_pays_the_callers_side():
    night = domino(ends("Anna", 10, stolen_by="Dora"), preset="all_fives", teams=True)
    assert night.rows[0].points == {"Bernd": 10, "Dora": 10}
    assert "Anna missed it" in night.game.words.explanation(night.rows[0])


def test_the_target_is_reached_by_any_points_and_later_plays_are_warned_of():
    night = domino({"type": "manual", "points": {"Dora": 100}}, OUT)
    assert night.rows[0].after.finished
    assert night.rows[1].warnings == ("after_end",)


def test_a_penalty_game_has_a_round_for_each_double_and_ignores_the_target():
    night = domino(*[OUT] * 10, preset="chicken_foot", target=20)
    assert [row.before.engine for row in night.rows] == list(range(9, -1, -1))
    assert [row.after.finished for row in night.rows] == [False] * 9 + [True]
    assert night.ranks == {"Anna": 1, "Clara": 2, "Dora": 3, "Bernd": 4}


def test_the_sample_night_survives_the_file_and_a_renaming():
    night = sample("domino-draw")
    assert night.totals == {"Anna": 42, "Bernd": 51, "Clara": 104}
    again = score(decode_night(encode_night(night.night.renamed({"Clara": "Cleo"}))))
    assert again.totals == {"Anna": 42, "Bernd": 51, "Cleo": 104}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (round_("Anna", Bernd=1, Clara=2), "missing for Dora"),
        (round_("Anna", Bernd=[[7, 1]], Clara=2, Dora=3), "no tile 7-1"),
        (round_("Anna", Bernd=[[6, 1]], Clara=[[1, 6]], Dora=3), "twice"),
        (round_("Anna", Anna=[[0, 0]], Bernd=1, Clara=2, Dora=3), "Anna went out"),
        (round_("Anna", Bernd=-1, Clara=2, Dora=3), "at least 0"),
        (round_("Anna", Bernd=[[1, 2, 3]], Clara=2, Dora=3), "too many"),
        (round_("Emil", Anna=1, Bernd=1, Clara=2, Dora=3), "not a player"),
        (ends("Anna", [[5, 4]]), "Only a double"),
        (ends("Anna", [7, 3]), "No end shows 7"),
        (ends("Anna", [-5]), "No end shows -5"),
        (ends("Anna", []), "too few"),
        (ends("Anna", 5, stolen_by="Emil"), "not a player"),
    ],
)
def test_impossible_entries_are_refused(entry, cause):
    with pytest.raises(Refused, match=f"entry 1: .*{cause}"):
        domino(entry, preset="all_fives")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"teams": True, "players": FOUR[:3]}, "needs 4 players"),
        ({"players": list("ABCDEFGHI")}, "2 to 8"),
        ({"preset": "mexican_train", "teams": True}, "teams"),
        ({"preset": "mexican_train", "fives": True}, "fives"),
        ({"target": None}, "needs a target"),
        ({"set": 7}, "not a possible value"),
    ],
)
def test_impossible_rules_are_refused(settings, cause):
    with pytest.raises(Refused, match=cause):
        domino(**settings)


def test_open_ends_need_fives():
    with pytest.raises(Refused, match="only in Muggins"):
        domino(ends("Anna", 5))


def test_more_pips_than_the_set_holds_are_scored_with_a_doubt():
    night = domino(round_("Anna", Bernd=1215, Clara=0, Dora=0))
    assert night.totals["Anna"] == 1215
    assert "more than the 168 pips" in night.game.words.explanation(night.rows[0])


@given(st.permutations(whole_set(6)), st.booleans(), st.sampled_from(["draw", "all_fives"]))
def test_tiles_score_as_their_pips_and_at_most_one_side_gains(shuffled, teams, preset):
    hands = {name: shuffled[2 * at : 2 * at + 2] for at, name in enumerate(FOUR)}
    night = domino(round_(**hands), preset=preset, teams=teams)
    added_up = round_(**{name: sum(map(sum, hand)) for name, hand in hands.items()})
    assert night.totals == domino(added_up, preset=preset, teams=teams).totals
    assert min(night.totals.values()) == 0
    assert {name for name, total in night.totals.items() if total} <= set(night.rows[0].winners)
