import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.bambuti.masks import CARDS, marker
from scorekeeper.games.bambuti.rules_page import marker_table
from scorekeeper.games.night import score
from scorekeeper.i18n import set_language
from tests.support import NIGHTS, run, sample, scored

GAME = GAMES["bambuti"]
TWO = ["Anna", "Bernd"]
ANNA, BERND = ["a3", "b7", "c10", "d5", "e2"], ["a1", "c4", "b6", "e6", "d3"]


def layout(anna=ANNA, bernd=BERND):
    return {"type": "layout", "rows": {"Anna": anna, "Bernd": bernd}}


def play(player, card, slot, **fields):
    return {"type": "play", "player": player, "card": card, "slot": slot, **fields}


def game(*entries, **rules):
    return scored(*entries, game="bambuti", players=TWO, **rules)


def recorded():
    return json.loads((NIGHTS / "bambuti.json").read_text("utf-8"))["entries"]


@pytest.mark.parametrize(
    ("mine", "theirs", "points"),
    [("a10", "b6", -2), ("a9", "b7", -5), ("a9", "a7", 5), ("a10", "b5", 0), ("a10", "b1", 8), ("a4", "b4", 0)],
)
def test_marker(mine, theirs, points):
    assert marker(mine, theirs) == points


@given(st.permutations(sorted(CARDS)))
def test_swapping_the_rows_flips_every_marker(cards):
    one, other = game(layout(cards[:5], cards[5:10])).state, game(layout(cards[5:10], cards[:5])).state
    assert other.markers == tuple(-points for points in one.markers)
    assert list(other.scoring_now.values()) == list(one.scoring_now.values())[::-1]
    assert all(abs(points) <= 8 for points in one.markers)


def test_the_lower_marker_sum_starts_and_the_layout_never_scores():
    night = game(layout(["a3", "b7", "c10", "b5", "a2"]))
    assert night.state.scoring_now == {"Anna": 5, "Bernd": 4}
    assert night.state.turn == "Bernd"
    assert night.totals == {"Anna": 0, "Bernd": 0}


@pytest.mark.parametrize("starter", TWO)
def test_either_may_start_when_level(starter):
    level = layout(["a1", "a2", "a9", "a4", "a3"], ["b1", "b2", "b9", "b4", "b3"])
    assert game(level).state.turn is None
    assert game(level, play(starter, "c10", 3)).rows[1].warnings == ()


def test_symmetry_scores_for_both_and_saves_the_wertungskarte():
    row = game(layout(["a3", "b7", "c10", "b5", "e2"]), play("Anna", "a2", 5, scoring_card=True)).rows[-1]
    assert row.detail.scorings == ("symmetry",)
    assert row.points == {"Anna": 5, "Bernd": 4}
    assert "scoring_card_refused" in row.warnings
    assert row.after.scoring_cards["Anna"] == 2


def test_a_row_that_stays_symmetric_does_not_score():
    assert game(layout(["a3", "b7", "c10", "b5", "a2"]), play("Anna", "d9", 3)).rows[-1].points == {}


def test_symmetry_made_on_the_opponents_row_does_not_score():
    night = game(layout(["a3", "b7", "c10", "b5", "e2"]), play("Bernd", "a2", 5, row="Anna"))
    assert night.rows[-1].points == {}


def test_the_third_wertungskarte_gives_nothing():
    night = game(layout(), *(play("Anna", card, 3, scoring_card=True) for card in ("a8", "a9", "a10")))
    assert [row.detail.scorings for row in night.rows[1:]] == [("card",), ("card",), ()]
    assert "Anna has no Wertungskarte left." in GAME.words.warning_texts(night.rows[-1])


@pytest.mark.parametrize(
    ("entry", "code", "words"),
    [
        (play("Bernd", "e9", 1), "row_order", "centre outwards"),
        (play("Bernd", "e10", 3), "equal_values", "■10 opposite"),
        (play("Bernd", "e9", 3, row="Anna"), "colour_mismatch", "same colour may cover ■10"),
        (play("Anna", "e9", 3), "out_of_turn", "Bernd's turn"),
    ],
)
def test_a_breach_is_entered_with_a_warning(entry, code, words):
    row = game(layout(), {"type": "pass", "player": "Anna"}, entry).rows[-1]
    assert row.warnings == (code,)
    assert words in GAME.words.warning_texts(row)[0]
    assert entry["card"] in row.after.laid


def test_the_sample_game_ends_with_its_32nd_play():
    night = sample("bambuti")
    assert (night.totals, night.finished) == ({"Anna": 56, "Bernd": 11}, True)
    assert GAME.words.headline(night.state) == "Schlusswertung · Anna wins 56 : 11"


def test_the_schlusswertung_counts_on_top_once_and_a_pass_does_not_move_it():
    *before, last = recorded()
    night = game(*before, {"type": "pass", "player": "Bernd"}, last | {"scoring_card": True}, play("Bernd", "a10", 3))
    final, late = night.rows[-2:]
    assert final.detail.scorings == ("card", "final")
    assert final.points == {"Anna": 12, "Bernd": 2}
    assert "final" not in late.detail.scorings
    assert "after_end" in late.warnings


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([layout(), play("Anna", "b7", 2)], "laid before"),
        ([layout(), play("Anna", "b8", 2), play("Bernd", "b7", 2)], "laid before"),
        ([layout(bernd=ANNA)], "laid before"),
        ([layout(), layout()], "already on the table"),
        ([layout(anna=ANNA[:4])], "five masks, not 4"),
        ([{"type": "layout", "rows": {"Anna": ANNA}}], "Bernd needs five"),
        ([play("Anna", "b7", 2)], "laid out first"),
        ([{"type": "pass", "player": "Anna"}], "laid out first"),
        ([layout(), play("Anna", "f3", 2)], "not a mask"),
        ([layout(), play("Anna", "a11", 2)], "not a mask"),
        ([layout(), play("Anna", "a2", 6)], "at most 5"),
        ([layout(), play("Clara", "a2", 1)], "not a player"),
        ([layout(), play("Anna", "a2", 1, row="")], "not a player"),
    ],
)
def test_the_impossible_is_refused(entries, words):
    with pytest.raises(Refused, match=words) as refusal:
        game(*entries)
    assert refusal.value.entry == len(entries)


def test_there_are_no_settings():
    with pytest.raises(Refused, match="“target” is unknown"):
        game(target=100)


def test_renaming_reaches_every_entry():
    assert score(sample("bambuti").night.renamed({"Bernd": "Bert"})).totals == {"Anna": 56, "Bert": 11}


def test_the_explanation_shows_the_arithmetic():
    row = game(layout(), play("Bernd", "b9", 2, row="Anna"), play("Bernd", "b8", 2)).rows[-1]
    assert "▲9 against ▲8: 9 − 8 = 1 against 8, turned by the same colour: 7 for Anna." in GAME.words.explanation(row)


def test_the_marker_table_has_every_pair():
    rows = marker_table().rows
    assert [len(row) for row in rows] == [11] * 10
    assert (rows[9][6], rows[8][7], rows[6][9], rows[3][4]) == (-2, -5, 5, None)
    assert marker_table() in [chapter.table for chapter in GAME.words.rules_page(GAME.presets["standard"])]


def test_statistics_count_followed_games_and_the_pad():
    pad = game({"type": "manual", "points": {"Anna": 3, "Bernd": 20}}, {"type": "end"})
    found = GAME.words.statistics([sample("bambuti").rows, pad.rows, game(layout()).rows, ()])
    assert found.tables[0].rows == (("Anna", 2, 1, 0, 0.5, 45), ("Bernd", 2, 1, 0, 0.5, 17))
    assert {title.name: title.holder for title in found.titles}.items() >= {
        ("Best scoring", "Bernd"),
        ("Clearest win", "Anna"),
    }


def test_the_command_line_scores_a_game():
    data = json.loads(run("score", NIGHTS / "bambuti.json", "--json").output)
    assert data["rows"][0]["markers"] == [0, 3, 2, 2, 0]
    assert data["rows"][-1]["scorings"] == ["final"]
    assert data["next"] is None


def test_german():
    set_language("de")
    assert GAME.words.headline(sample("bambuti").state) == "Schlusswertung · Anna gewinnt 56 : 11"
